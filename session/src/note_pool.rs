//! Lets histories that were read one by one share their notes and counters, as forks of one game do.
//!
//! The first release wrote a game's whole history into the journal of each of its forks. Without
//! this, a server would need far more memory to bring those back than it ran in.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use quaff_protocol::Counters;

use crate::json_writer::append_json;

/// One copy of each note, and of each step's counters.
#[derive(Default)]
pub struct NotePool {
    notes: HashSet<Arc<str>>,
    /// By their JSON, since `0.0` and `-0.0` are equal and yet are recorded differently.
    counters: HashMap<Vec<u8>, Arc<Counters>>,
}

impl NotePool {
    pub(crate) fn share_note(&mut self, note: &mut Arc<str>) {
        match self.notes.get(note) {
            Some(known) => *note = Arc::clone(known),
            None => _ = self.notes.insert(Arc::clone(note)),
        }
    }

    pub(crate) fn share_counters(&mut self, counters: &mut Arc<Counters>) {
        let mut json = Vec::new();
        append_json(&mut json, &**counters);
        *counters = Arc::clone(self.counters.entry(json).or_insert_with(|| Arc::clone(counters)));
    }
}
