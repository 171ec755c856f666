//! Estimates, and 95% intervals for them.

mod estimate;
mod histogram;
mod holm;
mod mean;
mod moments;
mod sample;
pub(crate) mod sequential;
mod share;

pub use estimate::Estimate;
pub(crate) use histogram::Histogram;
pub(crate) use holm::{Corrected, holm};
pub(crate) use mean::{chance_of_at_most, highest_mean, lowest_mean};
pub(crate) use sample::Sample;
pub(crate) use sequential::ERROR_RATE;
pub(crate) use share::share_interval;
