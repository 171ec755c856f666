//! What the ground does to those who touch it: water, lava and altars.

use quaff_catalog::{Flag, ItemClass, ItemKind, Terrain, Trait};
use quaff_protocol::scenario::LevelKind;
use quaff_protocol::{Condition, Dir, Encumbrance, EventKind, Harm, Notice, Pos};

use super::elements::Element;
use crate::Game;
use crate::state::{Entrapment, Item};

impl Game {
    /// The hero meets, in this order: water or lava, the weight of the pack, a trap, and any gold.
    pub(crate) fn touch_ground(&mut self) {
        let (pos, level) = (self.hero.pos, self.level.id);
        let is_still_here = |game: &Self| {
            (game.hero.pos, game.level.id) == (pos, level)
                && !game.is_over()
                && game.hero.bound_for.is_none()
        };
        self.touch_liquid();
        self.announce_changes();
        if is_still_here(self) {
            self.meet_trap();
        }
        if is_still_here(self) && self.reaches_floor() {
            self.autopickup();
        }
    }

    /// In the water of the Plane of Water, where nothing flies or floats.
    pub(crate) fn is_submerged(&self) -> bool {
        self.level.kind == LevelKind::Water && self.level.at(self.hero.pos) == Terrain::Water
    }

    pub(crate) fn touch_liquid(&mut self) {
        let terrain = self.level.at(self.hero.pos);
        if !terrain.liquid || self.hero.entrapment.is_some() || self.is_over() {
            return;
        }
        if if self.is_submerged() {
            self.hero.form_has(Flag::Breathless)
        } else {
            self.hero.is_airborne()
        } {
            return;
        }
        if terrain == Terrain::Water && self.hero.has(Trait::WaterWalking) {
            return;
        }
        if terrain == Terrain::Lava { self.fall_in_lava() } else { self.fall_in_water() }
    }

    /// The boots or the amulet that let the hero stay in water may have been lost since.
    pub(crate) fn sink_without_support(&mut self) {
        let is_in_water = self.level.at(self.hero.pos) == Terrain::Water;
        if is_in_water && !self.breathes_water() && self.hero.bound_for.is_none() {
            self.touch_liquid();
        }
    }

    /// Wets the pack. The hero crawls to adjacent land, or drowns if paralyzed or if there is none.
    fn fall_in_water(&mut self) {
        self.notice(Notice::FellInWater);
        self.knowledge.alarmed = true;
        self.hero.pack.edit_all(|_, item| item.wet());
        self.hero.helpless.take_if(|helpless| helpless.condition != Condition::Paralyzed);
        let (here, vacant) = (self.hero.pos, self.level.vacant(self.hero.pos));
        let banks =
            Dir::all().filter(|&dir| vacant.contains(here.step(dir)) && self.hero_can_step(dir));
        let banks: Vec<Dir> = banks.collect();
        if banks.is_empty() || self.hero.helpless.is_some() || !self.shed_load() {
            return if self.rules.items.is_full() {
                self.drown(None)
            } else {
                self.die(Harm::Drowning, None)
            };
        }
        let bank = here.step(self.rng.pick_from(&banks));
        self.notice(Notice::CrawledOut);
        self.place_hero(bank);
        self.arrive();
    }

    /// Lets go of things until the hero is light enough to climb. Returns whether that worked.
    fn shed_load(&mut self) -> bool {
        while self.hero.encumbrance() > Encumbrance::Burdened {
            let loose =
                self.hero.pack.iter().filter(|(_, item)| item.worn.is_none() && !item.is_stuck());
            let Some((slot, item)) = self.rng.pick(loose) else { return false };
            self.destroy_carried(slot, item.count);
        }
        true
    }

    /// Lava kills, unless the hero resists fire. Then the pack burns, and the hero begins to sink.
    fn fall_in_lava(&mut self) {
        if !self.hero.has(Trait::FireResistance) {
            return self.die(Harm::Lava, None);
        }
        let burns = |item: &Item| match item.kind.armor {
            Some(armor) => !armor.material.is_metal(),
            None if item.tin.is_some() => false,
            None => matches!(
                item.kind.class,
                ItemClass::Food | ItemClass::Scroll | ItemClass::Spellbook
            ),
        };
        loop {
            let next = self.hero.pack.iter().find(|(_, item)| burns(item));
            let Some((slot, item)) = next else { break };
            self.destroy_carried(slot, item.count);
        }
        let turns = self.rng.between(12, 15);
        self.entrap(Condition::InLava, turns);
        self.expose_pack(Element::Fire, None);
    }

    pub(crate) fn sink_in_lava(&mut self) {
        if let Some(entrapment) = &mut self.hero.entrapment
            && entrapment.condition == Condition::InLava
        {
            entrapment.left -= 1;
            if entrapment.left <= 0 || !self.hero.has(Trait::FireResistance) {
                self.die(Harm::Lava, None);
            }
        }
    }

    pub(super) fn entrap(&mut self, condition: Condition, left: i32) {
        self.hero.entrapment = Some(Entrapment { condition, left });
        self.announce_changes();
    }

    /// Returns whether the hero was caught, and so spent the move on getting free.
    pub(crate) fn pull_free(&mut self, dir: Dir) -> bool {
        let Some(mut entrapment) = self.hero.entrapment else { return false };
        if entrapment.condition == Condition::InLava {
            let free = self.level.at(self.hero.pos.step(dir)).is_land() && self.rng.one_in(5);
            if free && self.hero_can_step(dir) {
                return false;
            }
        } else if entrapment.condition != Condition::InBearTrap
            || dir.is_diagonal()
            || self.rng.one_in(5)
        {
            entrapment.left -= 1;
        }
        self.hero.entrapment = (entrapment.left > 0).then_some(entrapment);
        if entrapment.left > 0 {
            self.notice(Notice::Struggled);
        }
        self.update_levitation();
        true
    }

    /// An item ends up on a square. Water and lava swallow it; the hero's altar shows its beatitude.
    pub(crate) fn come_to_rest(&mut self, mut item: Item, pos: Pos) {
        item.lit = false;
        if self.rules.dungeon.is_full() {
            if item.kind == ItemKind::Boulder {
                return self.stand_boulder(pos);
            }
            self.take_back(&mut item, pos);
        }
        if (pos, self.level.at(pos)) == (self.hero.pos, Terrain::Altar) && !self.is_blind() {
            item.known.beatitude = true;
            let item = self.examine_item(&mut item);
            self.emit(EventKind::ItemRevealed { item });
        }
        if !self.level.at(pos).liquid {
            self.level.put_object(pos, item);
        } else if self.sees_square(pos) {
            self.notice(Notice::Splash);
        }
    }
}
