//! Keeps the text of files, users and bots from steering the terminal.

use std::io::{self, Write};

use crate::text::sets_direction;

/// A writer that turns control characters into visible text, such as `\u001b`.
///
/// Line ends and tabs pass. JSON keeps its meaning, since the escapes are those of JSON. Bytes
/// that are not UTF-8 become U+FFFD.
///
/// ```
/// use std::io::Write;
///
/// let mut shown = Vec::new();
/// quaff_lab::EscapeControls::new(&mut shown).write_all(b"\x1b[2Jgame.jsonl\n")?;
/// assert_eq!(shown, b"\\u001b[2Jgame.jsonl\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct EscapeControls<W> {
    out: W,
    /// The first bytes of a character whose last are still to come.
    unfinished: Vec<u8>,
}

impl<W: Write> EscapeControls<W> {
    /// Escapes all that is written on its way to `out`.
    pub fn new(out: W) -> Self {
        Self { out, unfinished: Vec::new() }
    }
}

impl<W: Write> Write for EscapeControls<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut whole = std::mem::take(&mut self.unfinished);
        whole.extend_from_slice(bytes);
        self.unfinished = whole.split_off(whole.len() - unfinished_length(&whole));
        self.out.write_all(escape(&String::from_utf8_lossy(&whole)).as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn unfinished_length(bytes: &[u8]) -> usize {
    let tail = bytes.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
    let can_go_on = str::from_utf8(tail).is_err_and(|fault| fault.error_len().is_none());
    if can_go_on { tail.len() } else { 0 }
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.replace("\r\n", "\n").chars() {
        if steers_terminal(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}

fn steers_terminal(character: char) -> bool {
    match character {
        '\n' | '\t' => false,
        _ => character.is_control() || sets_direction(character),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(bytes: &[u8], piece_length: usize) -> String {
        let mut writer = EscapeControls::new(Vec::new());
        bytes.chunks(piece_length).for_each(|piece| writer.write_all(piece).unwrap());
        String::from_utf8(writer.out).unwrap()
    }

    #[test]
    fn controls_are_escaped_however_the_text_is_split() {
        let text = "é\u{1b}[2J\u{9b}\u{7f}\r\u{202e}🧪\tend\n";
        for length in 1..=text.len() {
            let expected = "é\\u001b[2J\\u009b\\u007f\\u000d\\u202e🧪\tend\n";
            assert_eq!(shown(text.as_bytes(), length), expected);
        }
        assert_eq!(shown(b"\x9b2J\xe2\x80!\r\n", 99), "\u{fffd}2J\u{fffd}!\n");
    }

    #[test]
    fn json_keeps_its_meaning() {
        let note: String = ('\0'..='\u{a0}').chain("\\\u{9b}\r\n".chars()).collect();
        let json = shown(&serde_json::to_vec(&note).unwrap(), 99);
        assert!(!json.contains(char::is_control));
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), note);
    }
}
