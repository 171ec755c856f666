//! Prayer, and the alignment record.

use quaff_catalog::{Attribute, Beatitude, Flag, Potion, Terrain, Trait};
use quaff_protocol::{Condition, Hunger, Notice, Remedy};

use crate::Game;
use crate::state::{Item, Pool};
use crate::turn::Time;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Trouble {
    Lava,
    Sickness,
    Starving,
    Wounds,
    Entombed,
    CursedLevitation,
    CursedGear,
    Hungry,
    Ailment(Condition),
}

use Trouble::*;

/// Each list has the worst first.
const MAJOR: [Trouble; 6] = [Lava, Sickness, Starving, Wounds, Entombed, CursedLevitation];
const MINOR: [Trouble; 6] = [
    CursedGear,
    Ailment(Condition::Blind),
    Hungry,
    Ailment(Condition::Stunned),
    Ailment(Condition::Confused),
    Ailment(Condition::Hallucinating),
];

impl Trouble {
    fn is_cause(self, item: &Item) -> bool {
        item.is_stuck() && (self == CursedGear || item.kind.grants == Some(Trait::Levitation))
    }
}

impl Game {
    /// It cannot rise past 10, and one more for every 200 turns.
    pub(crate) fn adjust_record(&mut self, change: i32) {
        let record = &mut self.hero.faith.record;
        *record = (*record + change).clamp(-1000, (*record).max(10 + self.turn as i32 / 200));
    }

    pub(crate) fn pray(&mut self) -> Time {
        let patience = match (self.worst(&MAJOR), self.worst(&MINOR)) {
            (Some(_), _) => 200,
            (_, Some(_)) => 100,
            _ => 0,
        };
        let faith = self.hero.faith;
        let too_soon = faith.timeout > patience;
        let accepted =
            !too_soon && self.hero.total_luck() >= 0 && faith.record >= 0 && !faith.god_is_angry;
        self.notice(Notice::PrayerBegan);
        if accepted {
            self.notice(Notice::PrayerProtected);
        }
        self.hero.invulnerable = accepted;
        self.make_helpless(Condition::Helpless, 3);
        self.pass_time();
        self.hero.invulnerable = false;
        if self.is_over() {
            return Time::Free;
        }
        if accepted {
            self.grant_prayer();
        } else {
            self.punish(too_soon);
        }
        Time::Free
    }

    fn worst(&self, troubles: &[Trouble]) -> Option<Trouble> {
        troubles.iter().copied().find(|&trouble| self.is_in(trouble))
    }

    fn is_in(&self, trouble: Trouble) -> bool {
        let hero = &self.hero;
        match trouble {
            Lava => hero.is(Condition::InLava),
            Sickness => hero.is(Condition::Sick) || hero.is(Condition::FoodPoisoned),
            Starving => hero.hunger() >= Hunger::Weak,
            Wounds => {
                let (hp, level) = (hero.hp(), i32::from(hero.level));
                let share = 5 + (level + 2) / 8;
                hp.now <= 5 || hp.now * share <= hp.max.min(15 * level)
            }
            Entombed => {
                let is_solid = |pos| !self.level.at(pos).passable && !self.level.at(pos).door;
                hero.pos.neighbors().all(is_solid) && !hero.form_has(Flag::PassesWalls)
            }
            CursedLevitation | CursedGear => {
                hero.pack.iter().any(|(_, item)| trouble.is_cause(item))
            }
            Hungry => hero.hunger() == Hunger::Hungry,
            Ailment(condition) => hero.timer(condition) > 0,
        }
    }

    /// A better alignment record, more Luck and an altar each let the god mend more troubles.
    fn grant_prayer(&mut self) {
        self.notice(Notice::GodPleased);
        let (luck, at_altar) =
            (self.hero.total_luck(), self.level.at(self.hero.pos) == Terrain::Altar);
        if at_altar {
            self.bless_water_on_altar();
        }
        let favor = match self.hero.faith.record {
            0 => i32::from(self.rng.lucky(2, luck) == 0),
            1..=3 => 1,
            _ => self.rng.die(luck + 2 + i32::from(at_altar)),
        };
        let first = self.worst(&MAJOR).or(self.worst(&MINOR).filter(|_| favor >= 3));
        first.into_iter().filter(|_| favor >= 1).for_each(|trouble| self.fix(trouble));
        for trouble in MAJOR {
            if favor >= 2 && Some(trouble) != first && self.is_in(trouble) {
                self.fix(trouble);
            }
        }
        self.hero.faith.timeout = self.rng.spread(350, self.hero.level);
    }

    fn fix(&mut self, trouble: Trouble) {
        match trouble {
            Lava | Entombed => {
                if let Some(pos) =
                    self.level.vacancy_near(self.hero.pos, self.hero.pos, &mut self.rng)
                {
                    self.place_hero(pos);
                    self.arrive();
                }
            }
            Sickness => self.cure(&[Condition::FoodPoisoned, Condition::Sick]),
            Starving | Hungry => self.hero.nutrition = 900,
            Wounds => {
                let is_frail = self.hero.hp().max < 5 * i32::from(self.hero.level) + 11;
                let gain = if is_frail { self.rng.die(5) } else { 0 };
                self.heal_hero(Remedy::Prayer, |hp| *hp = Pool::full(hp.max + gain));
            }
            CursedLevitation | CursedGear => {
                let cause = self.hero.pack.iter().find(|(_, item)| trouble.is_cause(item));
                if let Some((slot, _)) = cause {
                    self.alter(slot, |item| {
                        (item.beatitude, item.known.beatitude) = (Beatitude::Uncursed, true)
                    });
                }
            }
            Ailment(condition) => self.cure(&[condition]),
        }
    }

    fn bless_water_on_altar(&mut self) {
        let (here, sighted, mut any) = (self.hero.pos, !self.is_blind(), false);
        for (pos, item) in &mut self.level.objects {
            if *pos == here && item.is_potion_of(Potion::Water) && !item.for_sale {
                (item.beatitude, item.known.beatitude, any) = (Beatitude::Blessed, sighted, true);
            }
        }
        self.level.stale.insert(here);
        if any && sighted {
            self.notice(Notice::WaterBlessed);
        }
    }

    /// Half the time, anger costs a point of Wis and any level above the first.
    fn punish(&mut self, too_soon: bool) {
        if too_soon {
            let wait = self.rng.spread(250, self.hero.level);
            self.hero.faith.timeout = self.hero.faith.timeout.saturating_add(wait);
            self.lose_luck(3);
            self.hero.faith.god_is_angry = true;
        }
        if !self.hero.faith.god_is_angry {
            return self.notice(Notice::NothingHappens);
        }
        self.notice(Notice::GodAngry);
        if self.rng.one_in(2) {
            self.adjust(Attribute::Wis, -1);
            if self.hero.level > 1 {
                self.lose_level(None);
            }
        }
    }
}
