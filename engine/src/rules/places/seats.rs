//! Sinks and thrones.

use quaff_catalog::{Attribute, Beatitude, ItemClass, MonsterKind, Named, Terrain, Trait};
use quaff_protocol::{Condition, Harm, Notice, Pos, Remedy};

use crate::Game;
use crate::rules::Answers;
use crate::state::{Fixture, Item};
use crate::turn::Time;

impl Game {
    pub(super) fn drink_from_sink(&mut self) {
        let here = self.hero.pos;
        match self.rng.below(20) {
            0 if !self.hero.has(Trait::FireResistance) => {
                let damage = self.rng.die(6);
                self.hurt(damage, Harm::Fire, None);
            }
            1 => _ = self.summon_hostile(Some(MonsterKind::SewerRat)),
            2 => {
                let draught = Item {
                    beatitude: Beatitude::Uncursed,
                    ..self.spawner().loot().of_class(ItemClass::Potion)
                };
                draught
                    .kind
                    .potion
                    .into_iter()
                    .for_each(|potion| _ = self.drink(potion, &draught, Answers::default()));
            }
            3 if self.dredge_ring(here) => {}
            4 => self.reshape(here, Terrain::Fountain, None),
            5 => _ = self.summon_hostile(Some(MonsterKind::WaterElemental)),
            6 => self.gain_experience(1),
            7 => self.vomit(),
            8 => self.polymorph_hero(None),
            _ => self.notice(Notice::BlandTaste),
        }
    }

    fn dredge_ring(&mut self, sink: Pos) -> bool {
        let is_there = self.level.add_fixture(sink, Fixture::Looted);
        if is_there {
            let ring = self.spawner().loot().of_class(ItemClass::Ring);
            self.notice(Notice::Gift);
            self.come_to_rest(ring, sink);
        }
        is_there
    }

    pub(super) fn kick_sink(&mut self, sink: Pos) {
        if self.rng.chance(4, 5) {
            self.notice(Notice::Sound);
        } else if self.rng.one_in(3) && self.level.add_fixture(sink, Fixture::PuddingGone) {
            self.summon_hostile(Some(MonsterKind::BlackPudding));
        } else if self.rng.one_in(3) && self.level.add_fixture(sink, Fixture::DemonGone) {
            let kind = self.rng.pick_from(&[MonsterKind::Succubus, MonsterKind::Incubus]);
            self.summon_hostile(Some(kind));
        } else if !(self.rng.one_in(3) && self.dredge_ring(sink)) {
            self.stub_toe();
        }
    }

    /// A throne does something one time in three, and may then vanish.
    pub(crate) fn sit(&mut self) -> Time {
        let here = self.hero.pos;
        if self.level.at(here) != Terrain::Throne {
            self.notice(Notice::NothingHappens);
            self.meet_trap();
            return Time::Spent;
        }
        if self.rng.one_in(3) {
            self.feel_throne()
        } else {
            self.notice(Notice::NothingHappens)
        }
        if self.rng.one_in(3) && self.level.at(here) == Terrain::Throne {
            self.notice(Notice::ThroneVanished);
            self.reshape(here, Terrain::Floor, None);
        }
        Time::Spent
    }

    fn feel_throne(&mut self) {
        let attribute = self.rng.pick_from(Attribute::ALL);
        match self.rng.die(13) {
            1 => {
                let (loss, damage) = (self.rng.between(3, 6), self.rng.die(10));
                self.adjust(attribute, -loss);
                self.hurt(damage, Harm::Other, None);
            }
            2 => _ = self.adjust(attribute, 1),
            3 => {
                let damage =
                    self.rng.die(if self.hero.has(Trait::ShockResistance) { 6 } else { 30 });
                self.hurt(damage, Harm::Other, None);
            }
            4 => {
                self.heal_hero(Remedy::Spell, |hp| hp.overflow(hp.max, 4));
                self.cure(&[
                    Condition::Blind,
                    Condition::Sick,
                    Condition::FoodPoisoned,
                    Condition::WoundedLegs,
                ]);
            }
            5 => self.hero.gold = 0,
            6 => self.fulfill_wish(None),
            7 => (0..self.rng.die(10)).for_each(|_| _ = self.summon_hostile(None)),
            9 => self.curse_some_items(),
            10 => self.gain_trait(Trait::SeeInvisible),
            11 => _ = self.teleport_hero(None),
            13 => self.afflict_rolled(Condition::Confused, 4, 8),
            _ => self.notice(Notice::Awe),
        }
    }
}
