//! Sets the stage that a scenario describes.

use quaff_catalog::{
    BodySlot, Flag, ItemClass, ItemKind, MonsterKind, Quality, ShopKind, Terrain, TrapKind,
};
use quaff_protocol::scenario::{
    Area, DrawnMap, ItemPhrase, LevelKind, LevelSetup, MonsterSetup, OneOf, ScenarioError, Span,
    Stock, Tile,
};
use quaff_protocol::{Attitude, Dir, HEIGHT, MonsterCondition, Pos, Scenario, Squares, WIDTH};

use super::{Census, Spawner, is_bare_floor, shops};
use crate::level_id::LevelId;
use crate::plan::Plan;
use crate::rng::{Purpose, Stream};
use crate::ruleset::Ruleset;
use crate::state::{Ground, Hero, Item, Level, MonsterIndex, Pool, Secret, Trap};

const TAMENESS: u8 = 10;

/// Makes the level on which the game begins, and puts the hero on it.
pub(crate) fn first_level(
    scenario: &Scenario,
    rules: &Ruleset,
    plan: Option<Plan>,
    seed: u64,
    hero: &mut Hero,
    census: &mut Census,
) -> Result<Level, ScenarioError> {
    let id = LevelId::first_of(scenario);
    let mut level = match &scenario.map {
        Some(map) => Level::new(id, drawn_ground(map, &scenario.level)),
        None => super::level(rules, plan, seed, id, hero, census),
    };
    level.kind = scenario.level.kind;
    hero.pos = scenario.hero_square().or(level.ground.stairs_up()).unwrap_or_default();
    let is_bare =
        scenario.monsters.is_empty() && scenario.objects.is_empty() && scenario.traps.is_empty();
    let has_pet = rules.monsters.is_full() && scenario.map.is_none();
    if !is_bare || has_pet || level.kind == LevelKind::Shop || scenario.hero.steed.is_some() {
        let rng = &mut Stream::new(seed, Purpose::Placements);
        let mut spawner = Spawner { rules, level: &mut level, census, hero, rng };
        if has_pet {
            spawner.make_way_for_hero();
        }
        spawner.place_traps(scenario)?;
        spawner.place_monsters(scenario)?;
        spawner.place_objects(scenario)?;
        spawner.set_up_shop(&scenario.level)?;
        if has_pet {
            spawner.add_starting_pet();
        }
        let steed = scenario.hero.steed.map(|kind| spawner.saddle_up(kind));
        hero.steed = steed.map(|who| level.take_steed(who));
    }
    Ok(level)
}

pub(crate) fn drawn_ground(map: &DrawnMap, setup: &LevelSetup) -> Ground {
    let mut ground = Ground::solid();
    for (pos, tile) in map.tiles() {
        // A secret door must look like the wall that it is in.
        let in_row = tile == Tile::SecretDoor
            && [Dir::W, Dir::E]
                .map(|dir| map.terrain_at(pos.step(dir)))
                .contains(&Terrain::HorizontalWall);
        let terrain = match tile.terrain() {
            _ if in_row => Terrain::HorizontalWall,
            Terrain::Floor if setup.kind.is_plane() => Terrain::Air,
            terrain => terrain,
        };
        ground.set(pos, terrain);
        let secret = match tile {
            Tile::LockedDoor => Secret::Locked,
            Tile::SecretDoor => Secret::Door,
            Tile::SecretCorridor => Secret::Corridor,
            Tile::Plain(_) | Tile::Hero => continue,
        };
        ground.secrets.push((pos, secret));
    }
    if setup.lit {
        ground.lit = Squares::ALL;
    }
    ground
}

pub(crate) fn roll_item(
    choices: &OneOf<ItemPhrase>,
    count: Option<Span>,
    rng: &mut Stream,
) -> (ItemPhrase, Item) {
    let mut phrase = rng.pick_from(choices.options());
    phrase.count = count.map_or(phrase.count, |count| rng.within(count) as u32);
    (phrase, Item::from_phrase(phrase, 1))
}

/// The items of an inventory that the dice let through, worn and wielded as stated.
pub(super) fn roll_stock(stock: &[Stock], rng: &mut Stream) -> Vec<Item> {
    let mut hands = [BodySlot::LeftRing, BodySlot::RightRing].into_iter();
    let roll = |entry: &Stock| {
        let (phrase, mut item) =
            rng.happens(entry.chance).then(|| roll_item(&entry.item, entry.count, rng))?;
        item.wielded = phrase.wielded;
        if phrase.worn {
            item.worn = item.kind.body_slot().or_else(|| hands.next());
        }
        Some(item)
    };
    stock.iter().filter_map(roll).collect()
}

/// Without `max_hp` the rolled maximum stands, unless `hp` is above it.
pub(super) fn override_hp(
    pool: &mut Pool,
    hp: Option<Span>,
    max_hp: Option<Span>,
    rng: &mut Stream,
) {
    if let Some(max_hp) = max_hp {
        *pool = Pool::full(rng.within(max_hp));
    }
    if let Some(hp) = hp {
        pool.now = rng.within(hp);
        pool.max = pool.max.max(pool.now);
    }
}

