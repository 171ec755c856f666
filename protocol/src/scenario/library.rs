//! The built-in scenarios.

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../scenarios/", $name, ".toml")))),*]
    };
}

/// The name and the TOML text of each built-in scenario.
pub const BUILT_IN: &[(&str, &str)] = &built_in![
    "dungeon",
    "emergency-healing",
    "milky-healing",
    "pestilence",
    "paralysis-ambush",
    "paralysis-thrower",
    "paralyze-the-boss",
    "lava-crossing",
    "plane-of-air",
    "forced-levitation",
    "nurse-dance",
    "nurse-tins",
    "scalpel-nurse",
    "alchemy-lab",
    "price-id",
    "grunds-stronghold"
];
