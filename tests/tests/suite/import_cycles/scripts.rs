//! The imports of Python and JavaScript files. Both are formatted, so their lines are regular.

use std::fs;
use std::path::{Path, PathBuf};

use super::Imports;

fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = |path: PathBuf| match path.extension() {
        _ if path.is_dir() => files_in(&path, extension),
        Some(found) if found == extension => vec![path],
        _ => Vec::new(),
    };
    paths.flat_map(files).collect()
}

pub(super) fn javascript_imports(folder: &Path) -> Imports {
    let imports_of = |file: PathBuf| {
        let text = fs::read_to_string(&file).unwrap();
        let is_import = |line: &&str| {
            ["import ", "} from "].iter().any(|start| line.starts_with(start))
                || (line.starts_with("export ") && line.contains("} from "))
        };
        let named =
            text.lines().filter(is_import).filter_map(|line| line.split(['"', '\'']).nth(1));
        let resolve = |name: &str| {
            let mut path = file.parent().unwrap().to_owned();
            name.split('/')
                .for_each(|part| if part == ".." { _ = path.pop() } else { path.push(part) });
            path.components().collect()
        };
        (file.clone(), named.map(resolve).collect())
    };
    files_in(folder, "js").into_iter().map(imports_of).collect()
}

/// An import inside a function counts too.
pub(super) fn python_imports(package: &Path) -> Imports {
    let imports_of = |file: PathBuf| {
        let text = fs::read_to_string(&file).unwrap();
        let (mut lines, mut found) = (text.lines(), Vec::new());
        while let Some(line) = lines.next() {
            let words = Vec::from_iter(line.split([' ', ',']).filter(|word| !word.is_empty()));
            let place = |module: &str| python_path(module, &file, package);
            match words[..] {
                ["import", module, ..] => found.extend(python_file(place(module))),
                ["from", module, "import", ref names @ ..] => {
                    let mut names = names.to_vec();
                    if names == ["("] {
                        let listed = lines.by_ref().take_while(|line| line.trim() != ")");
                        names = listed.map(|line| line.trim_matches([' ', ','])).collect();
                    }
                    // A name is a module of its own, or else something that `module` holds.
                    let module = place(module);
                    let source =
                        |name| python_file(module.join(name)).or(python_file(module.clone()));
                    found.extend(names.into_iter().filter_map(source));
                }
                _ => {}
            }
        }
        (file, found.into_iter().collect())
    };
    files_in(package, "py").into_iter().map(imports_of).collect()
}

/// Where a dotted name leads, without an extension.
fn python_path(module: &str, importer: &Path, package: &Path) -> PathBuf {
    let name = module.trim_start_matches('.');
    let base = match module.len() - name.len() {
        0 => package.parent(),
        dots => importer.ancestors().nth(dots),
    };
    base.unwrap().join(name.replace('.', "/"))
}

fn python_file(path: PathBuf) -> Option<PathBuf> {
    let is_native = path.with_extension("pyi").exists();
    let files =
        [path.with_extension(if is_native { "pyi" } else { "py" }), path.join("__init__.py")];
    files.into_iter().find(|file| file.is_file())
}
