//! Lists the pages of the docs, so that each one is built in as a resource.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // `docs` is a link, which puts the pages into the packaged crate. Git on Windows makes no links.
    let folder = if Path::new("docs").is_dir() { "docs" } else { "../docs" };
    println!("cargo::rerun-if-changed={folder}");
    let mut pages = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".md") {
            let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{folder}/{name}\")");
            pages.push(format!("({name:?}, include_str!({path})),"));
        }
    }
    pages.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("pages.rs"), format!("&[{}]", pages.concat()))
}
