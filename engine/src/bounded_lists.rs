//! Readers for the parts of a snapshot that could take far more memory than their text.

use std::fmt;
use std::marker::PhantomData;

use quaff_protocol::Event;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// The first release did not bound a step's events, and its snapshots loaded with almost this many.
const MOST_EVENTS: usize = 250_000;
/// Several times the longest that the engine writes.
const LONGEST_EVENT: usize = 4 << 10;
const MOST_LEVELS: usize = 255;

struct AtMost<T> {
    most: usize,
    what: &'static str,
    of: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for AtMost<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {}", self.what)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut input: A) -> Result<Vec<T>, A::Error> {
        let mut list = Vec::new();
        while let Some(next) = input.next_element()? {
            if list.len() == self.most {
                return Err(Error::custom(format_args!("it has over {} {}", self.most, self.what)));
            }
            list.push(next);
        }
        Ok(list)
    }
}

pub(crate) fn levels<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    input: D,
) -> Result<Vec<T>, D::Error> {
    input.deserialize_seq(AtMost { most: MOST_LEVELS, what: "levels", of: PhantomData })
}

/// Each event is read as a tree of values, so its length is checked first.
pub(crate) fn events<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Event>, D::Error> {
    let list = AtMost::<&RawValue> { most: MOST_EVENTS, what: "events", of: PhantomData };
    let read = |json: &RawValue| match json.get() {
        json if json.len() > LONGEST_EVENT => Err(Error::custom("an event is too long")),
        json => serde_json::from_str(json).map_err(Error::custom),
    };
    input.deserialize_seq(list)?.into_iter().map(read).collect()
}
