//! Reads the frames that nearly all traffic is made of, several times faster than serde does:
//! plain acts, alone or in a batch. At anything else it gives up, and `Request::parse` decides.

use quaff_catalog::Named;
use quaff_protocol::{Act, Action, Counters, Dir, Limits, Mark};
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::limits::LARGE_FRAME_BYTES;

/// A batch, its list, an act, its action or marks, and a list or a mark in those. Nothing deeper is
/// read here.
const DEEPEST: u32 = 5;

pub(super) enum PlainFrame<'a> {
    Lone(PlainAct<'a>),
    Batch { id: Option<Value>, acts: Vec<PlainAct<'a>> },
}

pub(super) struct PlainAct<'a> {
    id: Option<Value>,
    session: &'a str,
    step: Option<u32>,
    action: Action,
    note: Option<String>,
    counters: Option<Counters>,
    marks: Option<Vec<Mark>>,
}

impl PlainAct<'_> {
    /// `spare` lends its memory, so that a batch does not allocate for each act.
    #[inline]
    pub(super) fn into_act(self, spare: &mut Option<Act>) -> &Act {
        let act = spare.get_or_insert_with(|| Act::new("", self.action));
        self.session.clone_into(&mut act.session);
        (act.id, act.step, act.action) = (self.id, self.step, self.action);
        (act.note, act.counters, act.marks) = (self.note, self.counters, self.marks);
        act
    }
}

/// Small frames of plain acts are within the limits by their shape, and need not be measured.
#[inline]
pub(super) fn read_within<'a>(frame: &'a str, limits: &Limits) -> Option<PlainFrame<'a>> {
    let is_small = frame.len() <= LARGE_FRAME_BYTES.min(limits.message_bytes as usize);
    (is_small && limits.nesting >= DEEPEST).then(|| read(frame))?
}

fn read(frame: &str) -> Option<PlainFrame<'_>> {
    let mut cursor = Cursor { text: frame, at: 0 };
    let plain = cursor.act().map(PlainFrame::Lone).or_else(|| {
        cursor.at = 0;
        cursor.batch()
    })?;
    cursor.rest().iter().all(is_space).then_some(plain)
}

fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

