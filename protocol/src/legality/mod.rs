//! Which actions the real NetHack and the ruleset `faithful` accept. Only the observation is
//! consulted, so a refusal neither leaks nor changes anything.
//!
//! What passes may still be turned down by the game. That is a step with an `action_failed` event.

mod actions;
mod items;
mod list;
mod requirements;
mod route;

pub use actions::check;
pub use items::{container, corpse_to_tin, place_for, underfoot, ware};
pub use list::{for_each, list};
pub use route::route;
