//! Writes the reply to a batch. Each reply in it borrows from a session that the next request may
//! change, so they are written one by one as they come.

use quaff_session::internal::append_json;
use serde_json::Value;

use crate::handler::{Reply, Retraction};

pub(super) struct BatchWriter<'a> {
    out: &'a mut Vec<u8>,
    /// Where each reply begins in `out`.
    starts: &'a mut Vec<usize>,
}

impl<'a> BatchWriter<'a> {
    /// `starts` only lends its memory.
    pub(super) fn begin(out: &'a mut Vec<u8>, starts: &'a mut Vec<usize>) -> Self {
        out.extend_from_slice(br#"{"type":"batch","replies":["#);
        starts.clear();
        Self { out, starts }
    }

    /// The length of the replies so far.
    pub(super) fn bytes(&self) -> usize {
        self.starts.first().map_or(0, |first| self.out.len() - first)
    }

    /// The number of the next reply, from 0, and the buffer to append it to.
    pub(super) fn next_reply(&mut self) -> (usize, &mut Vec<u8>) {
        if !self.starts.is_empty() {
            self.out.push(b',');
        }
        self.starts.push(self.out.len());
        (self.starts.len() - 1, self.out)
    }

    /// Puts an error in the place of each of these replies. They must be in order.
    pub(super) fn retract(&mut self, retractions: &[Retraction]) {
        let Some(first) = retractions.first() else { return };
        let old_starts = self.starts.split_off(first.number);
        let (base, mut retractions) = (old_starts[0], retractions.iter().peekable());
        let old = self.out.split_off(base);
        self.out.pop_if(|last| *last == b',');
        let ends = old_starts[1..].iter().map(|next| next - base - ",".len()).chain([old.len()]);
        for (start, end) in old_starts.iter().zip(ends) {
            let (number, out) = self.next_reply();
            match retractions.next_if(|retraction| retraction.number == number) {
                Some(Retraction { error, id, session, .. }) => {
                    append_json(out, &Reply::error(error, id.as_ref(), Some(session)));
                }
                None => out.extend_from_slice(&old[start - base..end]),
            }
        }
    }

    pub(super) fn finish(self, id: Option<&Value>) {
        self.out.push(b']');
        if let Some(id) = id {
            self.out.extend_from_slice(br#","id":"#);
            append_json(self.out, id);
        }
        self.out.push(b'}');
    }
}
