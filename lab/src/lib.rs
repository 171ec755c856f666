//! Evaluation, comparison, tests and autopsies of quaff bots.