impl Spawner<'_> {
    /// The square stated, or a random one of `free` within the area.
    fn choose_square(
        &mut self,
        (list, index): (&str, usize),
        at: Option<Pos>,
        within: Option<Area>,
        free: &Squares,
    ) -> Result<Pos, ScenarioError> {
        let mut allowed = within.map_or(Squares::ALL, Area::squares);
        allowed &= free;
        at.or_else(|| self.rng.pick_square(&allowed)).ok_or_else(|| {
            ScenarioError::new(format!("{list}[{index}]"), "no free square is left for it")
        })
    }

    fn place_traps(&mut self, scenario: &Scenario) -> Result<(), ScenarioError> {
        for (index, setup) in scenario.traps.iter().enumerate() {
            if self.rng.happens(setup.chance) {
                let vacant = self.level.vacant(self.hero.pos);
                let mut free: Squares =
                    vacant.iter().filter(|&pos| is_bare_floor(self.level, pos)).collect();
                scenario.traps.iter().filter_map(|trap| trap.at).for_each(|pos| free.remove(pos));
                let pos = self.choose_square(("traps", index), setup.at, setup.within, &free)?;
                let kind = self.rng.pick_from(setup.kind.options());
                self.level.traps.push(Trap {
                    kind,
                    pos,
                    exposed: setup.known || kind == TrapKind::Hole,
                });
                self.load_trap(kind, pos);
            }
        }
        Ok(())
    }

    fn place_monsters(&mut self, scenario: &Scenario) -> Result<(), ScenarioError> {
        let reserved: Squares = scenario.monsters.iter().filter_map(|setup| setup.at).collect();
        for (index, setup) in scenario.monsters.iter().enumerate() {
            let count =
                if self.rng.happens(setup.chance) { self.rng.within(setup.count) } else { 0 };
            for _ in 0..count {
                let mut free = self.level.vacant(self.hero.pos);
                free -= &reserved;
                let pos = self.choose_square(("monsters", index), setup.at, setup.within, &free)?;
                let kind = self.rng.pick_from(setup.kind.options());
                self.place_monster(setup, kind, pos);
            }
        }
        Ok(())
    }

    pub(crate) fn place_monster(
        &mut self,
        setup: &MonsterSetup,
        kind: MonsterKind,
        pos: Pos,
    ) -> MonsterIndex {
        let level = setup.level.map(|span| self.rng.within(span) as u8);
        let who = self.create(kind, pos, level);
        let monster = &mut self.level.monsters[who];
        override_hp(&mut monster.hp, setup.hp, setup.max_hp, self.rng);
        let natural = if kind.has(Flag::Peaceful) { Attitude::Peaceful } else { Attitude::Hostile };
        monster.attitude = setup.attitude.unwrap_or(natural);
        if monster.attitude == Attitude::Tame {
            monster.tame(setup.tameness.unwrap_or(TAMENESS));
        }
        if self.rules.monsters.is_full() {
            monster.mind.race = setup.race;
            monster.mind.was_born_peaceful = monster.attitude == Attitude::Peaceful;
            self.take_natural_shape(who);
        }
        let monster = &mut self.level.monsters[who];
        for (condition, turns) in setup.conditions.iter() {
            monster.afflict(condition, turns as i32);
        }
        roll_stock(&setup.inventory, self.rng)
            .into_iter()
            .for_each(|item| self.level.give(who, item));
        if self.level.monsters[who].is(MonsterCondition::Saddled) {
            self.give_saddle(who);
        }
        if setup.random_gear {
            self.equip(who);
        }
        who
    }

    pub(crate) fn give_saddle(&mut self, who: MonsterIndex) {
        let worn = Some(BodySlot::Saddle);
        if self.level.belongings(who).all(|(_, item)| item.worn != worn) {
            self.level.give(who, Item { worn, ..Item::new(ItemKind::Saddle, 1) });
        }
    }

    pub(crate) fn saddle_up(&mut self, kind: MonsterKind) -> MonsterIndex {
        let who = self.create(kind, self.hero.pos, None);
        self.level.monsters[who].tame(TAMENESS);
        self.give_saddle(who);
        who
    }

    fn set_up_shop(&mut self, setup: &LevelSetup) -> Result<(), ScenarioError> {
        if setup.kind != LevelKind::Shop {
            return Ok(());
        }
        let (kind, mut free) =
            (setup.shop.unwrap_or(ShopKind::General), self.level.vacant(self.hero.pos));
        let everywhere = Area([Pos::new(0, 0), Pos::new(WIDTH - 1, HEIGHT - 1)]);
        for (pos, ware) in &mut self.level.objects {
            free.remove(*pos);
            if ware.kind.class != ItemClass::Gold && !ware.kind.has(Quality::Unique) {
                ware.put_up_for_sale(self.rng);
            }
        }
        let is_clear =
            |pos: &Pos| self.level.at(*pos) == Terrain::Floor && self.level.trap_at(*pos).is_none();
        let post =
            free.iter().filter(is_clear).last().or(self.level.vacant(self.hero.pos).iter().last());
        post.into_iter().for_each(|pos| free.remove(pos));
        let count = setup.stock.map_or(0, |span| self.rng.within(span));
        shops::stock(self.rules.content, self.level, kind, free, count, self.rng);
        self.open_shop(kind, everywhere, post).ok_or_else(|| {
            ScenarioError::new("level.kind", "no free square is left for the shopkeeper")
        })
    }

    fn place_objects(&mut self, scenario: &Scenario) -> Result<(), ScenarioError> {
        let land = self.level.ground.land();
        for (index, setup) in scenario.objects.iter().enumerate() {
            if self.rng.happens(setup.chance) {
                let pos = self.choose_square(("objects", index), setup.at, setup.within, &land)?;
                let (_, item) = roll_item(&setup.item, setup.count, self.rng);
                self.level.put_object(pos, item);
            }
        }
        Ok(())
    }
}
