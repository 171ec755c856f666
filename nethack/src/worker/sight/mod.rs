//! What the hero knows: all that a player at the terminal could learn without spending a turn.
//!
//! It starts from what the game has drawn. The truth is asked only for what a free command would
//! add, such as looking at a square or listing the pack.

mod floor;
mod ids;
mod items;
mod monsters;

use std::collections::BTreeMap;

use quaff_catalog::{Named, Set, Terrain, Trait};
use quaff_protocol::scenario::HeroSetup;
use quaff_protocol::{Condition, Inscription, Item, Map, Observation, Pos, Squares, Trap};

use self::floor::Floor;
use self::ids::Ids;
pub(super) use self::items::describe;
pub(super) use self::monsters::Monsters;
use crate::nle::glyph::Glyph;
use crate::nle::level::{self, LevelId};
use crate::nle::{hero, object, spells, windows};

pub(super) struct Sight {
    pub(super) view: Observation,
    pub(super) monsters: Monsters,
    level: Option<LevelId>,
    floor: Floor,
    /// The memory of the levels that the hero has left.
    other_levels: BTreeMap<LevelId, (Map, Vec<Trap>, Floor)>,
    item_ids: Ids,
    /// All that the game had in sight at the last look.
    last_in_sight: Squares,
    /// The ids of the tins that the hero has made, which the game does not name as such.
    pub(super) homemade: Vec<u32>,
    /// What the chances of spells were last worked out for.
    casting: Vec<i32>,
    /// Those that the scenario names, which the hero knows of.
    given_traits: Set<Trait>,
}

impl Sight {
    pub(super) fn new(hero: &HeroSetup) -> Self {
        let mut view = Observation::default();
        (view.hero.role, view.hero.race) = (hero.role, hero.race);
        Self {
            view,
            monsters: Monsters::default(),
            level: None,
            floor: Floor::default(),
            other_levels: BTreeMap::new(),
            item_ids: Ids::default(),
            last_in_sight: Squares::EMPTY,
            homemade: Vec::new(),
            casting: Vec::new(),
            given_traits: hero.traits.iter().copied().collect(),
        }
    }

    /// The game's id of an item on the floor.
    pub(super) fn key_of(&self, id: u32) -> Option<u32> {
        self.floor.key_of(id)
    }

    pub(super) fn item_id(&self, key: u32) -> u32 {
        self.item_ids.known(key)
    }

    pub(super) fn monster_id(&self, key: u32) -> u32 {
        self.monsters.ids.known(key)
    }

    /// Takes in all but the lists of items. Returns whether the hero has come to another level.
    pub(super) fn look(&mut self) -> bool {
        let is_first = self.level.is_none();
        let has_arrived = self.follow_to_level();
        self.read_hero();
        if is_first {
            // So that what the hero carries has the first ids.
            self.list_pack();
        }
        let hero = self.view.hero;
        let mut changed = windows::take_redrawn();
        // Inside a monster or under water, the game draws none of what the hero remembers.
        if hero.is(Condition::Engulfed) || hero::is_underwater() {
            (self.view.visible, self.last_in_sight) = (Squares::EMPTY, Squares::EMPTY);
            self.monsters.note_redrawn(&changed);
            self.monsters.perceive(&mut self.view);
            return has_arrived;
        }
        let in_sight = level::in_sight();
        let near = Squares::from_iter([hero.pos()]).grown();
        self.monsters.note_redrawn(&changed);
        let mut newly_seen = in_sight.clone();
        newly_seen -= &self.last_in_sight;
        changed |= &newly_seen;
        changed |= &near;
        self.last_in_sight = in_sight;
        changed.iter().filter(|&pos| level::has_square(pos)).for_each(|pos| self.see_square(pos));

        // That a blank square is in sight would give away that it is rock, and not dark floor.
        self.view.visible.clone_from(&self.last_in_sight);
        for pos in
            self.last_in_sight.iter().filter(|&it| self.view.map.at(it) == Terrain::Unexplored)
        {
            self.view.visible.remove(pos);
        }
        self.monsters.perceive(&mut self.view);
        has_arrived
    }

    fn follow_to_level(&mut self) -> bool {
        let (view, now) = (&mut self.view, level::id());
        let Some(left) = self.level.replace(now).filter(|&before| before != now) else {
            view.branch.get_or_insert_with(level::branch);
            return false;
        };
        let (map, traps, floor) = self.other_levels.remove(&now).unwrap_or_default();
        let memory = (
            std::mem::replace(&mut view.map, map),
            std::mem::replace(&mut view.traps, traps),
            std::mem::replace(&mut self.floor, floor),
        );
        self.other_levels.insert(left, memory);
        (view.branch, self.last_in_sight) = (Some(level::branch()), Squares::EMPTY);
        true
    }

