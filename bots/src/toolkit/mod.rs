//! Ways to find paths and to size up monsters, from an observation alone.

mod navigator;
mod threat;

pub use navigator::Navigator;
pub use threat::{Threat, hostiles, is_best_left_alone, throw_line};
