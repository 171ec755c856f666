//! How monsters are born in the full game: which, where, in what company and in what state.

use quaff_catalog::{Feature, Flag, ItemKind, MonsterKind, Terrain};
use quaff_protocol::MonsterCondition::{Asleep, Invisible};
use quaff_protocol::{Attitude, Pos};

use super::species::{SPECIES, is_random, species_for};
use super::{Loot, Occasion, Spawner};
use crate::state::{Disguise, Item, MonsterIndex, Pool};

impl Spawner<'_> {
    pub(super) fn draw_species(&mut self) -> Option<MonsterKind> {
        let is_oracles = self.level.living().any(|monster| monster.kind == MonsterKind::Oracle);
        let is_allowed = |kind| self.census.allows(kind);
        species_for(self.level.id, self.hero.level, is_oracles, is_allowed, self.rng)
    }

    /// A species of one class. The harder ones are likelier to be left out on shallow levels.
    pub(crate) fn draw_from_class(&mut self, symbol: char) -> Option<MonsterKind> {
        let is_listed = |kind: &MonsterKind| {
            kind.symbol == symbol
                && kind.frequency > 0
                && is_random(*kind)
                && !kind.has_feature(Feature::CorpseStandIn)
                && self.census.allows(*kind)
        };
        let mut class: Vec<_> = SPECIES.iter().copied().filter(is_listed).collect();
        class.sort_by_key(|kind| kind.difficulty);
        let (depth, hero_level) = (self.level.depth(), self.hero.level);
        let ends_list = |pair: &[MonsterKind]| {
            pair[1].difficulty > pair[0].difficulty.max(depth / 2) && self.rng.one_in(2)
        };
        let listed = class.windows(2).position(ends_list).map_or(class.len(), |last| last + 1);
        self.rng.weighted(&class[..listed], |kind| {
            i32::from(kind.frequency)
                + i32::from(kind.level_at(depth, hero_level) <= 2 * hero_level)
        })
    }

    pub(crate) fn loot(&mut self) -> Loot<'_> {
        Loot { level: self.level.id, hero_level: self.hero.level, rng: self.rng }
    }

    /// A monster with its own attitude, state and gear.
    pub(crate) fn give_birth(
        &mut self,
        kind: MonsterKind,
        pos: Pos,
        occasion: Occasion,
    ) -> MonsterIndex {
        let attitude = self.attitude_at_birth(kind);
        self.give_birth_as(kind, pos, attitude, occasion)
    }

    fn attitude_at_birth(&mut self, kind: MonsterKind) -> Attitude {
        let is_unicorn = kind.symbol == 'u' && kind.has_feature(Feature::LikesGems);
        let is_kindred = kind.alignment.signum() == self.hero.faith.sign();
        if is_unicorn && is_kindred { Attitude::Peaceful } else { self.attitude(kind) }
    }

    pub(crate) fn give_birth_as(
        &mut self,
        kind: MonsterKind,
        pos: Pos,
        attitude: Attitude,
        occasion: Occasion,
    ) -> MonsterIndex {
        let who = self.create(kind, pos, None);
        let with_level = occasion == Occasion::WithLevel;
        let is_drowsy = kind.has_feature(Feature::Demon)
            || matches!(kind, MonsterKind::Wumpus | MonsterKind::LongWorm | MonsterKind::GiantEel);
        let sleeps = kind.symbol == 'l'
            || ((kind.symbol == 'n' || (is_drowsy && with_level)) && self.rng.chance(4, 5));
        let monster = &mut self.level.monsters[who];
        (monster.attitude, monster.mind.was_born_peaceful) =
            (attitude, attitude == Attitude::Peaceful);
        monster.conditions.insert_if(Asleep, sleeps);
        if with_level && matches!(kind.symbol, 's' | 'S') && self.level.at(pos).is_land() {
            let cover = self.loot().any();
            self.level.put_object(pos, cover);
            let hides = kind.has_feature(Feature::HidesUnderObjects);
            self.level.monsters[who].mind.disguise = hides.then_some(Disguise::Hidden);
        }
        self.equip(who);
        self.take_natural_shape(who);
        who
    }

    /// Mimics are born disguised, shape changers in another form, and some species invisible.
    pub(super) fn take_natural_shape(&mut self, who: MonsterIndex) {
        let monster = &mut self.level.monsters[who];
        let kind = monster.kind;
        monster.conditions.insert_if(Invisible, kind.has_feature(Feature::Invisible));
        if kind.symbol == 'm' {
            self.disguise_mimic(who);
        } else if kind.has_feature(Feature::Shapeshifter) && kind.symbol != 'V' {
            monster.mind.true_form = Some(kind);
            self.shift_shape(who);
        }
    }

    /// Gives a shape changer a random form that can stand where it is. Its wounds stay in proportion.
    pub(crate) fn shift_shape(&mut self, who: MonsterIndex) {
        let is_open = |kind: &&MonsterKind| {
            is_random(**kind)
                && !kind.has(Flag::NoPolymorph)
                && !kind.has_feature(Feature::Hides)
                && self.census.allows(**kind)
        };
        let is_on_land = self.level.at(self.level.monsters[who].pos).is_land();
        let Some(&kind) = self.rng.pick(SPECIES.iter().filter(is_open)).filter(|_| is_on_land)
        else {
            return;
        };
        let level = kind.level_at(self.level.depth(), self.hero.level);
        let (monster, max) = (&mut self.level.monsters[who], super::roll_hp(kind, level, self.rng));
        let now = i64::from(max) * i64::from(monster.hp.now) / i64::from(monster.hp.max);
        (monster.kind, monster.level, monster.hp) =
            (kind, level, Pool { now: (now as i32).max(1), max });
    }

    pub(crate) fn disguise_mimic(&mut self, who: MonsterIndex) {
        let pos = self.level.monsters[who].pos;
        let shop = self.level.shop_at(pos);
        let disguise = match self.level.at(pos) {
            _ if self.level.pile(pos).next().is_some() => Disguise::Hidden,
            Terrain::Doorway | Terrain::OpenDoor => Disguise::Terrain(Terrain::ClosedDoor),
            Terrain::Corridor => Disguise::Terrain(Terrain::Boulder),
            terrain if !terrain.is_land() => return,
            Terrain::Floor if shop.is_none() && self.rng.one_in(9) => {
                Disguise::Terrain(self.rng.pick_from(&[Terrain::StairsUp, Terrain::StairsDown]))
            }
            _ => {
                let classes = shop.map(|shop| shop.kind.classes.iter());
                let class = classes.and_then(|classes| self.rng.pick(classes));
                let mut loot = self.loot();
                let model = if let Some(class) = class { loot.of_class(class) } else { loot.any() };
                self.level.objects.push((pos, Item { is_mimicry: true, count: 1, ..model }));
                Disguise::Object
            }
        };
        self.level.monsters[who].mind.disguise = Some(disguise);
        self.level.stale.insert(pos);
    }

    /// Those of the group that would be peaceful do not come.
    pub(crate) fn bring_group(&mut self, kind: MonsterKind, mut last: Pos, occasion: Occasion) {
        for _ in 0..self.group_size(kind) {
            if self.attitude_at_birth(kind) == Attitude::Hostile
                && let Some(pos) = self.level.vacancy_near(last, self.hero.pos, self.rng)
            {
                self.give_birth_as(kind, pos, Attitude::Hostile, occasion);
                last = pos;
            }
        }
    }

    /// Moves whoever was born on the hero's first square.
    pub(super) fn make_way_for_hero(&mut self) {
        let here = self.hero.pos;
        if let Some(who) = self.level.monster_at(here) {
            match self.level.vacancy_near(here, here, self.rng) {
                Some(pos) => self.level.move_monster(who, pos),
                None => self.level.remove_monster(who),
            }
        }
    }

    pub(super) fn add_starting_pet(&mut self) {
        let kind = self.rng.pick_from(self.hero.role.pets);
        if let Some(pos) = self.level.vacancy_near(self.hero.pos, self.hero.pos, self.rng) {
            let who = self.create(kind, pos, None);
            self.level.monsters[who].tame(10);
            if kind.has(Flag::Steed) {
                self.give_saddle(who);
            }
        }
    }

    /// A statue that is not yet what it seems.
    pub(super) fn add_statue(&mut self, pos: Pos) {
        let statue = self.loot().of_kind(ItemKind::Statue);
        self.level.put_object(pos, statue);
    }
}
