//! The Gymnasium environments.

mod actions;
mod arrays;
mod columns;
mod episode;
mod events;
mod numbering;
mod picture;
mod pool;
mod single;
mod to_numpy;
mod vector;

pub(crate) use columns::layout;
pub(crate) use single::Environment;
pub(crate) use vector::VectorEnvironment;
