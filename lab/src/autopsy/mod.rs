//! Finds the decisions that lost a game, and the rules of a bot that lost a run's games.
//!
//! Start at `examine.rs` for one game, and at `run/` for all the losses of an evaluation.

mod death;
mod decision;
mod effort;
mod examine;
mod export;
mod finding;
mod futures;
mod judgement;
mod lost_since;
mod mistake;
mod notes;
mod repeats;
mod replay;
mod rivals;
mod run;
mod search;
mod settings;
mod slow_harm;
mod trial;
#[cfg(test)]
mod verdict_tests;

pub use finding::{Diagnosis, Finding};
pub use judgement::Judgement;
pub use mistake::Mistake;
pub use notes::NoteGrouping;
pub use run::{Blame, NoteCost, RunAutopsy};
pub use settings::Autopsy;
pub use trial::Choice;
