//! What the built-in scenario `dungeon` is in the real NetHack.

use std::sync::LazyLock;

use quaff_protocol::Scenario;

/// A scenario's description on an engine. That of `dungeon` tells of quaff's own game.
pub fn description_on<'a>(engine: &str, scenario: &'a Scenario) -> &'a str {
    static OF_DUNGEON: LazyLock<Option<String>> =
        LazyLock::new(|| Some(Scenario::built_in("dungeon").ok()?.description));
    if engine == "nethack" && OF_DUNGEON.as_ref() == Some(&scenario.description) {
        return "The whole game. Ascend with the Amulet.";
    }
    &scenario.description
}
