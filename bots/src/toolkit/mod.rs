//! Ways to find paths and to size up monsters, from an observation alone.

mod navigator;
mod threat;
mod throwing;

pub use navigator::Navigator;
pub use threat::{Threat, hostiles, is_best_left_alone};
pub use throwing::{throw_line, throw_range, throw_weapon};
