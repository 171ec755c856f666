//! Fights in the full game: what is done to the hero, by the hero, and between monsters.

mod assault;
mod deaths;
mod duels;
mod engulfing;
mod erosion;
mod hero_blows;
mod passives;
mod tempers;
mod theft;

pub(super) use erosion::Decay;
