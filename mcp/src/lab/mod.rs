//! The tools that judge a bot. Each runs a command of the lab, and sums its report up.

pub(crate) mod autopsy;
mod checks;
mod child;
pub(crate) mod compare;
pub(crate) mod evaluate;
mod job;
pub(crate) mod run_tests;
pub(crate) mod runner;
pub(crate) mod show_step;
