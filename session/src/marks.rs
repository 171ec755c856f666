//! Checks a step's marks, and keeps them in a few bytes each.

use quaff_protocol::{ErrorCode, ErrorReply, HEIGHT, Mark, Pos, WIDTH};
use serde::{Serialize, Serializer};

/// Set in the byte of x if a color follows, and in that of y if a label does.
const HAS_TEXT: u8 = 0x80;
/// The most that a packed mark takes beside its texts: x, y and two lengths.
const MARK_BYTES: usize = 4;

const _: () = assert!(WIDTH <= HAS_TEXT as i32 && Mark::LONGEST_TEXT <= u8::MAX as usize);

/// What marks count for against the limits of a server.
pub fn mark_bytes(marks: &[Mark]) -> usize {
    let length = |text: Option<&str>| text.map_or(0, str::len);
    let texts = |mark: &Mark| length(mark.color.as_deref()) + length(mark.label.as_deref());
    marks.iter().map(|mark| MARK_BYTES + texts(mark)).sum()
}

/// The bytes of [`PackedMarks`], or the refusal of the first faulty mark.
pub(crate) fn pack(marks: &[Mark]) -> Result<Vec<u8>, ErrorReply> {
    if marks.len() > Mark::MOST_PER_STEP {
        let (count, most) = (marks.len(), Mark::MOST_PER_STEP);
        let message = format!("marks: {count} are too many; a step may have {most}");
        return Err(ErrorReply::new(ErrorCode::LimitExceeded, message));
    }
    let mut bytes = Vec::with_capacity(2 * marks.len() + 64);
    for (index, mark) in marks.iter().enumerate() {
        if !mark.pos().on_map() {
            return Err(off_the_map(index, mark.pos()));
        }
        let (color, label) = (mark.color.as_deref(), mark.label.as_deref());
        let flag = |text: Option<&str>| if text.is_some() { HAS_TEXT } else { 0 };
        bytes.extend_from_slice(&[mark.x as u8 | flag(color), mark.y as u8 | flag(label)]);
        for (field, text) in [("color", color), ("label", label)] {
            let Some(text) = text else { continue };
            if text.len() > Mark::LONGEST_TEXT {
                return Err(too_long(index, field, text));
            }
            bytes.push(text.len() as u8);
            bytes.extend_from_slice(text.as_bytes());
        }
    }
    Ok(bytes)
}

#[cold]
fn off_the_map(index: usize, Pos { x, y }: Pos) -> ErrorReply {
    let range = format!("x goes from 0 to {}, and y from 0 to {}", WIDTH - 1, HEIGHT - 1);
    let message = format!("marks[{index}]: x {x}, y {y} is off the map; {range}");
    ErrorReply::new(ErrorCode::BadRequest, message)
}

#[cold]
fn too_long(index: usize, field: &str, text: &str) -> ErrorReply {
    let (length, most) = (text.len(), Mark::LONGEST_TEXT);
    let message = format!("marks[{index}].{field}: it has {length} bytes, and may have {most}");
    ErrorReply::new(ErrorCode::LimitExceeded, message)
}

/// One step's marks, as a session keeps them. They are written as the list that the bot sent.
#[derive(Clone, Copy, Default)]
pub struct PackedMarks<'a>(pub(crate) &'a [u8]);

#[derive(Serialize)]
struct BorrowedMark<'a> {
    x: u8,
    y: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
}

impl<'a> PackedMarks<'a> {
    /// Whether the step has no mark.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The marks as the bot sent them.
    pub fn to_vec(self) -> Vec<Mark> {
        let own = |text: Option<&str>| text.map(|text| text.to_owned().into());
        let marks = self.iter().map(|BorrowedMark { x, y, color, label }| {
            let mut mark = Mark::at(Pos::new(x.into(), y.into()));
            (mark.color, mark.label) = (own(color), own(label));
            mark
        });
        marks.collect()
    }

    fn iter(self) -> impl Iterator<Item = BorrowedMark<'a>> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let (x, y) = (*rest.split_off_first()?, *rest.split_off_first()?);
            let mut text = |byte: u8| {
                let length = (byte & HAS_TEXT != 0).then(|| rest.split_off_first())??;
                str::from_utf8(rest.split_off(..usize::from(*length))?).ok()
            };
            let (color, label) = (text(x), text(y));
            Some(BorrowedMark { x: x & !HAS_TEXT, y: y & !HAS_TEXT, color, label })
        })
    }
}

impl Serialize for PackedMarks<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.iter())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn marks_come_back_as_they_were_sent_and_a_plain_one_takes_two_bytes() {
        let corner = Mark::at(Pos::new(WIDTH - 1, HEIGHT - 1));
        let marks = [
            Mark::at(Pos::new(0, 0)),
            corner.clone().colored(""),
            corner.clone().labeled("é".repeat(Mark::LONGEST_TEXT / 2)),
            corner.clone().colored("#ff8000").labeled("\"\n"),
            corner,
        ];
        let bytes = pack(&marks).unwrap();
        assert_eq!(PackedMarks(&bytes).to_vec(), marks);
        assert_eq!(json!(PackedMarks(&bytes)), json!(marks));
        assert!(bytes.len() <= mark_bytes(&marks));
        assert_eq!(pack(&marks[..1]).unwrap().len(), 2);
    }
}
