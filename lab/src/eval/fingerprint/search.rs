//! Finds the files that make up a command: those that it names, and those that they refer to.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::env;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use super::command::Command;
use super::file_kind::{Kind, extension, is_bot_folder, is_manifest};
use super::mentions::{Import, literals, python_imports};

const MOST_FILES: usize = 1000;
/// How many names may be listed or looked up, which bounds the time of a search.
const MOST_LOOKS: usize = 50_000;
/// A folder with more entries holds data, and is passed over.
const LARGEST_FOLDER: usize = 2000;
/// How much of a source file is read for what it refers to, and how much of all together.
const LONGEST_SOURCE: u64 = 1 << 20;
const MOST_SOURCE: usize = 16 << 20;
/// How deep commands are followed into the commands in them.
const DEEPEST_COMMAND: usize = 3;

#[derive(Default)]
pub(super) struct Search {
    pub(super) files: BTreeMap<PathBuf, Kind>,
    /// Whether a limit was reached, so that files may be missing.
    pub(super) is_partial: bool,
    /// Source files whose references have yet to be followed.
    unread: VecDeque<PathBuf>,
    /// The folders that the command runs in, and those in which Python looks for modules.
    folders: Vec<PathBuf>,
    python_path: Vec<PathBuf>,
    outputs: BTreeSet<PathBuf>,
    walked: BTreeSet<PathBuf>,
    looks: usize,
    bytes_read: usize,
}

impl Search {
    pub(super) fn of(command: &str) -> Self {
        let inherited = env::var_os("PYTHONPATH").unwrap_or_default();
        let python_path = env::split_paths(&inherited).filter(|_| !inherited.is_empty()).collect();
        let mut search = Self { python_path, ..Self::default() };
        search.command(command, Path::new(""), 0);
        while let Some(file) = search.unread.pop_front() {
            search.follow(&file);
        }
        search.files.retain(|path, _| {
            !search.outputs.iter().any(|output| path.starts_with(output) && is_below(output))
        });
        search
    }

    fn command(&mut self, text: &str, folder: &Path, depth: usize) {
        let command = Command::read(text, folder, &|name| env::var(name).ok());
        let is_built = !command.projects.is_empty();
        self.outputs.extend(command.outputs.iter().map(|path| tidy(path)));
        add_new(&mut self.folders, &command.folders);
        add_new(&mut self.python_path, &command.python_path);
        let mut named = Vec::new();
        for path in command.words.iter().chain(&command.values).map(|path| tidy(path)) {
            // A program that the command builds is new each time. Its sources stand for it.
            let kind = self.look(&path).then(|| Kind::of_named(&path)).flatten();
            if let Some(kind) = kind.filter(|&kind| !(is_built && kind == Kind::Program)) {
                self.add(&path, kind);
                named.extend((kind != Kind::Data).then_some(path));
            }
        }
        if !command.modules.is_empty() || !command.programs.is_empty() {
            add_new(&mut self.python_path, &command.folders);
        }
        for module in &command.modules {
            self.import(&Import::new(&format!("{module}.__main__")), folder);
        }
        for program in command.programs.iter().filter(|_| depth < DEEPEST_COMMAND) {
            let folder = command.folders.last().map_or(folder, |last| last);
            match python_imports(program).as_slice() {
                [] => self.command(program, folder, depth + 1),
                imports => imports.iter().for_each(|import| self.import(import, folder)),
            }
        }
        let scripts = Vec::from_iter(named.iter().filter(|path| !is_manifest(path)));
        add_new(&mut self.python_path, &Vec::from_iter(scripts.iter().map(|path| home_of(path))));
        // Where a script is named, its imports tell more than the folder around it does.
        let words = command.words.iter().map(|path| tidy(path));
        let mut roots =
            Vec::from_iter(words.filter(|path| dot(path).is_dir() && !holds_any(path, &scripts)));
        roots.extend(named.iter().filter(|path| is_manifest(path)).map(|path| home_of(path)));
        let has_code = scripts.iter().any(|path| self.files.get(*path) == Some(&Kind::Source));
        if roots.is_empty() && !has_code {
            roots.extend(command.projects.iter().map(|path| tidy(path)));
        }
        roots.iter().for_each(|root| self.walk(root));
    }

