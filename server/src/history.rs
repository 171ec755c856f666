//! What was done in a session. With the scenario and seed, that is all a recording needs.

use quaff_protocol::{Action, Counters};

#[derive(Clone, Default)]
pub(crate) struct History {
    steps: Vec<Step>,
    /// Every note, end to end.
    notes: String,
    /// Few steps have any, so they are kept apart, by step index.
    counters: Vec<(usize, Counters)>,
}

#[derive(Clone, Copy)]
struct Step {
    action: Action,
    /// Where in `notes` its note begins and ends.
    note: Option<(usize, usize)>,
}

pub(crate) struct Entry<'a> {
    pub(crate) action: Action,
    pub(crate) note: Option<&'a str>,
    pub(crate) counters: Option<&'a Counters>,
}

impl History {
    pub(crate) fn push(&mut self, Entry { action, note, counters }: Entry<'_>) {
        let note = note.map(|note| {
            // Bots give the same reason many steps running.
            if !self.notes.ends_with(note) {
                self.notes.push_str(note);
            }
            (self.notes.len() - note.len(), self.notes.len())
        });
        self.counters.extend(counters.map(|counters| (self.steps.len(), counters.clone())));
        self.steps.push(Step { action, note });
    }

    /// The action that answered the observation of this step.
    pub(crate) fn get(&self, step: u32) -> Option<Entry<'_>> {
        let index = step as usize;
        let Step { action, note } = *self.steps.get(index)?;
        let counted = self.counters.binary_search_by_key(&index, |(at, _)| *at).ok();
        Some(Entry {
            action,
            note: note.map(|(start, end)| &self.notes[start..end]),
            counters: counted.map(|found| &self.counters[found].1),
        })
    }
}
