//! Which files and folders can be part of a bot.

use std::fs::File;
use std::io::Read;
use std::path::Path;

const SOURCES: [&str; 33] = [
    "py", "js", "mjs", "cjs", "ts", "mts", "rb", "sh", "bash", "lua", "pl", "php", "jl", "R", "rs",
    "go", "c", "h", "cc", "cpp", "hpp", "java", "kt", "scala", "cs", "hs", "ml", "zig", "ex",
    "exs", "clj", "swift", "nim",
];
const PROGRAMS: [&str; 6] = ["jar", "wasm", "so", "dll", "exe", "pyz"];
const SETTINGS: [&str; 5] = ["toml", "yaml", "yml", "ini", "cfg"];
const OTHER_DATA: [&str; 10] =
    ["json", "pt", "pth", "onnx", "safetensors", "gguf", "npy", "npz", "pkl", "h5"];
const LOGS: [&str; 6] = ["log", "out", "err", "pid", "lock", "tmp"];
const MANIFESTS: [&str; 4] = ["Cargo.toml", "package.json", "go.mod", "Makefile"];
/// What tools make or fetch, and what is there to check a bot and not to play.
const OTHER_FOLDERS: [&str; 9] = [
    "__pycache__",
    "node_modules",
    "target",
    "build",
    "dist",
    "obj",
    "site-packages",
    "tests",
    "test",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Code as text, which may refer to further files.
    Source,
    /// Compiled code.
    Program,
    /// Settings or a model, unless it turns out that the bot writes it.
    Data,
}

impl Kind {
    /// For a word of a command.
    pub(super) fn of_named(path: &Path) -> Option<Self> {
        let mut head = Vec::new();
        if LOGS.contains(&extension(path)) && !path.ends_with("a.out") || !path.is_file() {
            return None;
        }
        File::open(path).ok()?.take(4).read_to_end(&mut head).ok()?;
        Some(match head.as_slice() {
            [b'#', b'!', ..] => Self::Source,
            // ELF and Mach-O.
            b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe" => Self::Program,
            _ => Self::of_mentioned(path).unwrap_or(Self::Data),
        })
    }

    /// For a string in a source file.
    pub(super) fn of_mentioned(path: &Path) -> Option<Self> {
        Self::of_listed(path).or(match extension(path) {
            it if PROGRAMS.contains(&it) => Some(Self::Program),
            it if OTHER_DATA.contains(&it) => Some(Self::Data),
            _ => None,
        })
    }

    /// For a file that only lies in the bot's folder.
    pub(super) fn of_listed(path: &Path) -> Option<Self> {
        match extension(path) {
            it if SOURCES.contains(&it) || is_manifest(path) => Some(Self::Source),
            it if SETTINGS.contains(&it) => Some(Self::Data),
            _ => None,
        }
    }
}

pub(super) fn extension(path: &Path) -> &str {
    path.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}

pub(super) fn is_manifest(path: &Path) -> bool {
    MANIFESTS.iter().any(|name| path.ends_with(name))
}

/// False for a cache, a Python environment, or the output of a run.
pub(super) fn is_bot_folder(path: &Path) -> bool {
    !OTHER_FOLDERS.iter().any(|name| path.ends_with(name))
        && !["run.json", "pyvenv.cfg", "CACHEDIR.TAG", "conda-meta"]
            .iter()
            .any(|it| path.join(it).exists())
}
