//! A game as text. It holds no state of NetHack's, but all that is needed to play the game again.

use std::borrow::Cow;
use std::io::{self, Read};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use quaff_protocol::{MemoryLimit, Scenario, Seed};
use serde::{Deserialize, Serialize};

use crate::requests::Entry;

/// Counts the releases in which the same seed and actions came to give another game or observation.
pub const REVISION: u32 = 1;

/// A snapshot begins with this. Then come its format, a colon, and gzipped JSON in base64.
const MARK: &str = "nethack";
const FORMAT: &str = "1";
const MOST_UNPACKED_BYTES: u64 = 256 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Snapshot<'a> {
    pub(super) revision: u32,
    /// The scenario and the seed that NetHack was started with.
    pub(super) setting: Cow<'a, Scenario>,
    pub(super) seed: Seed,
    pub(super) history: Vec<Entry>,
    /// The scenario that began mid-game, if one did.
    pub(super) scenario: Option<Cow<'a, Scenario>>,
    /// Of the game that the history led to.
    pub(super) digest: String,
}

/// Whether this engine took it.
pub fn is_snapshot(text: &str) -> bool {
    text.starts_with(MARK)
}

/// About how many bytes restoring a snapshot takes.
pub fn unpacked_length(text: &str) -> usize {
    let unpacked = unpack(text).ok().and_then(|mut it| io::copy(&mut it, &mut io::sink()).ok());
    unpacked.map_or(0, |bytes| bytes as usize)
}

fn unpack(text: &str) -> Result<impl Read, String> {
    let marked = text.strip_prefix(MARK).and_then(|rest| rest.split_once(':'));
    match marked.ok_or("it is not a snapshot of the engine nethack")? {
        (FORMAT, packed) => {
            let packed = BASE64_STANDARD.decode(packed.trim()).map_err(damaged)?;
            Ok(GzDecoder::new(io::Cursor::new(packed)).take(MOST_UNPACKED_BYTES))
        }
        _ => Err(format!("it has another format than {FORMAT}, which this release reads")),
    }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("it is damaged: {cause}")
}

impl Snapshot<'_> {
    pub(super) fn write(&self) -> io::Result<String> {
        let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
        io::Write::write_all(&mut packer, &serde_json::to_vec(self)?)?;
        Ok(format!("{MARK}{FORMAT}:{}", BASE64_STANDARD.encode(packer.finish()?)))
    }

    pub(super) fn read(text: &str) -> Result<Self, String> {
        let json = MemoryLimit::STORED.read_json(unpack(text)?).map_err(damaged)?;
        serde_json::from_str(&json).map_err(damaged)
    }
}
