//! Each rule's test is a small story on a drawn map. They sit inside the crate so that they can
//! check hidden facts too.

mod scene;

mod added_content;
mod base;
mod every_kind;
mod featured;
mod hidden;
mod measured;
