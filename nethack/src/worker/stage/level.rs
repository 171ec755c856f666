//! Draws a scenario's level, and puts its traps, monsters and objects there.

use quaff_catalog::{Beatitude, Flag, ItemKind, Terrain};
use quaff_protocol::scenario::{Area, ItemPhrase, MonsterSetup, ScenarioError, Tile};
use quaff_protocol::{Attitude, Dir, Pos, Scenario, Squares};

use super::dice::Dice;
use crate::nle::{edit, hero, level};

pub(super) fn lay_out(scenario: &Scenario) {
    if scenario.level.depth > 1 {
        edit::level::go_to(scenario.level.depth);
    }
    let Some(map) = &scenario.map else { return };
    edit::level::clear();
    for (pos, tile) in map.tiles().filter(|&(pos, _)| level::has_square(pos)) {
        let is_wall = |dir| map.terrain_at(pos.step(dir)) == Terrain::HorizontalWall;
        edit::level::draw(pos, tile, scenario.level.lit, is_wall(Dir::W) || is_wall(Dir::E));
        if tile == Tile::Plain(Terrain::Boulder) {
            let boulder = ItemPhrase::new(ItemKind::Boulder, 1, Beatitude::Uncursed);
            edit::objects::put_on_floor(&boulder, pos);
        }
    }
    scenario.hero_square().inspect(|&pos| edit::hero::place(pos));
}

/// Chooses squares. Those that the scenario names are kept free for what it names them for.
struct Placer<'a> {
    dice: &'a mut Dice,
    land: Vec<(Pos, Terrain)>,
    taken: Squares,
}

impl Placer<'_> {
    fn choose(
        &mut self,
        field: String,
        (at, within): (Option<Pos>, Option<Area>),
        suits: impl Fn(Pos, Terrain) -> bool,
    ) -> Result<Pos, ScenarioError> {
        let fits = |&&(pos, terrain): &&_| {
            within.is_none_or(|area| area.contains(pos))
                && !self.taken.contains(pos)
                && suits(pos, terrain)
        };
        let free = Vec::from_iter(self.land.iter().filter(fits).map(|(pos, _)| *pos));
        let chosen = at.or_else(|| self.dice.among(&free));
        chosen.ok_or_else(|| ScenarioError::new(field, "there is no free square left for it"))
    }
}

pub(super) fn populate(scenario: &Scenario, dice: &mut Dice) -> Result<(), ScenarioError> {
    let squares = Squares::ALL.iter().filter(|&pos| level::has_square(pos));
    let land = squares.map(|pos| (pos, level::bare_look(pos))).filter(|&(pos, terrain)| {
        terrain.is_land() && level::true_terrain(pos) != Terrain::Boulder
    });
    let mut placer = Placer { dice, land: land.collect(), taken: Squares::EMPTY };

    placer.taken = scenario.traps.iter().filter_map(|trap| trap.at).collect();
    level::traps()
        .map(|trap| trap.pos())
        .chain([hero::pos()])
        .for_each(|it| placer.taken.insert(it));
    for (index, trap) in scenario.traps.iter().enumerate() {
        let is_placed = placer.dice.happens(trap.chance);
        let Some(kind) = placer.dice.among(trap.kind.options()).filter(|_| is_placed) else {
            continue;
        };
        let is_plain = |_, terrain| matches!(terrain, Terrain::Floor | Terrain::Corridor);
        let pos = placer.choose(format!("traps[{index}]"), (trap.at, trap.within), is_plain)?;
        placer.taken.insert(pos);
        edit::level::add_trap(pos, kind, trap.known);
    }

    scenario.monsters.iter().flat_map(|monster| monster.at).for_each(|it| placer.taken.insert(it));
    for (index, monster) in scenario.monsters.iter().enumerate() {
        let count = placer.dice.happens(monster.chance).then(|| placer.dice.roll(monster.count));
        for _ in 0..count.unwrap_or(0) {
            add_monster(monster, format!("monsters[{index}]"), &mut placer)?;
        }
    }

    placer.taken = Squares::EMPTY;
    for (index, object) in scenario.objects.iter().enumerate() {
        let is_placed = placer.dice.happens(object.chance);
        let phrase = placer.dice.item(&object.item, object.count).filter(|_| is_placed);
        let Some(phrase) = phrase else { continue };
        let pos =
            placer.choose(format!("objects[{index}]"), (object.at, object.within), |_, _| true)?;
        edit::objects::put_on_floor(&phrase, pos);
    }
    Ok(())
}

fn add_monster(
    setup: &MonsterSetup,
    field: String,
    placer: &mut Placer<'_>,
) -> Result<(), ScenarioError> {
    let is_empty = |pos, _| level::occupant(pos).is_none();
    let pos = placer.choose(field.clone(), (setup.at, setup.within), is_empty)?;
    let dice = &mut *placer.dice;
    let monster = dice.among(setup.kind.options()).and_then(|kind| {
        let usual = if kind.has(Flag::Peaceful) { Attitude::Peaceful } else { Attitude::Hostile };
        edit::monsters::add(kind, pos, setup.attitude.unwrap_or(usual), setup.random_gear)
    });
    let refused = || ScenarioError::new(field, format_args!("NetHack will not make it at {pos}"));
    let monster = monster.ok_or_else(refused)?;
    let mut usual_hp = monster.max_hp();
    if let Some(level) = setup.level.map(|span| dice.roll(span)) {
        monster.set_level(level as u8);
        let die = quaff_protocol::scenario::Span { least: 1, most: if level == 0 { 4 } else { 8 } };
        usual_hp = (0..level.max(1)).map(|_| dice.roll(die) as i32).sum();
    }
    let (hp, max_hp) = dice.health(setup.hp, setup.max_hp, usual_hp);
    monster.set_health(hp, max_hp);
    if setup.attitude == Some(Attitude::Tame) {
        monster.set_tameness(setup.tameness.unwrap_or(10));
    }
    dice.stock(&setup.inventory).iter().for_each(|phrase| monster.give(phrase));
    setup.conditions.iter().for_each(|(condition, turns)| monster.afflict(condition, turns as u8));
    Ok(())
}
