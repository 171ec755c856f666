//! Estimates, and 95% intervals for them.

mod estimate;
mod histogram;
mod mean;
mod moments;
mod sample;
mod sequential;
mod share;

pub use estimate::Estimate;
pub(crate) use estimate::upper_bound;
pub(crate) use histogram::Histogram;
pub(crate) use mean::{highest_mean, lowest_mean};
pub(crate) use moments::Moments;
pub(crate) use sample::Sample;
pub(crate) use sequential::{Differences, ERROR_RATE};
pub(crate) use share::share_interval;
