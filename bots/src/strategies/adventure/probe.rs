//! Searching for a hidden way.

use super::itinerary::is_cut_off;
use super::moment::idle;
use crate::strategies::FindSecrets;
use crate::{Decision, Situation, Strategy};

/// Searches for hidden doors when there is nothing else to do. The counter `turns_cut_off` has the
/// longest time for which it has had no way to the stairs, and has seen no new square.
#[derive(Default)]
pub struct Probe {
    secrets: FindSecrets,
    longest_wait: u32,
}

impl Strategy for Probe {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let search = self.secrets.propose(situation);
        let Some(page) = situation.journal.atlas.here().filter(|_| is_cut_off(situation)) else {
            return search;
        };
        self.longest_wait = self.longest_wait.max(page.stale_turns);
        let wait =
            || Decision::new(idle(situation.view, 20), "cut off; waiting for whatever comes");
        Some(search.unwrap_or_else(wait).count("turns_cut_off", self.longest_wait))
    }
}
