//! The lines of a journal: a CRC-32 in hex, a space, and the JSON that it is of.

use std::borrow::Cow;

use quaff_protocol::{Action, Counters, View};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::writing::append_json;

pub(super) const FORMAT_VERSION: u32 = 1;
const PREFIX_BYTES: usize = "01234567 ".len();

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Record<'a> {
    /// The first line.
    Begin(Begin<'a>),
    Step {
        number: u32,
        action: Action,
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<Cow<'a, str>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        counters: Option<Cow<'a, Counters>>,
    },
    /// The state hash after the step before it.
    Checkpoint(String),
    /// The last line after a clean shutdown. With it, any revision can go on.
    Rest {
        hash: String,
        snapshot: String,
        /// Without its end line.
        recording: String,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Begin<'a> {
    pub(super) format: u32,
    pub(super) revision: u32,
    pub(super) identity: Identity,
    pub(super) view: View,
    pub(super) legal_actions: bool,
    pub(super) sealed: bool,
    /// A `start` request. It is left unread, as only its own revision needs to understand it.
    pub(super) start: Value,
    /// The recording of what other revisions played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) earlier: Option<Cow<'a, str>>,
}

/// What a session is, beside its game.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Identity {
    /// The token itself is kept nowhere.
    pub(crate) token_sha256: String,
    pub(crate) is_fork: bool,
}

impl Record<'_> {
    pub(super) fn append_to(&self, lines: &mut Vec<u8>) {
        let start = lines.len();
        lines.extend_from_slice(&[b' '; PREFIX_BYTES]);
        append_json(lines, self);
        let crc = hex(crc32fast::hash(&lines[start + PREFIX_BYTES..]));
        lines[start..start + crc.len()].copy_from_slice(&crc);
        lines.push(b'\n');
    }
}

fn hex(crc: u32) -> [u8; 8] {
    std::array::from_fn(|digit| b"0123456789abcdef"[(crc >> (28 - 4 * digit)) as usize & 15])
}

/// The JSON of a line that is whole and unchanged.
pub(super) fn content(line: &[u8]) -> Option<&[u8]> {
    let (prefix, json) = line.strip_suffix(b"\n")?.split_at_checked(PREFIX_BYTES)?;
    prefix.starts_with(&hex(crc32fast::hash(json))).then_some(json)
}
