//! Estimates, and 95% intervals for them.

mod estimate;
mod mean;
mod moments;
mod sequential;
mod share;

pub use estimate::Estimate;
pub(crate) use estimate::upper_bound;
pub(crate) use moments::Moments;
pub(crate) use sequential::{Differences, ERROR_RATE};
pub(crate) use share::share_interval;
