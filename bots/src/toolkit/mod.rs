//! Ways to find paths, to size up monsters and to keep count, from observations alone.

mod chart;
pub(crate) mod danger;
pub(crate) mod dead_ends;
mod flood;
pub(crate) mod impressions;
mod lore;
mod memory;
mod navigator;
pub(crate) mod pack;
mod setbacks;
pub(crate) mod threat;
pub(crate) mod throwing;
pub(crate) mod timers;

pub use chart::Chart;
pub use flood::Route;
pub use lore::Lore;
pub use memory::Memory;
pub use navigator::Navigator;
pub use threat::{Threat, cost_of_fight, foes, hostiles, is_best_left_alone};
pub use throwing::{throw_line, throw_range, throw_weapon};
pub use timers::{Faith, Flight, Illness};
