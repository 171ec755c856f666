//! What was done in a session. With the game's beginning, that is all a recording needs.

use std::sync::Arc;

use quaff_protocol::{Action, Counters};

use crate::marks::PackedMarks;
use crate::note_pool::NotePool;

/// So that a byte can name any action or note of a chunk, or no note.
const CHUNK_STEPS: usize = u8::MAX as usize;
const NO_NOTE: u8 = u8::MAX;
/// How far back to look for an equal action or note, which bounds the cost of a step.
const LOOK_BACK: usize = 24;
/// Roughly what one counter takes beside its name.
const COUNTER_BYTES: usize = 64;
/// Roughly what a step's marks take beside their packed bytes.
const MARKS_BYTES: usize = 48;

/// A few bytes for each step. Clones share all but the last chunk.
#[derive(Clone, Default)]
pub struct StepLog {
    first: u32,
    full: Arc<Vec<Arc<Chunk>>>,
    last: Chunk,
    bytes: usize,
}

/// Bots repeat a few actions and reasons, so a chunk keeps each once.
#[derive(Clone, Default)]
struct Chunk {
    /// For each step, its place in `actions` and in `notes`.
    steps: Vec<(u8, u8)>,
    actions: Vec<Action>,
    notes: Vec<Arc<str>>,
    /// Few steps have any, so they are kept apart, by place in `steps`.
    counters: Vec<(u8, Arc<Counters>)>,
    /// Likewise, and packed.
    marks: Vec<(u8, Arc<[u8]>)>,
}

/// One step, as its bot sent it.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// What the hero did.
    pub action: Action,
    /// The bot's reason.
    pub note: Option<&'a str>,
    /// Figures that the bot reported.
    pub counters: Option<&'a Counters>,
    /// Squares that the bot wants drawn.
    pub marks: PackedMarks<'a>,
}

/// About how much memory a step's counters take.
#[inline]
pub fn counter_bytes(counters: Option<&Counters>) -> usize {
    counters.into_iter().flat_map(Counters::keys).map(|name| name.len() + COUNTER_BYTES).sum()
}

/// What is kept apart for the step at this place in its chunk.
fn kept_for<T: ?Sized>(kept: &[(u8, Arc<T>)], place: usize) -> Option<&T> {
    let found = kept.binary_search_by_key(&(place as u8), |(at, _)| *at).ok()?;
    Some(&kept[found].1)
}

fn recent<T>(kept: &[T], is_it: impl Fn(&T) -> bool) -> Option<usize> {
    (kept.len().saturating_sub(LOOK_BACK)..kept.len()).rev().find(|&place| is_it(&kept[place]))
}

impl StepLog {
    pub(crate) fn beginning_at(first: u32) -> Self {
        Self { first, ..Self::default() }
    }

    /// The number of steps before the first that is kept here.
    pub fn first(&self) -> u32 {
        self.first
    }

    /// About how much memory it takes at most. A note counts each time, as it does in a journal.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub(crate) fn push(&mut self, entry: Entry<'_>) {
        if self.last.steps.len() == CHUNK_STEPS {
            // A clone has no spare capacity, and the original keeps its own for the next chunk.
            Arc::make_mut(&mut self.full).push(Arc::new(self.last.clone()));
            self.last.steps.clear();
            self.last.actions.clear();
            self.last.notes.clear();
            self.last.counters.clear();
            self.last.marks.clear();
        }
        let Chunk { steps, actions, notes, counters, marks } = &mut self.last;
        let action = recent(actions, |kept| *kept == entry.action).unwrap_or_else(|| {
            self.bytes += size_of::<Action>();
            actions.push(entry.action);
            actions.len() - 1
        });
        let note = entry.note.map(|note| {
            self.bytes += note.len();
            recent(notes, |kept| **kept == *note).unwrap_or_else(|| {
                self.bytes += size_of::<Arc<str>>();
                notes.push(note.into());
                notes.len() - 1
            })
        });
        counters.extend(entry.counters.map(|given| (steps.len() as u8, Arc::new(given.clone()))));
        if !entry.marks.is_empty() {
            self.bytes += MARKS_BYTES + entry.marks.0.len();
            let same = marks.last().map(|(_, last)| last).filter(|last| ***last == *entry.marks.0);
            marks.push((steps.len() as u8, same.cloned().unwrap_or_else(|| entry.marks.0.into())));
        }
        steps.push((action as u8, note.map_or(NO_NOTE, |note| note as u8)));
        self.bytes += size_of::<(u8, u8)>() + counter_bytes(entry.counters);
    }

    /// Replaces the last step's note and counters by the pool's copies of them.
    pub fn share_last(&mut self, pool: &mut NotePool) {
        let Chunk { steps, notes, counters, .. } = &mut self.last;
        let Some(&(_, note)) = steps.last() else { return };
        if let Some(note) = notes.get_mut(usize::from(note)) {
            pool.share_note(note);
        }
        if let Some((place, counters)) = counters.last_mut()
            && usize::from(*place) + 1 == steps.len()
        {
            pool.share_counters(counters);
        }
    }

    /// The action that answered the observation of this step.
    pub fn get(&self, step: u32) -> Option<Entry<'_>> {
        let index = step.checked_sub(self.first)? as usize;
        let chunk = match self.full.get(index / CHUNK_STEPS) {
            Some(chunk) => chunk,
            None if index / CHUNK_STEPS == self.full.len() => &self.last,
            None => return None,
        };
        let place = index % CHUNK_STEPS;
        let (action, note) = *chunk.steps.get(place)?;
        Some(Entry {
            action: chunk.actions[usize::from(action)],
            note: chunk.notes.get(usize::from(note)).map(|note| &**note),
            counters: kept_for(&chunk.counters, place),
            marks: PackedMarks(kept_for(&chunk.marks, place).unwrap_or_default()),
        })
    }

    /// Those that answered the observations from this step on.
    pub fn since(&self, step: u32) -> impl Iterator<Item = Entry<'_>> {
        (step..=u32::MAX).map_while(|step| self.get(step))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_comes_back_and_repeats_cost_a_few_bytes() {
        let (mut varied, mut dull) = (StepLog::beginning_at(7), StepLog::default());
        let counters = Counters::from([("nodes".to_owned(), 1.into())]);
        let parts = |n: u32| {
            let note = (n < 600 || n.is_multiple_of(3)).then(|| n.to_string());
            let marks = vec![(n / 4 % 20) as u8; n as usize / 3 % 3 * 2];
            (Action::pick_up(n), note, n.is_multiple_of(5).then_some(&counters), marks)
        };
        for n in 0..1000 {
            let (action, note, counters, marks) = parts(n);
            varied.push(Entry {
                action,
                note: note.as_deref(),
                counters,
                marks: PackedMarks(&marks),
            });
            let (action, marks) = (Action::pick_up(n % 8), PackedMarks::default());
            dull.push(Entry { action, note: Some("why"), counters: None, marks });
        }
        let kept = varied.since(7).map(|kept| {
            (kept.action, kept.note.map(String::from), kept.counters, kept.marks.0.to_vec())
        });
        assert!(kept.eq((0..1000).map(parts)));
        assert!(varied.get(6).is_none() && varied.get(2000).is_none());
        assert!(dull.bytes() < 8000, "{}", dull.bytes());
    }
}
