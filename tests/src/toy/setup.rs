//! Turns a scenario into the toy's first observation.

use quaff_catalog::{Appearance, BodySlot, ItemClass, Terrain};
use quaff_protocol::scenario::{ItemPhrase, Span};
use quaff_protocol::{Attitude, Item, Letter, Map, Monster, Observation, Pos, Scenario, Squares};

/// SplitMix64.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dice(pub(super) u64);

impl Dice {
    pub(super) fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let word = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^ word >> 31
    }

    pub(super) fn between(&mut self, least: u32, most: u32) -> i32 {
        (u64::from(least) + self.word() % u64::from(most - least + 1)) as i32
    }

    fn roll(&mut self, span: Span) -> i32 {
        self.between(span.least, span.most)
    }
}

/// The items that the hero carries, with their hidden facts.
pub(super) fn pack(scenario: &Scenario) -> Vec<(Letter, ItemPhrase)> {
    let stocks = scenario.hero.inventory.iter().flatten();
    Letter::all().zip(stocks.map(|stock| stock.item.options()[0])).collect()
}

pub(super) fn first_observation(scenario: &Scenario, dice: &mut Dice) -> Observation {
    let mut view = Observation::default();
    (view.turn, view.depth) = (1, scenario.level.depth);
    let (terrain, start) = level(scenario, dice);
    let (hero, setup) = (&mut view.hero, &scenario.hero);
    (hero.x, hero.y, hero.role, hero.level) =
        (start.x, start.y, setup.role, setup.level.least as u8);
    hero.max_hp = setup.max_hp.or(setup.hp).map_or(16, |span| dice.roll(span));
    hero.hp = setup.hp.map_or(hero.max_hp, |span| dice.roll(span).min(hero.max_hp));

    view.visible = room_around(start, &terrain);
    view.visible.iter().for_each(|pos| view.map.set(pos, terrain.at(pos)));
    let in_sight = |at: Option<Pos>| at.filter(|&pos| view.visible.contains(pos));
    let mut ids = 1..;
    for (slot, phrase) in pack(scenario) {
        let mut item = as_seen(ids.next().unwrap(), &phrase);
        item.slot = Some(slot);
        view.inventory.push(item);
    }
    for object in &scenario.objects {
        if let Some(Pos { x, y }) = in_sight(object.at) {
            let mut item = as_seen(ids.next().unwrap(), &object.item.options()[0]);
            (item.x, item.y) = (Some(x), Some(y));
            view.objects.push(item);
        }
    }
    for monster in &scenario.monsters {
        if let Some(pos) = in_sight(monster.at) {
            let (id, kind) = (ids.next().unwrap(), monster.kind.options()[0]);
            view.monsters.push(Monster::new(id, kind, pos, Attitude::Hostile));
        }
    }
    view
}

/// The drawn map, or else one room of a random size. The hero's square comes with it.
fn level(scenario: &Scenario, dice: &mut Dice) -> (Map, Pos) {
    let mut terrain = Map::filled(Terrain::Rock);
    if let Some(map) = &scenario.map {
        map.tiles().for_each(|(pos, tile)| terrain.set(pos, tile.terrain()));
        return (terrain, scenario.hero.at.or(map.hero()).unwrap_or(Pos::new(1, 1)));
    }
    let (width, height) = (dice.between(3, 70), dice.between(3, 18));
    for (x, y) in (1..=width).flat_map(|x| (1..=height).map(move |y| (x, y))) {
        terrain.set(Pos::new(x, y), Terrain::Floor);
    }
    (terrain, Pos::new(dice.between(1, width as u32), dice.between(1, height as u32)))
}

/// The squares that can be walked to, and those next to them.
fn room_around(start: Pos, terrain: &Map) -> Squares {
    let (mut room, mut frontier) = (Squares::from_iter([start]), vec![start]);
    while let Some(from) = frontier.pop() {
        for pos in from.neighbors().filter(|pos| pos.on_map()) {
            if !room.contains(pos) && terrain.at(pos).passable {
                frontier.push(pos);
            }
            room.insert(pos);
        }
    }
    room
}

fn as_seen(id: u32, phrase: &ItemPhrase) -> Item {
    let mut item = Item::new(id, phrase.kind.class, phrase.count);
    (item.wielded, item.worn) = (phrase.wielded, phrase.worn.then_some(BodySlot::Helm));
    if !phrase.unidentified {
        (item.kind, item.beatitude) = (Some(phrase.kind), Some(phrase.beatitude));
        item.enchantment = Some(phrase.enchantment);
    } else if item.class == ItemClass::Potion {
        item.appearance = Some(Appearance::Ruby);
    }
    item
}
