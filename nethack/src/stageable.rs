//! Refuses the parts of a scenario that the real game cannot be made to play.

use quaff_catalog::{Content, Gender, MonsterKind, Named, Role, Terrain, TrapKind};
use quaff_protocol::scenario::{LevelKind, ScenarioError};
use quaff_protocol::{Rules, Scenario};

use crate::nle::edit::hero::can_give;
use crate::nle::level::COLUMNS;

fn refuse(field: impl Into<String>, what: impl std::fmt::Display) -> Result<(), ScenarioError> {
    Err(ScenarioError::new(field, format_args!("the real NetHack cannot stage {what}")))
}

/// Looks for the mistakes of any scenario, and for what cannot be staged. The error names the field.
pub fn check_scenario(scenario: &Scenario) -> Result<(), ScenarioError> {
    scenario.check_against(&Content::NETHACK)?;
    let (hero, level) = (&scenario.hero, &scenario.level);
    if !matches!(scenario.rules, Rules::Wiki | Rules::NetHack367 | Rules::Faithful) {
        return refuse("rules", format_args!("the rules {}, as it is 3.6.7", scenario.rules));
    }
    if level.kind != LevelKind::Ordinary {
        return refuse("level.kind", format_args!("a level of the kind {}", level.kind));
    }
    for (pos, tile) in scenario.map.iter().flat_map(|map| map.tiles()) {
        match tile.terrain() {
            Terrain::Rock => {}
            Terrain::Bridge => return refuse("map", format_args!("the bridge at {pos}")),
            odd if !Content::SMALL_GAME.has(odd) => {
                return refuse("map", format_args!("the {} at {pos}", odd.id().replace('_', " ")));
            }
            _ if pos.x >= COLUMNS => {
                return refuse("map", format_args!("{pos}, as it has only {COLUMNS} columns"));
            }
            _ => {}
        }
    }
    let outside = |at: Option<quaff_protocol::Pos>| at.is_some_and(|pos| pos.x >= COLUMNS);
    if outside(hero.at) {
        return refuse("hero.at", format_args!("a hero beyond its {COLUMNS} columns"));
    }
    if hero.role == Role::Valkyrie && hero.gender == Some(Gender::Male) {
        return refuse("hero.gender", "a male Valkyrie");
    }
    if let Some(lent) = hero.traits.iter().find(|&&it| !can_give(it)) {
        return refuse("hero.traits", format_args!("{lent} without the item that gives it"));
    }
    if hero.form == Some(MonsterKind::LongWormTail) {
        return refuse("hero.form", "a tail without its worm");
    }
    for (index, monster) in scenario.monsters.iter().enumerate() {
        if monster.kind.options().contains(&MonsterKind::LongWormTail) {
            return refuse(format!("monsters[{index}].kind"), "a tail without its worm");
        }
        if monster.race.is_some() {
            return refuse(format!("monsters[{index}].race"), "a monster with a race of its own");
        }
        if outside(monster.at) {
            return refuse(
                format!("monsters[{index}].at"),
                format_args!("beyond {COLUMNS} columns"),
            );
        }
    }
    for (index, trap) in scenario.traps.iter().enumerate() {
        let is_bound =
            |it: &&TrapKind| matches!(it, TrapKind::MagicPortal | TrapKind::VibratingSquare);
        if let Some(kind) = trap.kind.options().iter().find(is_bound) {
            return refuse(format!("traps[{index}].kind"), format_args!("a {}", kind.name));
        }
    }
    Ok(())
}
