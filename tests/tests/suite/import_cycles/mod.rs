//! No source file imports itself by way of others, in any crate, in Python or in the page.

mod rust;
mod scripts;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// For each file, the files that it imports.
type Imports = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().to_owned()
}

/// The shortest way from a file back to itself.
fn cycle_through<'a>(start: &'a Path, imports: &'a Imports) -> Option<Vec<&'a Path>> {
    let (mut paths, mut reached) = (vec![vec![start]], BTreeSet::new());
    while !paths.is_empty() {
        for path in std::mem::take(&mut paths) {
            let last = path[path.len() - 1];
            for next in imports.get(last).into_iter().flatten().filter(|next| *next != last) {
                if next == start {
                    return Some(path);
                }
                if reached.insert(next) {
                    paths.push([&path[..], &[next]].concat());
                }
            }
        }
    }
    None
}

/// Each is worded as `a -> b -> a`, with paths that begin below `root`.
fn cycles(imports: &Imports, root: &Path) -> BTreeSet<String> {
    let word = |mut cycle: Vec<&Path>| {
        let first = (0..cycle.len()).min_by_key(|&index| cycle[index]).unwrap();
        cycle.rotate_left(first);
        cycle.push(cycle[0]);
        let name = |path: &&Path| path.strip_prefix(root).unwrap().display().to_string();
        Vec::from_iter(cycle.iter().map(name)).join(" -> ").replace('\\', "/")
    };
    imports.keys().filter_map(|file| cycle_through(file, imports)).map(word).collect()
}

#[track_caller]
fn assert_no_cycles(imports: &Imports) {
    assert!(imports.values().flatten().count() > 10, "the imports were not found");
    let found = Vec::from_iter(cycles(imports, &repository()));
    assert!(found.is_empty(), "these files import each other:\n{}", found.join("\n"));
}

#[test]
fn no_rust_files_import_each_other() {
    let folders = fs::read_dir(repository()).unwrap().map(|entry| entry.unwrap().path());
    let roots = folders.flat_map(|folder| ["src/lib.rs", "src/main.rs"].map(|at| folder.join(at)));
    let imports = roots.filter(|root| root.exists()).flat_map(|root| rust::imports(&root));
    assert_no_cycles(&imports.collect());
}

#[test]
fn no_python_modules_import_each_other() {
    assert_no_cycles(&scripts::python_imports(&repository().join("python/quaff")));
}

#[test]
fn no_modules_of_the_page_import_each_other() {
    assert_no_cycles(&scripts::javascript_imports(&repository().join("viewer/page")));
}

fn cycles_among(files: &[(&str, &str)], imports: fn(&Path) -> Imports) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    Vec::from_iter(cycles(&imports(folder.path()), folder.path()))
}

#[test]
fn a_cycle_is_found_through_re_exports_and_paths_but_not_through_tests() {
    let with = |c: &str| {
        let files = [
            ("lib.rs", "mod a; mod b; pub use a::A; pub use b::*;"),
            ("a.rs", "use crate::{C as Other}; pub struct A(Other);"),
            ("b/mod.rs", "mod c; pub use c::C;"),
            ("b/c.rs", c),
        ];
        cycles_among(&files, |folder| rust::imports(&folder.join("lib.rs")))
    };
    for c in [
        "use crate::A; pub struct C;",
        "pub struct C; fn f() { dbg!(super::super::a::A::new()); }",
        "pub struct C; fn f() { use crate::{a::{A}}; }",
        "use crate::a; pub struct C(a::A);",
    ] {
        assert_eq!(with(c), ["a.rs -> b/c.rs -> a.rs"], "{c}");
    }
    assert_eq!(with("pub struct C; #[cfg(test)] mod tests { use crate::A; }"), [""; 0]);
}

#[test]
fn a_cycle_is_found_among_scripts() {
    let python = [
        ("quaff/a.py", "from .b import B"),
        ("quaff/b.py", "from quaff import (\n    c,\n)"),
        ("quaff/c.py", "def late():\n    import quaff.a"),
    ];
    let found = cycles_among(&python, |folder| scripts::python_imports(&folder.join("quaff")));
    assert_eq!(found, ["quaff/a.py -> quaff/b.py -> quaff/c.py -> quaff/a.py"]);
    let page = [("a.js", "import {\n  b,\n} from \"./x/b.js\";"), ("x/b.js", "import '../a.js';")];
    assert_eq!(cycles_among(&page, scripts::javascript_imports), ["a.js -> x/b.js -> a.js"]);
}
