//! Making, opening and eating tins.

use quaff_catalog::{Attribute, Beatitude, ItemKind, Quality, Skill, Tin};
use quaff_protocol::{Condition, Decline, EventKind, Failure, Harm, Letter, Notice};

use super::no_rule_for;
use crate::state::{Item, Known, Provenance};
use crate::turn::Time;
use crate::{Game, legality};

/// The longest delay that the hero will put up with.
const PATIENCE: i32 = 50;

impl Game {
    /// Turns a whole corpse into a homemade tin, which has the beatitude of the kit.
    pub(super) fn tin(
        &mut self,
        slot: Letter,
        kit: &Item,
        named: (Option<Letter>, Option<u32>),
    ) -> Time {
        let find = if self.rules.senses.is_full() {
            quaff_protocol::legality::corpse_to_tin
        } else {
            legality::corpse_to_tin
        };
        let meant = find(self.observation(), named).ok().copied();
        let corpse = meant.and_then(|seen| self.take_one(seen.slot, Some(seen.id)));
        let (Some(mut before), Some(corpse)) = (meant, corpse) else {
            return self.fail(Failure::Gone);
        };
        before.count = 1;
        self.hero.pack.edit(slot, |kit| kit.charges -= 1);
        let mut tin = Item {
            beatitude: kit.beatitude,
            species: corpse.species,
            race: corpse.race,
            tin: Some(Tin::Homemade),
            // The hero knows as much of its beatitude as of the kit's, and that one kit's tins are alike.
            known: Known {
                details: true,
                beatitude: kit.known.beatitude,
                provenance: Provenance::SplitFrom(kit.known.id),
                ..Known::default()
            },
            ..Item::new(ItemKind::Tin, 1)
        };
        let after = self.examine_item(&mut tin);
        self.emit(EventKind::ItemChanged { before, after });
        if !self.stow(tin) {
            self.come_to_rest(tin, self.hero.pos);
        }
        Time::Spent
    }

    /// The actions that it takes to open a tin. They depend on its beatitude and on what is
    /// wielded.
    fn opening_delay(&mut self, tin: &Item) -> i32 {
        let tool = self.hero.pack.wielded();
        let opener =
            tool.filter(|tool| tool.kind.has(Quality::OpensTins)).map(|tool| tool.beatitude);
        let is_handy = |tool: &Item| !tool.kind.has(Quality::UselessOnTins);
        let blade = tool.filter(is_handy).and_then(|tool| tool.kind.weapon);
        match (opener, blade.map(|blade| blade.skill)) {
            _ if tin.is_blessed() => {
                self.rng.between(0, i32::from(opener != Some(Beatitude::Blessed)))
            }
            (Some(opener), _) => self.rng.between(0, opener.pick([0, 1, 2])),
            (_, Some(Skill::Dagger | Skill::Knife)) => 3,
            (_, Some(Skill::Axe | Skill::PickAxe)) => 6,
            _ => {
                let body = self.hero.attributes();
                10 + self.rng.between(0, 500 / (i32::from(body.dex) + body.might()))
            }
        }
    }

    /// The tin stays where it is until it is open.
    pub(super) fn open_tin(
        &mut self,
        tin: &Item,
        slot: Option<Letter>,
        decline: Option<Decline>,
    ) -> Time {
        let delay = self.opening_delay(tin);
        if !self.work_for(delay.min(PATIENCE)) {
            return Time::Free;
        }
        if delay > PATIENCE {
            self.tell_of_failure(Failure::TinResists);
            return Time::Spent;
        }
        let Some(mut tin) = self.take_one(slot, Some(tin.known.id)) else {
            return self.fail(Failure::Gone);
        };
        if tin.is_cursed() && self.rng.one_in(8) {
            self.suffer_exploding_tin();
            return Time::Spent;
        }
        tin.known.details = true;
        let item = self.examine_item(&mut tin);
        self.emit(EventKind::TinOpened { item });
        let declined = match decline.unwrap_or(Decline::Never) {
            Decline::Always => true,
            Decline::Cannibalism => {
                tin.species.is_some_and(|meat| self.is_cannibalism(meat, tin.race))
            }
            Decline::Never => false,
            answer => {
                no_rule_for(answer);
                false
            }
        };
        if declined {
            self.notice(Notice::Declined);
        } else {
            self.emit(EventKind::Ate { item, finished: true });
            self.eat_contents(&tin);
            self.hero.cap_figures();
        }
        Time::Spent
    }

    /// The blast is stronger on deeper levels, and stuns for as many turns as it does damage.
    fn suffer_exploding_tin(&mut self) {
        let depth = i32::from(self.level.depth());
        let force = self.rng.die(if depth < 5 { 5 + depth } else { 7 + depth / 2 });
        self.hurt_physically(force, Harm::Tin, None);
        self.afflict(Condition::Stunned, force);
    }

    fn eat_contents(&mut self, tin: &Item) {
        if let Some(meat) = tin.species {
            self.answer_for_eating(meat, tin.race);
            self.absorb_meat(meat);
        }
        let homemade = tin.tin == Some(Tin::Homemade);
        if tin.beatitude.pick([false, homemade && self.rng.one_in(7), true]) {
            self.notice(Notice::RottenTin);
            let turns = self.rng.between(10, 24);
            return self.afflict(Condition::Vomiting, turns);
        }
        self.hero.nutrition += match tin.tin {
            Some(Tin::Homemade) => 50,
            Some(Tin::Spinach) => {
                self.adjust(Attribute::Str, 1);
                if tin.is_blessed() { 600 } else { self.rng.between(401, 600) }
            }
            Some(Tin::Preserved) => self.rng.between(20, 500),
            sort => return no_rule_for(sort),
        };
    }
}
