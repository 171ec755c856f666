//! The traps of the full game, and the ills that linger.

mod afflictions;
mod disarming;
mod hero_traps;
mod monster_traps;
mod rolling;
