//! What a shell command names. It is only read, never run, so it need not be understood in full.

use std::path::{Path, PathBuf};

/// Programs that run a bot and are no part of it. A version may follow, as in `python3.12`.
const RUNNERS: [&str; 25] = [
    "python", "pypy", "node", "deno", "bun", "ruby", "perl", "lua", "luajit", "php", "julia",
    "java", "Rscript", "sh", "bash", "dash", "zsh", "env", "uv", "npx", "tsx", "timeout", "nice",
    "time", "exec",
];
/// Programs that find the bot's code by themselves, in the folder that they are run in.
const BUILDERS: [&str; 12] = [
    "cargo", "go", "npm", "yarn", "pnpm", "make", "dotnet", "gradle", "gradlew", "mvn", "zig",
    "mix",
];
/// Flags that are followed by a place to write to.
const OUTPUT_FLAGS: [&str; 7] =
    ["-o", "--out", "--output", "--out-dir", "--output-dir", "--log", "--log-dir"];

/// The paths in it are as written, behind the folder that the command has changed to.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Command {
    /// Words that may be the paths of files or folders.
    pub(super) words: Vec<PathBuf>,
    /// The values of variables, which may be the paths of files.
    pub(super) values: Vec<PathBuf>,
    /// What it writes to.
    pub(super) outputs: Vec<PathBuf>,
    /// The folders that it runs in.
    pub(super) folders: Vec<PathBuf>,
    /// Those in which it runs a build tool.
    pub(super) projects: Vec<PathBuf>,
    /// The folders of `PYTHONPATH`.
    pub(super) python_path: Vec<PathBuf>,
    /// What follows `-m`.
    pub(super) modules: Vec<String>,
    /// What follows `-c`, which may be shell or Python.
    pub(super) programs: Vec<String>,
}

impl Command {
    /// `expand` gives the value of a variable of the environment.
    pub(super) fn read(text: &str, folder: &Path, expand: &dyn Fn(&str) -> Option<String>) -> Self {
        let mut command = Self { folders: vec![folder.to_owned()], ..Self::default() };
        let mut folder = folder.to_owned();
        // A word that cannot be read, as after an open quote, ends its line only.
        let words = shlex::split(&spaced(text)).unwrap_or_else(|| {
            text.lines().flat_map(|line| Vec::from_iter(shlex::Shlex::new(&spaced(line)))).collect()
        });
        let mut words = words.into_iter().map(|word| expanded(&word, expand));
        while let Some(word) = words.next() {
            let (name, value) = word.split_once('=').map_or((&*word, None), |(a, b)| (a, Some(b)));
            let program = word.rsplit('/').next().unwrap_or_default();
            let program = program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
            match (name, value) {
                _ if name == ">" || name == "tee" || OUTPUT_FLAGS.contains(&name) => {
                    let path = value
                        .map(String::from)
                        .or_else(|| words.find(|it| !it.starts_with(['>', '-'])));
                    command.outputs.extend(path.map(|path| folder.join(path)));
                }
                ("cd" | "--directory", None) => {
                    folder.extend(words.next());
                    command.folders.push(folder.clone());
                }
                ("-m", None) => command.modules.extend(words.next()),
                ("-c", None) => {
                    // It may as well be a bot's own flag, before the path of its settings.
                    let next = words.next().unwrap_or_default();
                    command.values.push(folder.join(&next));
                    command.programs.push(next);
                }
                ("PYTHONPATH", Some(list)) => {
                    command.python_path.extend(list.split(':').map(|path| folder.join(path)));
                }
                (_, Some(value)) if name.starts_with('-') => command.words.push(folder.join(value)),
                (_, Some(value)) => command.values.extend([value, &word].map(|it| folder.join(it))),
                _ if BUILDERS.contains(&program) => command.projects.push(folder.clone()),
                _ if RUNNERS.contains(&program) || word.is_empty() => {}
                _ => command.words.push(folder.join(&word)),
            }
        }
        command
    }
}

/// With spaces around the operators that are not quoted, so that each is a word.
fn spaced(text: &str) -> String {
    let (mut out, mut quote, mut is_escaped) = (String::new(), None, false);
    for c in text.chars() {
        match c {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' if quote != Some('\'') => is_escaped = true,
            '\'' | '"' if quote.is_none_or(|open| open == c) => quote = quote.xor(Some(c)),
            ';' | '&' | '|' | '<' | '>' | '(' | ')' if quote.is_none() => {
                out.extend([' ', c, ' ']);
                continue;
            }
            _ => {}
        }
        out.push(c);
    }
    out
}

/// With `~`, `$NAME` and `${NAME}` replaced. A script's own variable before a slash is taken for its
/// folder, and any other is left as it is.
fn expanded(word: &str, expand: &dyn Fn(&str) -> Option<String>) -> String {
    let word = word.strip_prefix("~/").map_or(word.to_owned(), |rest| format!("$HOME/{rest}"));
    let mut parts = word.split('$');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |out, part| {
        let end = part.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(part.len());
        let braced = part.strip_prefix('{').and_then(|part| part.split_once('}'));
        let (name, rest) = braced.unwrap_or(part.split_at(end));
        let is_folder = out.is_empty() && rest.starts_with('/');
        out + &expand(name)
            .or(is_folder.then(|| ".".into()))
            .map_or(format!("${part}"), |value| value + rest)
    })
}
