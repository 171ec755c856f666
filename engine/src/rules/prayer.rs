//! Prayer, and the alignment record.

use quaff_catalog::{Attribute, Beatitude, BodySlot, Flag, Potion, Terrain, Trait};
use quaff_protocol::{Condition, Hunger, Notice, Remedy};

use crate::Game;
use crate::state::{Item, Pool, RoomKind};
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
    Lycanthropy,
    Blindfold,
    BallAndChain,
    Lowered,
}

use Trouble::*;

/// Each list has the worst first. The longer ones are those of the full game.
const MAJOR: [Trouble; 6] = [Lava, Sickness, Starving, Wounds, Entombed, CursedLevitation];
const MINOR: [Trouble; 6] = [
    CursedGear,
    Ailment(Condition::Blind),
    Hungry,
    Ailment(Condition::Stunned),
    Ailment(Condition::Confused),
    Ailment(Condition::Hallucinating),
];

const ALL_MAJOR: [Trouble; 11] = [
    Ailment(Condition::Stoning),
    Ailment(Condition::Sliming),
    Ailment(Condition::Strangled),
    Lava,
    Sickness,
    Starving,
    Wounds,
    Lycanthropy,
    Entombed,
    CursedLevitation,
    Blindfold,
];
const ALL_MINOR: [Trouble; 10] = [
    BallAndChain,
    CursedGear,
    Ailment(Condition::Blind),
    Ailment(Condition::Deaf),
    Lowered,
    Ailment(Condition::WoundedLegs),
    Hungry,
    Ailment(Condition::Stunned),
    Ailment(Condition::Confused),
    Ailment(Condition::Hallucinating),
];

impl Trouble {
    fn is_cause(self, item: &Item) -> bool {
        item.is_stuck()
            && match self {
                CursedLevitation => item.kind.grants == Some(Trait::Levitation),
                Blindfold => item.worn == Some(BodySlot::Eyes),
                _ => true,
            }
    }
}

impl Game {
    /// It cannot rise past 10, and one more for every 200 turns.
    pub(crate) fn adjust_record(&mut self, change: i32) {
        let record = &mut self.hero.faith.record;
        *record = (*record + change).clamp(-1000, (*record).max(10 + self.turn as i32 / 200));
    }

    pub(crate) fn pray(&mut self) -> Time {
        let [major, minor] = self.troubles();
        let patience = match (self.worst(major), self.worst(minor)) {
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
        if accepted && self.altar_here().is_some_and(|it| it != faith.alignment) {
            self.adjust_record(-1);
            self.notice(Notice::NothingHappens);
        } else if accepted {
            self.grant_prayer();
        } else {
            self.punish(too_soon);
        }
        Time::Free
    }

    /// The major ones and the minor ones.
    fn troubles(&self) -> [&'static [Trouble]; 2] {
        if self.rules.hero.is_full() { [&ALL_MAJOR, &ALL_MINOR] } else { [&MAJOR, &MINOR] }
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
            Lycanthropy => hero.fortunes.lycanthropy.is_some(),
            BallAndChain => hero.fortunes.is_punished,
            Lowered => hero.base != hero.peak,
            CursedLevitation | CursedGear | Blindfold => {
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
        let ([major, minor], is_full) = (self.troubles(), self.rules.hero.is_full());
        if is_full && self.hero.faith.record < 2 && self.worst(major).is_none() {
            self.adjust_record(1);
        }
        let in_temple = at_altar && self.level.is_in_room(self.hero.pos, RoomKind::Temple);
        let favor = match self.hero.faith.record {
            0 => i32::from(self.rng.lucky(2, luck) == 0),
            1..=3 => 1,
            _ => self.rng.die(luck + 2 + i32::from(at_altar) + i32::from(in_temple)),
        };
        let first = self.worst(major).or(self.worst(minor).filter(|_| favor >= 3));
        first.into_iter().filter(|_| favor >= 1).for_each(|trouble| self.fix(trouble));
        let mends_all = is_full && at_altar && favor >= 4;
        for &trouble in major.iter().chain(minor.iter().filter(|_| mends_all)) {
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
            Lycanthropy => self.cure_lycanthropy(),
            BallAndChain => self.hero.fortunes.is_punished = false,
            Lowered => self.restore_attributes(u8::MAX, true),
            Ailment(Condition::Strangled) => {
                self.hero
                    .pack
                    .slot_worn(BodySlot::Neck)
                    .and_then(|slot| self.destroy_carried(slot, 1));
            }
            CursedLevitation | CursedGear | Blindfold => {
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
            self.hero.fortunes.anger =
                self.hero.fortunes.anger.saturating_add(self.rules.hero.is_full().into());
        }
        if self.rules.hero.is_full() {
            return self.suffer_wrath();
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
