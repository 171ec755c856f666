//! The protocols that the server speaks beside quaff's own.

pub(crate) mod openenv;
pub(crate) mod spectator;
