//! Turns the bytes of a file into text.

use std::borrow::Cow;

/// Reads UTF-8, or the encoding that a byte-order mark names. The error is for the user.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, &'static str> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // Neither JSON nor TOML allows a zero byte, and their parsers would not say what to do.
    if is_malformed || text.contains('\0') {
        return Err(
            "the file is neither UTF-8 nor UTF-16 with a byte-order mark; save it as UTF-8",
        );
    }
    Ok(text)
}
