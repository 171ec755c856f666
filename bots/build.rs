//! Hashes the crate's sources, so that a stored run can tell whether its built-in bot has changed.

use std::fs;
use std::io;
use std::path::Path;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    println!(
        "cargo::rustc-env=SOURCE_HASH={:016x}",
        hash(Path::new("src"), 0xcbf2_9ce4_8422_2325)?
    );
    Ok(())
}

/// FNV-1a, which is the same under every compiler. Line ends and hidden files do not count.
fn hash(path: &Path, state: u64) -> io::Result<u64> {
    if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
        return Ok(state);
    }
    if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        return paths.iter().try_fold(state, |state, path| hash(path, state));
    }
    if path.extension().is_none_or(|extension| extension != "rs") {
        return Ok(state);
    }
    let bytes = fs::read(path)?.into_iter().filter(|&byte| byte != b'\r');
    Ok(bytes.fold(state, |state, byte| (state ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
}
