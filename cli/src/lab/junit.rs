//! The file that `--junit` names.
//!
//! A CI server publishes whatever it finds there. So a run that ends without results must not leave
//! those of an earlier run behind.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::draft::Draft;

/// Removes the earlier results, and opens the file for the new ones.
pub(crate) fn begin(path: Option<&Path>) -> anyhow::Result<Option<Draft<'_>>> {
    path.inspect(|path| remove_results(path)).map(Draft::begin).transpose()
}

/// Removes the earlier results for a command line that could not be parsed.
pub(crate) fn remove_named_in(arguments: &[OsString]) {
    if !arguments.get(1).is_some_and(|command| command == "test" || command == "conform") {
        return;
    }
    for (before, argument) in arguments.iter().zip(&arguments[1..]) {
        let joined = argument.to_str().and_then(|argument| argument.strip_prefix("--junit="));
        let path = joined.map(Path::new).or((before == "--junit").then_some(Path::new(argument)));
        path.into_iter().for_each(remove_results);
    }
}

/// Any other file is left alone, so that a slip such as `--junit *.toml` costs no scenario.
fn remove_results(path: &Path) {
    if path.is_file() && holds_results(path) {
        // If it cannot be removed, it cannot be written either, which is reported.
        let _ = fs::remove_file(path);
    }
}

fn holds_results(path: &Path) -> bool {
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(100).read_to_end(&mut start));
    let name = path.to_string_lossy();
    name.ends_with(".xml")
        || name.ends_with(".xml.gz")
        || String::from_utf8_lossy(&start).contains("<testsuites")
}
