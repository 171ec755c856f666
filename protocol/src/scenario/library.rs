//! The built-in scenarios.

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../scenarios/", $name, ".toml")))),*]
    };
}

/// The name and the TOML text of each built-in scenario.
pub const BUILT_IN: &[(&str, &str)] =
    &built_in!["dungeon", "emergency-healing", "paralysis-ambush"];
