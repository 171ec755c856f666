//! Writes JSON into a buffer, with a short cut for the small numbers that most of it is made of.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter, Serializer};

struct SmallNumbers;

impl Formatter for SmallNumbers {
    /// A write of a fixed length is a few instructions, and one of any length is a call.
    #[inline]
    fn write_i32<W: ?Sized + Write>(&mut self, out: &mut W, value: i32) -> io::Result<()> {
        match u8::try_from(value) {
            Ok(digit @ ..10) => out.write_all(&[b'0' + digit]),
            Ok(pair @ ..100) => out.write_all(&[b'0' + pair / 10, b'0' + pair % 10]),
            _ => CompactFormatter.write_i32(out, value),
        }
    }
}

pub(crate) fn append_json(out: &mut Vec<u8>, value: &impl Serialize) {
    let mut serializer = Serializer::with_formatter(out, SmallNumbers);
    value.serialize(&mut serializer).expect("every key is a string, and memory takes any write");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_ever() {
        let (numbers, mut out) = (Vec::from_iter(-300..300), Vec::new());
        append_json(&mut out, &numbers);
        assert_eq!(out, serde_json::to_vec::<Vec<i32>>(&numbers).unwrap());
    }
}
