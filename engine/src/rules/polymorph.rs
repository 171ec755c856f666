//! Changing form.

use quaff_catalog::{Flag, ItemClass, MonsterKind, Trait};
use quaff_protocol::{Deed, EventKind, Harm, Notice};

use crate::Game;
use crate::generate::{Census, roll_hp};
use crate::rng::Stream;
use crate::state::{Form, MonsterIndex, Pool};

impl Form {
    pub(crate) fn roll(kind: MonsterKind, hero_level: u8, rng: &mut Stream) -> Self {
        let hp = Pool::full(roll_hp(kind, kind.level, rng));
        let turns =
            rng.between(500, 999) * i32::from(hero_level) / i32::from(kind.level.max(hero_level));
        Self { kind, hp, turns }
    }
}

/// A form that cannot move would never get a turn, so the hero is spared those.
fn is_allowed(kind: MonsterKind, must_move: bool, census: &Census) -> bool {
    !kind.has(Flag::NoPolymorph) && (kind.speed > 0 || !must_move) && !census.genocided[kind]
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
        self.hero.form = Some(Form::roll(kind, self.hero.level, &mut self.rng));
        if !kind.has(Flag::UsesItems) {
            self.dismount();
            self.hero.pack.edit_all(|_, item| {
                item.wielded = false;
                item.worn = item.worn.filter(|_| item.kind.class == ItemClass::Ring);
            });
        }
        self.form_changed();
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
            form.turns -= 1;
            if form.turns <= 0 {
                self.return_to_own_body();
            }
        }
    }

    pub(crate) fn polymorph_monster(&mut self, who: MonsterIndex) {
        self.witness(who, Deed::Transformed);
        self.release_hero_from(who);
        let kind = self.random_form(false);
        let monster = &mut self.level.monsters[who];
        (monster.kind, monster.level) = (kind, kind.level_at(self.level.id.depth, self.hero.level));
        monster.hp = Pool::full(roll_hp(kind, monster.level, &mut self.rng));
        let terrain = self.level.ground.at(monster.pos);
        if !terrain.is_land()
            && !kind.has(if terrain.liquid { Flag::Flies } else { Flag::PassesWalls })
        {
            self.kill(who, super::Cause::NoOne);
        }
    }
}
