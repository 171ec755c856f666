//! NetHack 3.6.7 itself, behind quaff's protocol.
//!
//! The game is the library in the user's own copy of the NetHack Learning Environment (NLE). That
//! library keeps one game in global variables, so each [`Game`] is played in a process of its own.
//!
//! Programs use this through `quaff-session`, as the engine `nethack`. Nothing here is a stable
//! interface. On other systems than Linux on x86-64, the crate is empty.

#![cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]
#![warn(missing_docs)]

mod changes;
mod channel;
mod character;
mod host;
mod legality;
mod nle;
mod requests;
mod stageable;
mod worker;

pub use host::game::{Game, StepError};
pub use host::install::use_python;
pub use host::snapshot::{REVISION, is_snapshot, unpacked_length};
pub use host::workers::{check_available, most_games};
pub use stageable::check_scenario;
