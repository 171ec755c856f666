//! The page's HTTP routes.

pub(crate) mod files;
pub(crate) mod live;
mod replies;
