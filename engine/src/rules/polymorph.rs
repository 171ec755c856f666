//! Changing form.

use quaff_catalog::{BodySlot, Feature, Flag, ItemClass, MonsterKind, Named, Size, Trait};
use quaff_protocol::{Deed, EventKind, Harm, Letter, Notice};

use crate::Game;
use crate::generate::{Census, roll_hp};
use crate::rng::Stream;
use crate::state::{Form, MonsterIndex, Pool};

impl Form {
    /// A small body carries less, and a huge one more.
    pub(crate) fn capacity_of(kind: MonsterKind) -> Option<i16> {
        let share = if kind.weight == 0 {
            500 * kind.size as i32
        } else {
            1000 * i32::from(kind.weight) / 1450
        };
        let least = if kind.has_feature(Feature::Strong) { 1000 } else { 1 };
        Some(share.max(least) as i16).filter(|_| kind.symbol != 'n')
    }

    pub(crate) fn roll(kind: MonsterKind, hero_level: u8, rng: &mut Stream) -> Self {
        let hp = Pool::full(roll_hp(kind, kind.level, rng));
        let turns =
            rng.between(500, 999) * i32::from(hero_level) / i32::from(kind.level.max(hero_level));
        Self { kind, hp, turns, capacity: None }
    }
}

/// A form that cannot move would never get a turn, so the hero is spared those.
fn is_allowed(kind: MonsterKind, must_move: bool, census: &Census) -> bool {
    !kind.has(Flag::NoPolymorph)
        && kind.variant.is_none_or(|_| kind.index() < MonsterKind::ALL.len())
        && (kind.speed > 0 || !must_move)
        && !census.genocided[kind]
}

impl Game {
    fn random_form(&mut self, must_move: bool) -> MonsterKind {
        let allowed = |kind: &MonsterKind| is_allowed(*kind, must_move, &self.census);
        self.rng
            .pick(self.rules.content.monsters.iter().copied().filter(allowed))
            .unwrap_or(MonsterKind::Newt)
    }

    pub(crate) fn polymorph_at_random(&mut self) {
        if self.hero.has(Trait::Polymorphing) && self.rng.one_in(100) {
            self.polymorph_hero(None);
        }
    }

    /// Control spares the hero the shock and the remaking, and gives the form that is `wanted`.
    pub(crate) fn polymorph_hero(&mut self, wanted: Option<MonsterKind>) {
        if self.hero.has(Trait::Unchanging) {
            return self.notice(Notice::Unaffected);
        }
        let in_control = self.hero.has(Trait::PolymorphControl);
        if !in_control && self.rng.below(20) > self.hero.base.con.into() {
            let damage = self.rng.die(30);
            return self.hurt(damage, Harm::SystemShock, None);
        }
        if !in_control && self.rng.one_in(5) {
            return self.remake_hero();
        }
        // Some forms, such as a nurse's, are refused even to a hero with control.
        let wanted = wanted.filter(|_| in_control);
        let chosen = wanted.filter(|&kind| is_allowed(kind, true, &self.census));
        if chosen != wanted {
            self.notice(Notice::FormRefused);
        }
        let kind = chosen.unwrap_or_else(|| self.random_form(true));
        self.take_form(kind);
    }

    pub(crate) fn take_form(&mut self, kind: MonsterKind) {
        let mut form = Form::roll(kind, self.hero.level, &mut self.rng);
        if self.rules.hero.is_full() {
            form.capacity = Form::capacity_of(kind);
        }
        self.hero.form = Some(form);
        if self.rules.hero.is_full() {
            self.outgrow_gear(kind);
        } else if !kind.has(Flag::UsesItems) {
            self.dismount();
            self.hero.pack.edit_all(|_, item| {
                item.wielded = false;
                item.worn = item.worn.filter(|_| item.kind.class == ItemClass::Ring);
            });
        }
        self.form_changed();
    }

    /// Armor bursts or falls off a body that it does not fit, and paws drop what they held.
    fn outgrow_gear(&mut self, kind: MonsterKind) {
        let lacks_hands = kind.has_feature(Feature::NoHands) || kind.has_feature(Feature::NoLimbs);
        let is_misshapen = kind.size != Size::Medium || !kind.has_feature(Feature::Humanoid);
        if lacks_hands {
            self.dismount();
        }
        for slot in Letter::all() {
            let Some(item) = self.hero.pack.get(slot) else { continue };
            let is_on_body =
                matches!(item.worn, Some(BodySlot::Suit | BodySlot::Cloak | BodySlot::Shirt));
            let is_on_limb =
                item.wielded || item.worn.is_some_and(|place| place.is_armor() && !is_on_body);
            if is_on_body
                && is_misshapen
                && kind.size >= Size::Medium
                && item.worn != Some(BodySlot::Cloak)
            {
                self.destroy_carried(slot, 1);
            } else if ((is_on_body && is_misshapen) || (is_on_limb && lacks_hands))
                && let Some(mut fallen) = self.hero.pack.take(slot, item.count)
            {
                let item = self.examine_item(&mut fallen);
                self.emit(EventKind::Dropped { item });
                self.come_to_rest(fallen, self.hero.pos);
            }
        }
    }

    fn remake_hero(&mut self) {
        self.return_to_own_body();
        self.notice(Notice::Remade);
        let change = self.rng.between(-2, 2).max(1 - i32::from(self.hero.level));
        (0..change).for_each(|_| self.gain_level());
        (change..0).for_each(|_| self.lose_level(None));
    }

    pub(crate) fn return_to_own_body(&mut self) {
        if self.hero.form.take().is_some() {
            self.form_changed();
        }
    }

    fn form_changed(&mut self) {
        self.knowledge.alarmed = true;
        self.emit(EventKind::Polymorphed { form: self.hero.form.map(|form| form.kind) });
        // Left inside rock, the hero is squeezed out of it.
        if !self.level.at(self.hero.pos).passable
            && !self.hero.form_has(Flag::PassesWalls)
            && let Some(pos) = self.level.vacancy_near(self.hero.pos, self.hero.pos, &mut self.rng)
        {
            self.place_hero(pos);
        }
        self.update_levitation();
        self.touch_liquid();
    }

    pub(crate) fn tick_form(&mut self) {
        if let Some(form) = &mut self.hero.form {
            form.turns = (form.turns - 1).max(0);
            if form.turns == 0 && !self.hero.has(Trait::Unchanging) {
                self.return_to_own_body();
            }
        }
    }

    pub(crate) fn polymorph_monster(&mut self, who: MonsterIndex) {
        self.witness(who, Deed::Transformed);
        self.release_hero_from(who);
        self.level.unmask(who);
        let kind = self.random_form(false);
        let monster = &mut self.level.monsters[who];
        (monster.kind, monster.level) = (kind, kind.level_at(self.level.id.depth, self.hero.level));
        monster.hp = Pool::full(roll_hp(kind, monster.level, &mut self.rng));
        let terrain = self.level.ground.at(monster.pos);
        if !terrain.is_land()
            && !kind.has(if terrain.liquid { Flag::Flies } else { Flag::PassesWalls })
        {
            self.kill(who, super::Cause::NoOne);
        } else if self.rules.monsters.is_full() {
            self.shed_gear(who);
        }
    }
}
