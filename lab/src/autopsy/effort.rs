//! How many futures the search for a mistake may play.

use quaff_session::{AnyGame, Feature};

pub(super) struct Effort {
    /// For each round of screening: how many futures it plays, and how many actions it keeps.
    pub(super) rounds: [(u64, usize); 3],
    /// A full pack allows hundreds of actions. So after this many dangerous steps, only the
    /// likeliest are tried at each.
    pub(super) full_screenings: usize,
    /// The most actions that even a full screening tries.
    pub(super) most_actions: usize,
    /// Whether a screening ends after a first round in which the hero never lived.
    pub(super) gives_up_early: bool,
    /// The walk back ends once it has played this many futures.
    pub(super) budget: u64,
}

impl Effort {
    /// `back` is how many steps the walk may go.
    pub(super) fn for_game(game: &AnyGame, back: usize) -> Self {
        if game.can(Feature::Resample) {
            return Self {
                rounds: [(8, 12), (16, 4), (40, 4)],
                full_screenings: 8,
                most_actions: usize::MAX,
                gives_up_early: false,
                budget: u64::MAX,
            };
        }
        // A future of the real game is a process, and takes milliseconds.
        Self {
            rounds: [(4, 12), (12, 4), (32, 4)],
            full_screenings: 3,
            most_actions: 400,
            gives_up_early: true,
            budget: (back.max(100) as u64).saturating_mul(180),
        }
    }
}
