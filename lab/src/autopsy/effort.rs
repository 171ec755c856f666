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
    /// The walk back ends once it has played this many futures.
    pub(super) budget: u64,
    /// How many steps are measured again.
    pub(super) shortlist: usize,
    /// A small risk shows only in many futures. It gets up to this many times the usual number.
    pub(super) for_small_risks: u64,
    /// How many turns may be played, in all, in futures that reach beyond the horizon.
    pub(super) far_turns: u64,
}

impl Effort {
    /// `back` is how many steps the walk may go.
    pub(super) fn for_game(game: &AnyGame, back: usize) -> Self {
        let for_each_step = |futures: u64| (back.max(100) as u64).saturating_mul(futures);
        if game.can(Feature::Resample) {
            return Self {
                rounds: [(8, 10), (16, 4), (40, 4)],
                full_screenings: 6,
                most_actions: usize::MAX,
                budget: for_each_step(120),
                shortlist: 6,
                for_small_risks: 5,
                far_turns: 600_000,
            };
        }
        // A future of the real game is a process, and takes milliseconds.
        Self {
            rounds: [(4, 10), (12, 4), (32, 4)],
            full_screenings: 3,
            most_actions: 120,
            budget: for_each_step(70),
            shortlist: 5,
            for_small_risks: 2,
            far_turns: 120_000,
        }
    }
}
