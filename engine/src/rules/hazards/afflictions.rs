//! Stoning, lycanthropy and other lasting ills, and being saved from death.

use quaff_catalog::{
    Alignment, Attribute, Beatitude, BodySlot, Feature, ItemKind, MonsterKind, Trait,
};
use quaff_protocol::{Condition, Harm, Notice};

use crate::Game;
use crate::state::{Item, Pool, Provenance};

/// The turns for which a lamp and a candle give light.
const LAMP_FUEL: u16 = 1500;
const CANDLE_FUEL: u16 = 300;

impl Item {
    pub(crate) fn is_burnt_out(&self) -> bool {
        match self.kind {
            ItemKind::MagicLamp => false,
            ItemKind::OilLamp | ItemKind::BrassLantern => self.burnt >= LAMP_FUEL,
            _ => self.burnt >= CANDLE_FUEL,
        }
    }
}

impl Game {
    pub(crate) fn tell_the_date(&mut self) {
        self.calendar.omens().for_each(|omen| self.notice(omen));
        self.hero.luck = (self.hero.luck + self.calendar.resting_luck()).clamp(-10, 10);
    }

    pub(crate) fn add_to_score(&mut self, points: u32) {
        if self.rules.hero.is_full() {
            self.hero.fortunes.score = self.hero.fortunes.score.saturating_add(points);
        }
    }

    pub(crate) fn turn_to_stone(&mut self, culprit: MonsterKind) {
        if !self.hero.has(Trait::StoningResistance) {
            self.die(Harm::Stoning, Some(culprit));
        }
    }

    pub(crate) fn begin_stoning(&mut self) {
        if !self.hero.has(Trait::StoningResistance) && !self.hero.is(Condition::Stoning) {
            self.afflict(Condition::Stoning, 5);
        }
    }

    pub(crate) fn stoning_ticked(&mut self, left: u32) {
        self.knowledge.alarmed = true;
        match left {
            4 => self.lose_speed(),
            2 => self.make_helpless(Condition::Paralyzed, 3),
            0 => self.die(Harm::Stoning, None),
            _ => {}
        }
    }

    pub(crate) fn lose_speed(&mut self) {
        self.notice(Notice::Slowed);
        self.hero.innate.remove(Trait::Fast);
        self.forfeit(Trait::Fast);
        self.cure(&[Condition::Hasted]);
    }

    pub(crate) fn forfeit(&mut self, lost: Trait) {
        self.hero.acquired.remove(lost);
        self.knowledge.traits.remove(lost);
    }

    pub(crate) fn lose_some_trait(&mut self) {
        if let Some(lost) = self.rng.pick(self.hero.acquired.iter()) {
            self.notice(Notice::Weakened);
            self.forfeit(lost);
        }
    }

    pub(crate) fn lose_max_hp(&mut self, loss: i32) {
        if !self.is_over() {
            let hp = self.hero.hp_mut();
            hp.max = (hp.max - loss).max(1);
            hp.heal(0);
        }
    }

    pub(crate) fn drown(&mut self, culprit: Option<MonsterKind>) {
        if !self.breathes_water() {
            self.die(Harm::Drowning, culprit);
        }
    }

    pub(crate) fn breathes_water(&self) -> bool {
        self.hero.has(Trait::MagicalBreathing)
            || self.hero.form.is_some_and(|form| form.kind.has_feature(Feature::Amphibious))
    }

    /// What is on an arrow or a dart: it kills one time in 30, and else takes a point or d6 HP.
    pub(crate) fn poison_lightly(&mut self, attribute: Attribute, culprit: Option<MonsterKind>) {
        if self.hero.has(Trait::PoisonResistance) {
            return self.notice(Notice::Unaffected);
        }
        self.notice(Notice::Poisoned);
        match self.rng.below(30) {
            0 => self.die(Harm::Poison, culprit),
            1..=5 => _ = self.adjust(attribute, -1),
            _ => {
                let damage = self.rng.die(6);
                self.hurt(damage, Harm::Poison, culprit);
            }
        }
    }

    pub(crate) fn infect(&mut self, animal: Option<MonsterKind>) {
        let hero = &mut self.hero;
        if hero.fortunes.lycanthropy.is_none()
            && animal.is_some()
            && !hero.has(Trait::ProtectionFromShapeChangers)
        {
            hero.fortunes.lycanthropy = animal;
            self.alarm(Notice::Feverish);
        }
    }

    pub(crate) fn cure_lycanthropy(&mut self) {
        if let Some(animal) = self.hero.fortunes.lycanthropy.take() {
            self.notice(Notice::Purified);
            if self.hero.form.is_some_and(|form| form.kind == animal) {
                self.return_to_own_body();
            }
        }
    }

    /// d6 items each move a step toward being cursed.
    pub(crate) fn curse_some_items(&mut self) {
        self.alarm(Notice::ItemsCursed);
        self.doubt_beatitudes();
        let most = if self.hero.has(Trait::MagicResistance) { 3 } else { 6 };
        for _ in 0..self.rng.die(most) {
            if let Some((slot, _)) = self.rng.pick(self.hero.pack.iter()) {
                self.hero.pack.edit(slot, |item| {
                    item.beatitude = item.beatitude.pick([
                        Beatitude::Uncursed,
                        Beatitude::Cursed,
                        Beatitude::Cursed,
                    ])
                });
            }
        }
    }

