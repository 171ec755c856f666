//! Refuses a text that would take too much memory to parse, before any is taken.
//!
//! A limit on a text's length is not enough. Parsed, the 8 bytes of `{"a":0},` take 700, while a
//! long string takes no more than its length. So the memory is estimated from the punctuation,
//! in one pass that allocates nothing.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

// The bytes that serde_json takes for each part of a tree, rounded up.
const JSON_OBJECT: u64 = 640;
const JSON_LIST: u64 = 128;
const JSON_NAME_OR_VALUE: u64 = 64;

// The same for the toml crate, which also keeps every token until it has built the tree.
const TOML_TABLE: u64 = 1100;
const TOML_LIST: u64 = 256;
const TOML_NAME_OR_VALUE: u64 = 96;
const TOML_TOKEN: u64 = 48;

/// The most memory that parsing one text may take.
///
/// ```
/// use quaff_protocol::MemoryLimit;
///
/// assert!(MemoryLimit::INPUT.check_json(r#"{"type":"hello"}"#).is_ok());
/// assert!(MemoryLimit::INPUT.check_json(r#"{"a":0},"#.repeat(100_000)).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryLimit {
    mebibytes: u64,
}

/// A text that is above its [`MemoryLimit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "it holds too many values: reading them would take more than the limit of {} MiB of memory",
    limit.mebibytes
)]
pub struct TooLarge {
    limit: MemoryLimit,
}

impl MemoryLimit {
    /// For what people and their programs write: a request, a scenario, a file of test cases.
    pub const INPUT: Self = Self { mebibytes: 64 };

    /// For what quaff stores: a line of a recording, a snapshot. It is higher, since these hold a
    /// whole scenario and more.
    pub const STORED: Self = Self { mebibytes: 96 };

    /// For a scenario in TOML, which takes twice the memory of the same scenario in JSON.
    pub(crate) const TOML: Self = Self { mebibytes: 128 };

    /// For a batch whose requests are read one after another. It bounds the time that this takes.
    pub(crate) const WHOLE_BATCH: Self = Self { mebibytes: 512 };

    /// Checks JSON, which need not be valid. A text of under 100 kB passes without being looked at.
    pub fn check_json(self, json: impl AsRef<[u8]>) -> Result<(), TooLarge> {
        let (json, length) = (json.as_ref(), json.as_ref().len() as u64);
        if length * (JSON_OBJECT + 1) <= self.bytes() {
            return Ok(());
        }
        self.check(length, json_costs(json))
    }

    pub(crate) fn check_toml(self, toml: &str) -> Result<(), TooLarge> {
        self.check(toml.len() as u64, toml_costs(toml))
    }

    fn check(self, length: u64, mut costs: impl Iterator<Item = u64>) -> Result<(), TooLarge> {
        let room = self.bytes().checked_sub(length);
        let left = room.and_then(|room| costs.try_fold(room, u64::checked_sub));
        left.map(drop).ok_or(TooLarge { limit: self })
    }

    fn bytes(self) -> u64 {
        self.mebibytes << 20
    }
}

fn json_costs(json: &[u8]) -> impl Iterator<Item = u64> {
    let mut bytes = json.iter();
    std::iter::from_fn(move || {
        Some(match bytes.next()? {
            b'{' => JSON_OBJECT,
            b'[' => JSON_LIST,
            b',' | b':' => JSON_NAME_OR_VALUE,
            b'"' => {
                while bytes.find(|byte| matches!(byte, b'"' | b'\\'))? == &b'\\' {
                    bytes.next();
                }
                0
            }
            _ => 0,
        })
    })
}

fn toml_costs(toml: &str) -> impl Iterator<Item = u64> {
    let mut begins_line = true;
    Source::new(toml).lex().map(move |token| {
        let kind = token.kind();
        let cost = match kind {
            // The dot of `a.b = 1` makes a table too, and so does the header `[a]`.
            TokenKind::LeftCurlyBracket | TokenKind::Dot => TOML_TABLE,
            TokenKind::LeftSquareBracket if begins_line => TOML_TABLE,
            TokenKind::LeftSquareBracket => TOML_LIST,
            TokenKind::Comma | TokenKind::Equals => TOML_NAME_OR_VALUE,
            _ => 0,
        };
        begins_line = kind == TokenKind::Newline || (begins_line && kind == TokenKind::Whitespace);
        TOML_TOKEN + cost
    })
}
