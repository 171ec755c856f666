//! Drinking from fountains, and dipping into them.

use quaff_catalog::{
    Alignment, Artifact, Attribute, Beatitude, ItemKind, MonsterKind, Named, Terrain, Trait,
};
use quaff_protocol::{Harm, Letter, Notice};

use crate::Game;
use crate::state::{Fixture, Item, Provenance, RoomKind};
use crate::turn::Time;

impl Game {
    pub(crate) fn drink_here(&mut self) -> Time {
        let here = self.hero.pos;
        if self.level.at(here) == Terrain::Sink {
            self.drink_from_sink();
            return Time::Spent;
        }
        let (fate, is_magic) =
            (self.rng.die(30), self.level.has_fixture(here, Fixture::MagicFountain));
        if is_magic && fate >= 10 && self.hero.total_luck() >= 0 {
            self.level.remove_fixture(here, Fixture::MagicFountain);
            self.notice(Notice::Refreshed);
            self.restore_attributes(u8::MAX, true);
            let chosen = self.rng.pick_from(Attribute::ALL);
            let is_lucky = self.hero.total_luck() >= 4;
            Attribute::ALL
                .iter()
                .filter(|&&it| is_lucky || it == chosen)
                .for_each(|&it| _ = self.adjust(it, 1));
            return Time::Spent;
        }
        self.taste_fountain(fate);
        if !is_magic {
            self.maybe_dry_up();
        }
        Time::Spent
    }

    fn taste_fountain(&mut self, fate: i32) {
        match fate {
            ..=9 => {
                self.hero.nutrition += self.rng.die(10);
                self.notice(Notice::Refreshed);
            }
            20 | 24 => {
                self.notice(Notice::FoulTaste);
                self.hero.nutrition -= self.rng.between(11, 30);
                if fate == 20 {
                    return self.vomit();
                }
                self.doubt_beatitudes();
                self.hero.pack.edit_all(|_, it| {
                    it.beatitude = if self.rng.one_in(5) { Beatitude::Cursed } else { it.beatitude }
                });
            }
            21 => {
                let is_resistant = self.hero.has(Trait::PoisonResistance);
                let (damage, loss) =
                    (self.rng.die(if is_resistant { 4 } else { 10 }), self.rng.between(3, 6));
                if !is_resistant {
                    self.lose_strength(loss, None);
                }
                self.hurt(damage, Harm::Poison, None);
            }
            22 => self.unleash_snakes(),
            23 => self.unleash_demon(),
            25 => self.gain_trait(Trait::SeeInvisible),
            26 => _ = self.quaff_monster_detection(Beatitude::Uncursed),
            27 if self.find_gem() => {}
            27 | 28 => _ = self.summon_hostile(Some(MonsterKind::WaterNymph)),
            29 => {
                self.notice(Notice::FoulTaste);
                self.level
                    .monsters
                    .iter_mut()
                    .for_each(|it| it.afflict(quaff_protocol::MonsterCondition::Fleeing, 0));
            }
            30 => self.overflow(),
            _ => self.notice(Notice::BlandTaste),
        }
    }

    fn unleash_snakes(&mut self) {
        (0..self.rng.between(2, 6))
            .for_each(|_| _ = self.summon_hostile(Some(MonsterKind::WaterMoccasin)));
    }

    fn unleash_demon(&mut self) {
        let demon = self.summon_hostile(Some(MonsterKind::WaterDemon));
        if let Some(demon) =
            demon.filter(|_| self.rng.chance(20 - i32::from(self.level.depth()), 100))
        {
            self.grant_wish(demon, None);
            self.vanish(demon);
        }
    }

    /// Returns whether it still had one.
    fn find_gem(&mut self) -> bool {
        let is_there = self.level.add_fixture(self.hero.pos, Fixture::Looted);
        if is_there {
            let gem = self.spawner().loot().precious_gem();
            self.notice(Notice::Gift);
            self.come_to_rest(Item::new(gem, 1), self.hero.pos);
        }
        is_there
    }

    /// Pools form on every other square nearby, but never beside a door.
    fn overflow(&mut self) {
        self.notice(Notice::Splash);
        let here = self.hero.pos;
        for pos in
            self.surroundings(7).iter().filter(|pos| (pos.x + pos.y) % 2 == 0 && *pos != here)
        {
            let level = &self.level;
            let is_bare = level.at(pos) == Terrain::Floor
                && level.monster_at(pos).is_none()
                && level.trap_at(pos).is_none()
                && level.pile(pos).next().is_none()
                && pos.neighbors().all(|it| !level.at(it).door && level.at(it) != Terrain::Doorway);
            if is_bare && self.rng.one_in(1 + pos.distance(here)) {
                self.reshape(pos, Terrain::Water, None);
            }
        }
    }

    /// In town, the first time brings only a warning.
    fn maybe_dry_up(&mut self) {
        let here = self.hero.pos;
        let (is_in_town, was_warned) = (
            self.level.is_in_room(here, RoomKind::Town),
            self.level.has_fixture(here, Fixture::Warned),
        );
        if self.level.at(here) != Terrain::Fountain || !(was_warned || self.rng.one_in(3)) {
            return;
        }
        if is_in_town && self.level.add_fixture(here, Fixture::Warned) {
            return self.alarm(Notice::Warned);
        }
        self.dry_up();
    }

    fn dry_up(&mut self) {
        self.reshape(self.hero.pos, Terrain::Floor, None);
        self.notice(Notice::FountainDried);
        if self.level.is_in_room(self.hero.pos, RoomKind::Town) {
            self.anger_watch();
        }
    }

    pub(crate) fn dip_into_fountain(&mut self, slot: Letter, item: &Item) {
        let is_fated = item.kind == ItemKind::LongSword
            && item.artifact.is_none()
            && self.hero.level >= 5
            && !self.hero.fortunes.has_had_excalibur;
        if is_fated && self.rng.one_in(6) {
            self.meet_lady_of_the_lake(slot);
            return self.dry_up();
        }
        if self.alter(slot, Item::wet) && self.rng.one_in(2) {
            return;
        }
        match self.rng.die(30) {
            fate @ 16..=20 => self.hero.pack.edit(slot, |it| {
                it.beatitude = if fate == 16 {
                    Beatitude::Cursed
                } else {
                    it.beatitude.pick([it.beatitude, it.beatitude, Beatitude::Uncursed])
                };
                (it.known.beatitude, it.known.provenance) = (false, Provenance::Unique);
            }),
            21 => self.unleash_demon(),
            22 => _ = self.summon_hostile(Some(MonsterKind::WaterNymph)),
            23 => self.unleash_snakes(),
            24 if self.find_gem() => {}
            24 | 25 => self.overflow(),
            _ => self.notice(Notice::NothingHappens),
        }
        self.maybe_dry_up();
    }

    fn meet_lady_of_the_lake(&mut self, slot: Letter) {
        let is_worthy = self.hero.faith.alignment == Alignment::Lawful;
        self.hero.fortunes.has_had_excalibur = is_worthy;
        self.notice(if is_worthy { Notice::Gift } else { Notice::ItemsCursed });
        self.alter(slot, |sword| {
            (sword.beatitude, sword.known.beatitude) =
                (if is_worthy { Beatitude::Blessed } else { Beatitude::Cursed }, true);
            if is_worthy {
                (sword.artifact, sword.proof, sword.erosion) = (Some(Artifact::Excalibur), true, 0);
            }
        });
    }
}