    /// Before a curse that the hero cannot see, only what is known to be cursed stays sure.
    pub(crate) fn doubt_beatitudes(&mut self) {
        self.hero.pack.edit_all(|_, item| {
            if !(item.known.beatitude && item.is_cursed()) {
                (item.known.beatitude, item.known.provenance) = (false, Provenance::Unique);
            }
        });
    }

    /// Returns whether an amulet undid the death.
    pub(crate) fn is_life_saved(&mut self, harm: Harm) -> bool {
        let amulet = self
            .hero
            .pack
            .find(|item| item.worn.is_some() && item.kind.grants == Some(Trait::LifeSaving));
        let Some((slot, amulet)) = amulet.filter(|_| harm != Harm::Genocide) else { return false };
        self.alarm(Notice::LifeSaved);
        self.identify(&amulet);
        self.destroy_carried(slot, 1);
        self.adjust(Attribute::Con, -1);
        let hero = &mut self.hero;
        hero.own_hp = Pool::full(hero.own_hp.max.max(10).max(2 * i32::from(hero.level)));
        hero.form.iter_mut().for_each(|form| form.hp.now = form.hp.max);
        hero.nutrition = if hero.nutrition < 500 { 900 } else { hero.nutrition.min(1500) };
        self.cure(&[
            Condition::Stoning,
            Condition::Sliming,
            Condition::Sick,
            Condition::FoodPoisoned,
        ]);
        if self.level.at(self.hero.pos).liquid
            && let Some(pos) = self.level.vacancy_near(self.hero.pos, self.hero.pos, &mut self.rng)
        {
            self.place_hero(pos);
        }
        true
    }

    /// What a turn brings to a hero of the full game, besides the timers.
    #[inline]
    pub(crate) fn tick_afflictions(&mut self) {
        let (fortunes, gear) = (self.hero.fortunes, self.hero.pack.gear());
        if gear.has_light {
            self.burn_lamps();
        }
        if fortunes.ward > 0 && self.turn >= fortunes.ward_until {
            (self.hero.fortunes.ward, self.hero.fortunes.ward_until) =
                (fortunes.ward - 1, self.turn + 10);
        }
        if let Some(animal) = fortunes.lycanthropy
            && self.hero.form.is_none()
            && !self.hero.has(Trait::Unchanging)
            && self.rng.one_in(if self.calendar.is_night() { 60 } else { 80 })
        {
            self.take_form(animal);
        }
        if !self.level.rooms.is_empty() {
            self.patrol_vault();
        }
        if !self.hero.pack.gear().traits.is_empty() {
            self.suffer_gear();
        }
    }

    fn burn_lamps(&mut self) {
        let mut has_gone_out = false;
        self.hero.pack.edit_all(|_, item| {
            item.burnt = item.burnt.saturating_add(item.lit.into());
            if item.lit && item.is_burnt_out() {
                (item.lit, has_gone_out) = (false, true);
            }
        });
        if has_gone_out {
            self.alarm(Notice::LampOut);
        }
    }

    fn suffer_gear(&mut self) {
        if self.hero.helpless.is_some() {
            return;
        }
        if self.hero.has(Trait::RestfulSleep)
            && !self.hero.has(Trait::SleepResistance)
            && self.rng.one_in(50)
        {
            let turns = self.rng.die(20);
            self.make_helpless(Condition::Asleep, turns);
        }
        if self.hero.has(Trait::Fumbling)
            && self.hero.moved
            && !self.hero.aloft
            && self.rng.chance(2, 21)
        {
            self.notice(Notice::Tripped);
            self.make_helpless(Condition::Helpless, 3);
        }
    }

    /// Strangling and a change of heart last as long as their amulet and helm are worn.
    pub(crate) fn feel_gear(&mut self) {
        let hero = &mut self.hero;
        let strangles = hero.pack.gear().traits.contains(Trait::Strangulation);
        if strangles != (hero.timer(Condition::Strangled) > 0) {
            hero.set_timer(Condition::Strangled, if strangles { 6 } else { 0 });
        }
        let has_helm = hero.pack.gear().worn.contains(BodySlot::Helm);
        let is_turned = has_helm
            && hero
                .pack
                .worn(BodySlot::Helm)
                .is_some_and(|it| it.kind == ItemKind::HelmOfOppositeAlignment);
        match (hero.fortunes.true_alignment, is_turned) {
            (None, true) => {
                let own = hero.faith.alignment;
                hero.faith.alignment =
                    if own == Alignment::Lawful { Alignment::Chaotic } else { Alignment::Lawful };
                (hero.fortunes.true_alignment, hero.faith.record) = (Some(own), 0);
            }
            (Some(own), false) => {
                (hero.faith.alignment, hero.fortunes.true_alignment, hero.faith.record) =
                    (own, None, 0)
            }
            _ => {}
        }
    }
}
