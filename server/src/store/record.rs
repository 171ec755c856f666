//! The lines of a journal: a CRC-32 in hex, a space, and the JSON that it is of.

use std::borrow::Cow;
use std::fmt::Display;

use quaff_protocol::{Action, Counters, Mark, View};
use quaff_session::internal::append_json;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The format of a journal that stands alone.
pub(super) const FORMAT_WITHOUT_BASE: u32 = 1;
/// The format of a journal that has a base, which a reader of format 1 would overlook.
pub(super) const FORMAT_WITH_BASE: u32 = 2;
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
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        marks: Vec<Mark>,
    },
    /// The state hash after the step before it.
    Checkpoint(String),
    /// The last line after a clean shutdown. With it, any revision can go on.
    Rest {
        hash: String,
        snapshot: String,
        /// Without its end line, and without the lines of the base.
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
    /// There is none if the steps go on from those of the base.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) start: Option<Value>,
    /// The name of the shared part that comes before this file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) base: Option<String>,
    /// There is none for quaff's own engine.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) engine: Option<String>,
    /// The recording of what other revisions played, without the lines of the base.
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

/// Why a journal was left untouched. A client may be told it, so it holds nothing of the game.
pub(super) type Obstacle = String;

pub(super) fn damaged(cause: impl Display) -> Obstacle {
    format!("its journal is damaged: {cause}")
}

pub(super) fn read(line: &[u8]) -> Option<Record<'static>> {
    serde_json::from_slice(content(line)?).ok()
}

pub(super) fn read_begin(line: &[u8]) -> Result<Begin<'static>, Obstacle> {
    let json = content(line).and_then(|json| serde_json::from_slice::<Value>(json).ok());
    let json = json.ok_or_else(|| damaged("line 1 is not as it was written"))?;
    let known = u64::from(FORMAT_WITHOUT_BASE)..=u64::from(FORMAT_WITH_BASE);
    match json["begin"]["format"].as_u64() {
        Some(format) if !known.contains(&format) => Err(format!(
            "its journal has format {format}, and this release reads formats \
             {FORMAT_WITHOUT_BASE} and {FORMAT_WITH_BASE}"
        )),
        _ => {
            Begin::deserialize(&json["begin"]).map_err(|_| damaged("line 1 does not begin a game"))
        }
    }
}
