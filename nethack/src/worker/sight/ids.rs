//! Numbers things in the order in which the hero first sees them. The game's own ids would tell
//! how many things there are out of sight.

use std::collections::BTreeMap;

#[derive(Default)]
pub(in crate::worker) struct Ids {
    by_key: BTreeMap<u32, u32>,
    last: u32,
}

impl Ids {
    /// For something that the game has no id for, or that the hero cannot recognize.
    pub(in crate::worker) fn fresh(&mut self) -> u32 {
        self.last += 1;
        self.last
    }

    pub(super) fn of(&mut self, key: u32) -> u32 {
        match self.known(key) {
            0 => {
                let id = self.fresh();
                self.by_key.extend((key != 0).then_some((key, id)));
                id
            }
            id => id,
        }
    }

    /// 0 for what has never been seen.
    pub(super) fn known(&self, key: u32) -> u32 {
        self.by_key.get(&key).copied().unwrap_or(0)
    }
}
