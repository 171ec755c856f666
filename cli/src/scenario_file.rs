//! What `--scenario` stands for: a built-in name or a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail};
use quaff_protocol::Scenario;

const LARGEST_FILE: u64 = 1 << 20;

pub(crate) fn load(name: &str) -> anyhow::Result<Scenario> {
    let path = Path::new(name);
    match Scenario::built_in(name) {
        Ok(scenario) => Ok(scenario),
        Err(unknown) if !path.exists() && !name.contains(['.', '/', '\\']) => {
            bail!("{unknown}, and there is no file of that name")
        }
        Err(_) => read(path).with_context(|| name.to_owned()),
    }
}

fn read(path: &Path) -> anyhow::Result<Scenario> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        bail!("a scenario file holds at most {LARGEST_FILE} bytes");
    }
    let text = decode(&bytes).context("the file is neither UTF-8 nor UTF-16; save it as UTF-8")?;
    if text.trim().is_empty() {
        bail!("the file is empty");
    }
    if text.trim_start().starts_with('{') {
        return Ok(Scenario::from_json(&serde_json::from_str(&text).context("not valid JSON")?)?);
    }
    Ok(Scenario::from_toml(&text)?)
}

/// UTF-16 is told by its byte-order mark.
fn decode(bytes: &[u8]) -> Option<String> {
    let utf_16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, []) = rest.as_chunks() else { return None };
        char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf_16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf_16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8(rest.into()).ok(),
    }
}
