//! `quaff keys`: what it takes to play a recorded game again in plain NLE.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use quaff_protocol::Keystrokes;
use quaff_session::{Feature, Replay};
use serde_json::json;

use crate::{Format, Status, print_json};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The recording of a game on the engine nethack, plain or gzipped
    file: PathBuf,
    #[command(flatten)]
    format: Format,
}

pub(crate) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let strokes = read(&options.file).with_context(|| options.file.display().to_string())?;
    if options.format.json {
        return print_json(out, &json!(strokes));
    }
    let Keystrokes { seed, character, birthday, keys, .. } = strokes;
    writeln!(out, "seed: {seed}\ncharacter: {character}\nbirthday: {birthday}")?;
    writeln!(out, "keys: {}", keys.escape_ascii())?;
    Ok(Status::Fine)
}

fn read(path: &Path) -> anyhow::Result<Keystrokes> {
    let mut replay = Replay::open(File::open(path)?)?;
    ensure!(
        replay.current().is_none_or(|game| game.can(Feature::Keys)),
        "its game was not played by keys; only the engine nethack is"
    );
    while replay.advance()?.is_some() {}
    let game = replay.current().context("it was played under another revision of the engine")?;
    Ok(game.keystrokes()?)
}
