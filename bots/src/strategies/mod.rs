//! The parts from which the sample bots are made. Each has one concern.

mod eat;
mod explore;
mod fight;
mod gear;
mod heal;
mod paralyze;
mod rest;
mod secrets;

pub use eat::Eat;
pub use explore::{Descend, Explore};
pub use fight::Fight;
pub use gear::{Collect, Dress, Rearm};
pub use heal::{EmergencyHealing, TastePotions};
pub use paralyze::Paralyze;
pub use rest::Rest;
pub use secrets::FindSecrets;
