//! What was done in a session. With the game's beginning, that is all a recording needs.

use std::sync::Arc;

use quaff_protocol::{Action, Counters};

use crate::note_pool::NotePool;

/// So that a byte can name any action or note of a chunk, or no note.
const CHUNK_STEPS: usize = u8::MAX as usize;
const NO_NOTE: u8 = u8::MAX;
/// How far back to look for an equal action or note, which bounds the cost of a step.
const LOOK_BACK: usize = 24;
/// Roughly what one counter takes beside its name.
const COUNTER_BYTES: usize = 64;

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
}

impl Entry<'_> {
    /// About how much memory its counters take.
    pub fn counter_bytes(&self) -> usize {
        let names = self.counters.into_iter().flat_map(Counters::keys);
        names.map(|name| name.len() + COUNTER_BYTES).sum()
    }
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
        }
        let Chunk { steps, actions, notes, counters } = &mut self.last;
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
        steps.push((action as u8, note.map_or(NO_NOTE, |note| note as u8)));
        self.bytes += size_of::<(u8, u8)>() + entry.counter_bytes();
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
        let counted = chunk.counters.binary_search_by_key(&(place as u8), |(at, _)| *at).ok();
        Some(Entry {
            action: chunk.actions[usize::from(action)],
            note: chunk.notes.get(usize::from(note)).map(|note| &**note),
            counters: counted.map(|found| &*chunk.counters[found].1),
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
            (Action::pick_up(n), note, n.is_multiple_of(5).then_some(&counters))
        };
        for n in 0..1000 {
            let (action, note, counters) = parts(n);
            varied.push(Entry { action, note: note.as_deref(), counters });
            dull.push(Entry { action: Action::pick_up(n % 8), note: Some("why"), counters: None });
        }
        let kept =
            varied.since(7).map(|kept| (kept.action, kept.note.map(String::from), kept.counters));
        assert!(kept.eq((0..1000).map(parts)));
        assert!(varied.get(6).is_none() && varied.get(2000).is_none());
        assert!(dull.bytes() < 8000, "{}", dull.bytes());
    }
}
