//! Groups a run's deaths by their circumstances.
//!
//! A row holds the names of its groups. So a merged or continued run needs no recording to give the
//! same report, and any tool that reads rows can pick out a group.

mod circumstance;
mod count;
mod groups;

pub(super) use circumstance::{CIRCUMSTANCES, circumstances_of};
pub(super) use count::DeathCount;
pub(super) use groups::Listing;
pub use groups::{DeathGroup, Deaths};