    /// Adds what a source file refers to.
    fn follow(&mut self, file: &Path) {
        self.is_partial |= self.bytes_read >= MOST_SOURCE;
        let mut bytes = Vec::new();
        if self.bytes_read < MOST_SOURCE
            && let Ok(opened) = File::open(file)
        {
            self.bytes_read += opened.take(LONGEST_SOURCE).read_to_end(&mut bytes).unwrap_or(0);
        }
        let (text, home) = (String::from_utf8_lossy(&bytes), home_of(file));
        let shebang = text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default();
        if matches!(extension(file), "sh" | "bash") || shebang.ends_with("sh") {
            // Scripts often change to their own folder, in ways that cannot be read off them.
            let text = text.replace("$(dirname \"$0\")", ".").replace("$(dirname $0)", ".");
            let folders =
                BTreeSet::from_iter(self.folders.last().cloned().into_iter().chain([home]));
            return folders.iter().for_each(|folder| self.command(&text, folder, 1));
        }
        let bases = BTreeSet::from_iter(self.folders.iter().cloned().chain([home.clone()]));
        for literal in literals(&text) {
            for path in bases.iter().map(|base| tidy(&base.join(literal.text))) {
                if literal.line.contains("sys.path") && self.look(&path) && dot(&path).is_dir() {
                    add_new(&mut self.python_path, &[path]);
                } else if let Some(kind) = Kind::of_mentioned(&path) {
                    self.add(&path, kind);
                } else if literal.is_imported() && !extension(file).is_empty() {
                    let index = path.join("index").with_extension(extension(file));
                    self.add(&path.with_added_extension(extension(file)), Kind::Source);
                    self.add(&index, Kind::Source);
                }
            }
        }
        if extension(file) == "py" || shebang.contains("python") {
            // The usual way to reach a module beside the script's folder.
            if text.lines().any(|line| line.contains("sys.path") && line.contains("__file__")) {
                add_new(&mut self.python_path, &[tidy(&home.join(".."))]);
            }
            python_imports(&text).iter().for_each(|import| self.import(import, &home));
        }
    }

    /// `home` is the folder of the file that imports it.
    fn import(&mut self, import: &Import, home: &Path) {
        let roots = match import.dots {
            0 => self.python_path.clone(),
            dots => vec![tidy(&home.join("../".repeat(dots - 1)))],
        };
        for mut path in roots.into_iter().filter(|root| !root.ends_with("site-packages")) {
            for part in &import.parts {
                path.push(part);
                self.add(&path.with_added_extension("py"), Kind::Source);
                if !self.look(&path) || !path.is_dir() {
                    break;
                }
                // A package may load its modules by names that it works out.
                if path.join("__init__.py").is_file() {
                    self.walk(&path);
                }
            }
        }
    }

    /// Adds the code in a folder and below it, the nearest first.
    fn walk(&mut self, root: &Path) {
        let is_shared = |root: PathBuf| {
            root.parent().is_none() || root == env::temp_dir() || Some(root) == env::home_dir()
        };
        if dot(root).canonicalize().is_ok_and(is_shared) {
            return;
        }
        let mut folders = VecDeque::from([root.to_owned()]);
        while let Some(folder) = folders.pop_front() {
            if !self.look(&folder) || !self.walked.insert(folder.clone()) {
                continue;
            }
            let entries = fs::read_dir(dot(&folder)).into_iter().flatten().flatten();
            let mut entries = Vec::from_iter(entries.take(LARGEST_FOLDER + 1));
            self.looks += entries.len();
            if entries.len() > LARGEST_FOLDER {
                self.is_partial = true;
                continue;
            }
            entries.sort_by_cached_key(fs::DirEntry::file_name);
            for entry in
                entries.iter().filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."))
            {
                let path = folder.join(entry.file_name());
                // A link to a folder is not followed, since it may lead in a circle.
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    folders.extend(is_bot_folder(&path).then_some(path));
                } else if let Some(kind) = Kind::of_listed(&path) {
                    self.add(&path, kind);
                }
            }
        }
    }

    /// Does nothing unless it is a regular file. Reading a pipe might never end.
    fn add(&mut self, path: &Path, kind: Kind) {
        if self.files.contains_key(path) || !self.look(path) || !path.is_file() {
            return;
        }
        if self.files.len() == MOST_FILES {
            self.is_partial = true;
            self.looks = MOST_LOOKS;
            return;
        }
        self.files.insert(path.to_owned(), kind);
        self.unread.extend((kind == Kind::Source).then(|| path.to_owned()));
    }

    /// Whether the search may go on to look at a path.
    fn look(&mut self, path: &Path) -> bool {
        self.looks += 1;
        self.is_partial |= self.looks > MOST_LOOKS;
        self.looks <= MOST_LOOKS && !["/proc", "/sys", "/dev"].iter().any(|it| path.starts_with(it))
    }
}

fn add_new(list: &mut Vec<PathBuf>, paths: &[PathBuf]) {
    for path in paths.iter().map(|path| tidy(path)) {
        list.extend((!list.contains(&path)).then_some(path));
    }
}

/// One spelling for each path. It stays relative, so that a project can be moved.
fn tidy(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidied, part| {
        match part {
            Component::CurDir => {}
            Component::ParentDir if is_below(&tidied) => _ = tidied.pop(),
            _ => tidied.push(part),
        }
        tidied
    })
}

/// Whether a path ends in a name, as `.` and `..` do not.
fn is_below(path: &Path) -> bool {
    path.file_name().is_some()
}

/// The system does not take an empty path for the current folder.
fn dot(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

/// The folder that a file really is in, which is where its imports are looked for.
fn home_of(file: &Path) -> PathBuf {
    let folder = file.parent().unwrap_or(file);
    let target = fs::read_link(file).unwrap_or_default();
    tidy(&folder.join(target.parent().unwrap_or(&target)))
}

fn holds_any(folder: &Path, files: &[&PathBuf]) -> bool {
    let holds = |folder: PathBuf| {
        files.iter().any(|it| it.canonicalize().is_ok_and(|it| it.starts_with(&folder)))
    };
    dot(folder).canonicalize().is_ok_and(holds)
}
