//! Tells from a game's earlier steps whether its next one will be quick.
//!
//! Work is taken to be slow, and moved off the threads that serve connections, unless it is known
//! to be quick. Moving it costs as much as several ordinary steps, which is why those are spared.
//! The times decide only where work is done, never what comes of it.

use std::time::Duration;

use quaff_protocol::Action;

/// Work that is expected to take longer than this is slow.
const QUICK: Duration = Duration::from_millis(4);
/// Any action may take about so many turns, for instance if it leaves the hero paralyzed.
const TURNS_OF_ANY_ACTION: u32 = 50;
/// A generous guess at the length of a `travel`.
const TURNS_OF_TRAVEL: u32 = 300;

#[derive(Clone, Copy)]
pub(crate) struct StepTimes {
    /// It includes writing the reply, so it also tells whether the observation is huge.
    last_step: Duration,
    per_turn: Duration,
}

impl StepTimes {
    /// Those of a game that has not been timed yet.
    pub(crate) const UNKNOWN: Self = Self { last_step: Duration::MAX, per_turn: Duration::MAX };

    pub(crate) fn record(&mut self, took: Duration, turns: u32) {
        self.last_step = took;
        match turns {
            // No monster moved, so it tells nothing of what a turn costs.
            0 => {}
            1 => self.per_turn = took,
            _ => self.per_turn = took / turns,
        }
    }

    /// Whether this action will be quick. With `None`, whether showing or copying the game will.
    pub(crate) fn is_quick(&self, action: Option<Action>) -> bool {
        let turns = match action {
            // Earlier turns tell little about so many: a crowd may wake in the middle of them.
            Some(Action::Wait { count: Some(count) } | Action::Search { count: Some(count) })
                if count > TURNS_OF_ANY_ACTION =>
            {
                return false;
            }
            Some(Action::Travel { .. }) => TURNS_OF_TRAVEL,
            _ => TURNS_OF_ANY_ACTION,
        };
        self.last_step < QUICK && self.per_turn.saturating_mul(turns) < QUICK
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(steps: &[(u64, u32)]) -> [bool; 2] {
        let mut times = StepTimes::UNKNOWN;
        steps
            .iter()
            .for_each(|&(micros, turns)| times.record(Duration::from_micros(micros), turns));
        [Action::WAIT, Action::Travel { x: 1, y: 1 }].map(|action| times.is_quick(Some(action)))
    }

    #[test]
    fn a_step_is_quick_only_once_the_games_turns_are_known_to_be() {
        assert_eq!(after(&[]), [false, false]);
        assert_eq!(after(&[(2, 0)]), [false, false]);
        assert_eq!(after(&[(2, 1)]), [true, true]);
        assert_eq!(after(&[(20, 1)]), [true, false]);
        assert_eq!(after(&[(500, 1), (2, 0)]), [false, false]);
        assert_eq!(after(&[(2, 1), (9000, 0)]), [false, false]);
        assert_eq!(after(&[(500, 1), (2000, 1000)]), [true, true]);
    }

    #[test]
    fn a_long_wait_is_slow_however_quick_the_game_has_been() {
        let mut times = StepTimes::UNKNOWN;
        times.record(Duration::from_nanos(100), 1);
        assert!(times.is_quick(Some(Action::Search { count: Some(20) })));
        assert!(!times.is_quick(Some(Action::Wait { count: Some(1000) })));
    }
}
