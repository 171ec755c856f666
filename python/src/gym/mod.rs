//! The Gymnasium environments.

mod actions;
mod arrays;
mod episode;
mod events;
mod numbering;
mod picture;
mod single;
mod to_numpy;
mod vector;

pub(crate) use arrays::layout;
pub(crate) use single::Environment;
pub(crate) use vector::VectorEnvironment;
