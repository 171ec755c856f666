//! Tests of `protocol/`. That crate is optimized even for tests, so there they would take
//! minutes to compile.

mod catalog_requests;
mod characters;
mod commands;
mod events;
mod expectations;
mod item_phrases;
mod kinds;
mod later_release;
mod scenario_files;
