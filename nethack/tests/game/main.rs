//! Plays staged games in the real NetHack. Without NLE these are left out, unless `CI` is set.

#![cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]

/// Begins each test.
macro_rules! needs_nle {
    () => {
        if let Err(error) = quaff_nethack::check_available() {
            assert!(std::env::var_os("CI").is_none(), "{error}");
            return eprintln!("LEFT OUT: {error}");
        }
    };
}

mod actions;
mod featured;
mod history;
mod scenarios;
mod table;
mod twins;