/// A field that comes twice is an error, which is not ours to word.
#[inline]
fn once<T>(field: &mut Option<T>, value: Option<T>) -> Option<()> {
    field.replace(value?).is_none().then_some(())
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    #[inline(always)]
    fn skip_spaces(&mut self) {
        while self.text.as_bytes().get(self.at).is_some_and(is_space) {
            self.at += 1;
        }
    }

    /// Passes over `token` and the spaces after it, if it comes next.
    #[inline(always)]
    fn take(&mut self, token: &str) -> Option<()> {
        self.rest().starts_with(token.as_bytes()).then(|| {
            self.at += token.len();
            self.skip_spaces();
        })
    }

    /// `key` has its quotes and its colon.
    #[inline(always)]
    fn is_at(&mut self, key: &str) -> bool {
        self.take(key).is_some()
    }

    /// One without escapes.
    #[inline]
    fn string(&mut self) -> Option<&'a str> {
        let inside = self.rest().strip_prefix(b"\"")?;
        let length = inside.iter().position(|&byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
        let string = self.text.get(self.at + 1..self.at + 1 + length)?;
        self.at += 1 + length;
        self.take("\"").map(|()| string)
    }

    fn number(&mut self) -> Option<u32> {
        let length = self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
        let digits = self.text.get(self.at..self.at + length)?;
        self.take(digits)?;
        digits.parse().ok().filter(|_| length == 1 || !digits.starts_with('0'))
    }

    fn id(&mut self) -> Option<Value> {
        match self.rest().first()? {
            b'"' => self.string().map(Value::from),
            _ => self.number().map(Value::from),
        }
    }

    /// Reads a list or an object that is not empty, with `member` for each of its members.
    #[inline(always)]
    fn members(
        &mut self,
        [opener, closer]: [&str; 2],
        mut member: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.take(opener)?;
        loop {
            member(self)?;
            if !self.is_at(",") {
                return self.take(closer);
            }
        }
    }

    #[inline]
    fn step_in_a_direction(&mut self) -> Option<Action> {
        self.take("{")?;
        self.take(r#""type":"#)?;
        self.take(r#""move","#)?;
        self.take(r#""dir":"#)?;
        let dir = Dir::from_id(self.string()?)?;
        self.take("}").map(|()| Action::Move { dir })
    }

    #[inline(never)]
    fn by_serde<T: DeserializeOwned>(&mut self, start: usize) -> Option<T> {
        let mut values = serde_json::Deserializer::from_str(self.text.get(start..)?).into_iter();
        let value = values.next()?.ok()?;
        self.at = start + values.byte_offset();
        self.skip_spaces();
        Some(value)
    }

    fn act(&mut self) -> Option<PlainAct<'a>> {
        let (mut kind, mut session, mut action, mut marks) = (None, None, None, None);
        let (mut id, mut step, mut note, mut counters) = (None, None, None, None);
        self.members(["{", "}"], |cursor| {
            if cursor.is_at(r#""type":"#) {
                once(&mut kind, cursor.take(r#""act""#))
            } else if cursor.is_at(r#""session":"#) {
                once(&mut session, cursor.string())
            } else if cursor.is_at(r#""action":"#) {
                let start = cursor.at;
                once(&mut action, cursor.step_in_a_direction().or_else(|| cursor.by_serde(start)))
            } else if cursor.is_at(r#""step":"#) {
                once(&mut step, cursor.number())
            } else if cursor.is_at(r#""id":"#) {
                once(&mut id, cursor.id())
            } else if cursor.is_at(r#""note":"#) {
                once(&mut note, cursor.by_serde(cursor.at))
            } else if cursor.is_at(r#""marks":"#) {
                once(&mut marks, cursor.by_serde(cursor.at))
            } else {
                cursor.take(r#""counters":"#)?;
                once(&mut counters, cursor.by_serde(cursor.at))
            }
        })?;
        let (session, action) = (kind.and(session)?, action?);
        Some(PlainAct { id, session, step, action, note, counters, marks })
    }

    #[inline(never)]
    fn batch(&mut self) -> Option<PlainFrame<'a>> {
        /// About the least that an act takes.
        const ACT_BYTES: usize = 64;
        let (mut kind, mut id, mut requests) = (None, None, None);
        self.members(["{", "}"], |cursor| {
            if cursor.is_at(r#""type":"#) {
                once(&mut kind, cursor.take(r#""batch""#))
            } else if cursor.is_at(r#""id":"#) {
                once(&mut id, cursor.id())
            } else {
                cursor.take(r#""requests":"#)?;
                let mut acts = Vec::with_capacity(cursor.rest().len() / ACT_BYTES);
                cursor.members(["[", "]"], |cursor| cursor.act().map(|act| acts.push(act)))?;
                once(&mut requests, Some(acts))
            }
        })?;
        Some(PlainFrame::Batch { id, acts: kind.and(requests)? })
    }
}

#[cfg(test)]
mod tests {
    use quaff_protocol::Request;

    use super::*;

    fn read(frame: &str) -> Option<Request> {
        let mut spare = None;
        let mut request = |act: PlainAct<'_>| Request::Act(act.into_act(&mut spare).clone());
        Some(match super::read(frame)? {
            PlainFrame::Lone(act) => request(act),
            PlainFrame::Batch { id, acts } => {
                Request::Batch { id, requests: acts.into_iter().map(request).collect() }
            }
        })
    }

    const FRAMES: [&str; 4] = [
        r#"{"type":"act","session":"0a1b","action":{"type":"move","dir":"ne"}}"#,
        r#"{"id": 10, "action": {"type": "move", "dir": "n"}, "step": 0, "session": "é", "type": "act"} "#,
        r#"{"type":"act","session":"s","action":{"item":"a","type":"quaff"},"note":"a, \u00e9}","counters":{"n":1.5},"marks":[{"x":1,"y":2,"label":"l"}],"id":"x"}"#,
        r#"{"type":"batch","requests":[{"type":"act","id":2,"note":"n","step":429496729,"session":"long","action":{"type":"wait"}}, {"type":"act","session":"t","action":{"type":"move","dir":"w"}}],"id":1}"#,
    ];

    #[test]
    fn plain_acts_are_read() {
        for frame in FRAMES {
            assert_eq!(read(frame), Some(Request::parse(frame).unwrap()), "{frame}");
        }
    }

    #[test]
    fn whatever_is_read_is_what_serde_reads() {
        let signs = r#"{ } [ ] " , : \ \" \u0061 0 9 - . e5 é null "id":1, "step":1, "note":"","#;
        let fields = [r#""type":"act","#, r#""type":"batch","#, r#""session":"u","#, r#""x":1,"#];
        let blanks = ["", " ", "\n", "\t", "\0", "\u{c}"];
        let insertions: Vec<_> = signs.split(' ').chain(fields).chain(blanks).collect();
        let mut accepted = 0;
        for frame in FRAMES {
            let places: Vec<_> =
                (0..=frame.len()).filter(|&at| frame.is_char_boundary(at)).collect();
            for (index, &from) in places.iter().enumerate() {
                for (&to, new) in places[index..]
                    .iter()
                    .take(20)
                    .flat_map(|to| insertions.iter().map(move |new| (to, new)))
                {
                    let edited = [&frame[..from], new, &frame[to..]].concat();
                    if let Some(request) = read(&edited) {
                        assert_eq!(Request::parse(&edited).ok(), Some(request), "{edited}");
                        accepted += 1;
                    }
                }
            }
        }
        assert!(accepted > 1000, "{accepted}");
    }
}
