//! What `--scenario` stands for: a built-in name or a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail};
use quaff_protocol::{Rules, Scenario};

/// `engine` and `rules` decide which kinds a file may name.
pub(crate) fn load(
    name: &str,
    engine: Option<&str>,
    rules: Option<Rules>,
) -> anyhow::Result<Scenario> {
    let path = Path::new(name);
    match Scenario::built_in(name) {
        Ok(scenario) => Ok(scenario),
        Err(unknown) if !path.exists() && !name.contains(['.', '/', '\\']) => {
            bail!("{unknown}, and there is no file of that name")
        }
        Err(_) => read(path, engine, rules).with_context(|| name.to_owned()),
    }
}

fn read(path: &Path, engine: Option<&str>, rules: Option<Rules>) -> anyhow::Result<Scenario> {
    let mut bytes = Vec::new();
    File::open(path)?.take(Scenario::LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Scenario::from_file_bytes_for(&bytes, engine, rules)?)
}