    fn read_hero(&mut self) {
        let view = &mut self.view;
        (view.turn, view.depth, view.score) = (hero::turn(), level::depth(), hero::score());
        let hero = &mut view.hero;
        hero::read_status(hero);
        let was_invisible = hero.is(Condition::Invisible);
        hero.conditions = hero::bodily_conditions() | windows::status_conditions().collect();
        let is_blind = hero.is(Condition::Blind);
        if is_blind {
            hero.conditions.remove(Condition::Invisible);
            hero.conditions.insert_if(Condition::Invisible, was_invisible);
        }
        let written = level::has_square(hero.pos()).then(|| level::engraving(hero.pos())).flatten();
        let legible = written.filter(|(_, is_cut)| !is_blind || (*is_cut && hero.reaches_floor));
        hero.engraving = legible.and_then(|(text, _)| {
            text.trim().chars().take(Inscription::LONGEST).collect::<String>().parse().ok()
        });
    }

    fn see_square(&mut self, pos: Pos) {
        let (hero, glyph) = (self.view.hero, windows::glyph(pos));
        let (is_here, is_in_sight) = (pos == hero.pos(), self.last_in_sight.contains(pos));
        let is_near = is_in_sight && pos.distance(hero.pos()) <= 1;
        let is_deluded = hero.is(Condition::Hallucinating);
        let remembered = self.view.map.at(pos);
        let terrain = match glyph {
            Glyph::Terrain(terrain) if !is_here => terrain,
            Glyph::Blank if is_near && !is_here => Terrain::Rock,
            // Something is drawn over it. A free command shows the map without such things.
            _ if is_here || (is_in_sight && glyph != Glyph::Blank) => level::bare_look(pos),
            Glyph::Object(_) | Glyph::Trap(_) if !remembered.passable && level::was_seen(pos) => {
                level::bare_look(pos)
            }
            _ => remembered,
        };
        self.view.map.set(pos, terrain);

        let known_trap = self.view.trap_at(pos).map(|trap| trap.kind);
        let trap = match glyph {
            Glyph::Trap(kind) if is_deluded => known_trap.or(Some(kind)),
            Glyph::Trap(kind) => Some(kind),
            Glyph::Terrain(terrain) if terrain != Terrain::Boulder && !is_here => None,
            _ if (is_here || is_in_sight) && !is_deluded => level::found_trap(pos),
            _ => known_trap,
        };
        if trap != known_trap {
            self.view.traps.retain(|trap| trap.pos() != pos);
            self.view.traps.extend(trap.map(|kind| Trap::new(kind, pos)));
        }

        let ids = &mut self.item_ids;
        match glyph {
            _ if is_here && terrain.liquid => self.floor.clear(pos),
            _ if is_here && (is_in_sight || hero.reaches_floor) => {
                self.floor.search_pile(pos, is_in_sight, ids);
            }
            Glyph::Object(shape) if is_deluded => self.floor.imagine(pos, shape, ids),
            Glyph::Object(shape) => self.floor.see_top(pos, shape, is_near, ids),
            Glyph::Terrain(Terrain::Boulder) => {}
            Glyph::Terrain(_) | Glyph::Trap(_) => self.floor.clear(pos),
            _ => {}
        }
    }

    /// A hero who cannot see has bumped into it.
    pub(super) fn feel_rock(&mut self, pos: Pos) {
        if self.view.map.at(pos) == Terrain::Unexplored {
            self.view.map.set(pos, Terrain::Rock);
        }
    }

    /// Takes in the pack and the floor, and what follows from the pack.
    pub(super) fn list_items(&mut self) {
        self.list_pack();
        let view = &mut self.view;
        view.objects.clear();
        view.objects.extend(self.floor.items());
        view.objects.sort_unstable_by_key(|item| item.id);
        for item in view.inventory.iter_mut().chain(&mut view.objects) {
            if self.homemade.contains(&item.id) && item.tin.is_some() {
                item.tin = Some(quaff_catalog::Tin::Homemade);
            }
        }
        let worn = || view.inventory.iter().filter(|item| item.worn.is_some());
        let lent: Set<_> = worn().filter_map(|item| item.kind?.grants).collect();
        view.hero.traits = hero::own_traits(self.given_traits) | lent;
        view.can_enhance = Some(hero::skills_to_enhance().collect());

        let (hero, mut casting) = (&mut view.hero, Vec::new());
        casting.extend(
            spells::learned().map(|(book, is_fresh)| i32::from(book) * i32::from(is_fresh)),
        );
        if !casting.is_empty() {
            let wits = [hero.level, hero.attributes.int, hero.attributes.wis];
            casting.extend(wits.map(i32::from).into_iter().chain(hero::skill_ranks()));
            casting.extend(worn().map(|item| item.id as i32));
            casting.extend(hero.form.map(|form| form.index() as i32));
        }
        if std::mem::replace(&mut self.casting, casting) != self.casting {
            hero.spells = spells::chances();
        }
    }

    fn list_pack(&mut self) {
        let can_see = !self.view.hero.is(Condition::Blind);
        let stacks = object::carried().filter_map(|(mut object, owed)| {
            // Gold has no letter, and is counted in `hero.gold`.
            let slot = object.letter.try_into().ok()?;
            object.is_seen |= can_see;
            self.floor.forget(object.key);
            let mut item: Item = describe(&object, self.item_ids.of(object.key));
            (item.slot, item.unpaid) = (Some(slot), owed.is_some());
            item.price = owed.map(|owed| owed / object.count.max(1));
            Some(item)
        });
        self.view.inventory = stacks.collect();
        self.view.inventory.sort_unstable_by_key(|item| item.slot);
    }
}
