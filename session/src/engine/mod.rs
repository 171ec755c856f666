//! What an engine is, and how one is chosen.

pub(crate) mod any_game;
pub(crate) mod interface;
#[cfg_attr(
    not(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu")),
    path = "no_nethack.rs"
)]
pub(crate) mod nethack;
pub(crate) mod offered;
mod own;
mod scenario_pool;
pub(crate) mod whole_game;
