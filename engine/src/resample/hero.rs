//! The hero's hidden side: timers, nutrition, Luck and standing with the god.

use quaff_catalog::{Attribute, Beatitude, Named, Rank, Trait};
use quaff_protocol::{Condition, Hunger, MonsterCondition};

use super::KnownFacts;
use crate::Game;
use crate::knowledge::Length;
use crate::rng::Stream;
use crate::state::{ACTION_COST, Entrapment, Form, Hero, Pool, Training};

/// How often the doses are rolled in search of lengths that fit what the hero has felt since.
const TRIES: u32 = 200;

/// The turns that a potion adds.
fn roll_potion(condition: Condition, beatitude: Beatitude, rng: &mut Stream) -> i32 {
    let (least, spread) = match condition {
        Condition::Levitating => beatitude.pick([(250, 50), (10, 140), (0, 1)]),
        Condition::Confused => (beatitude.pick([8, 16, 24]), 7),
        Condition::Blind => (beatitude.pick([125, 250, 375]), 200),
        Condition::Hallucinating => (beatitude.pick([300, 600, 900]), 200),
        _ => (beatitude.pick([160, 100, 40]), 10),
    };
    least + rng.below(spread)
}

impl KnownFacts<'_> {
    /// Without pack, steed and conditions.
    pub(super) fn redraw_hero(&self, rng: &mut Stream) -> Hero {
        let (seen, notes, progress, turn) =
            (&self.view.hero, &self.knowledge.notes, &self.progress, self.view.turn);
        let mut hero = Hero::blank(seen.role, seen.race);
        (hero.pos, hero.base, hero.peak) = (seen.pos(), seen.attributes, progress.peak);
        if seen.hunger >= Hunger::Weak {
            hero.base.set_rank(Attribute::Str, hero.base.rank(Attribute::Str) + 1);
        }
        hero.own_hp =
            Pool::full(rng.roll_all(seen.role.hp.start) + rng.roll_all(seen.race.hp.start));
        hero.update_innate_traits();
        (1..seen.level).for_each(|_| hero.grow(rng));
        hero.own_hp = notes.own_hp.unwrap_or(hero.own_hp);
        hero.form = seen.form.map(|kind| Form {
            hp: Pool { now: seen.hp, max: seen.max_hp },
            turns: (Form::roll(kind, seen.level, rng).turns
                - turn.saturating_sub(notes.form_since) as i32)
                .max(1),
            kind,
            capacity: Form::capacity_of(kind).filter(|_| self.rules.hero.is_full()),
        });
        hero.energy = Pool { now: seen.energy, max: seen.max_energy };
        (hero.experience, hero.gold, hero.peak_level) =
            (seen.experience, seen.gold, progress.peak_level);
        (hero.starting_gold, hero.starting_experience) =
            (progress.starting_gold, progress.starting_experience);
        for &skill in self.rules.content.skills {
            hero.skills[skill] = Training::at(Rank::ALL[usize::from(progress.ranks[skill])]);
        }
        hero.skill_slots_spent = progress.skill_slots_spent;
        hero.fortunes = progress.fortunes;
        hero.spells = seen.spells.iter().map(|(spell, _)| spell).collect();
        hero.acquired = self.knowledge.traits;
        (hero.nutrition, hero.luck) = (notes.nutrition, rng.between(notes.luck[0], notes.luck[1]));
        hero.luck = (hero.luck + self.calendar.resting_luck()).clamp(-10, 10);
        if turn >= hero.next_review {
            hero.next_review = turn + rng.die(900) as u32;
        }
        let (since, timeout) = match notes.last_prayer {
            Some(prayed) => (prayed, rng.spread(350, seen.level)),
            None => (1, self.scenario.hero.prayer_timeout as i32),
        };
        hero.faith.timeout = (timeout - turn.saturating_sub(since) as i32).max(0);
        (hero.faith.alignment, hero.faith.record, hero.faith.god_is_angry) =
            (seen.alignment, notes.record, notes.god_is_angry);
        hero
    }

    pub(super) fn redraw_conditions(&self, game: &mut Game) {
        let seen = &self.view.hero;
        for &condition in
            Condition::ALL.iter().filter(|&&condition| condition < Condition::Paralyzed)
        {
            let is_explained = match condition {
                Condition::Levitating => game.hero.has(Trait::Levitation),
                _ => game.hero.is(condition),
            };
            let must_run = seen.is(condition) && !is_explained;
            if seen.is(condition) || condition == Condition::Levitating {
                self.redraw_timer(game, condition, must_run);
            }
        }
        let (hero, rng) = (&mut game.hero, &mut game.rng);
        hero.aloft = seen.is(Condition::Levitating);
        let entrapments =
            [Condition::InPit, Condition::InBearTrap, Condition::InWeb, Condition::InLava];
        hero.entrapment =
            entrapments.into_iter().find(|&entrapment| seen.is(entrapment)).map(|condition| {
                Entrapment {
                    condition,
                    left: if condition == Condition::InLava {
                        rng.between(2, 14)
                    } else {
                        rng.die(6)
                    },
                }
            });
        let shows_invisible = self.view.monsters.iter().any(|one| {
            one.is(MonsterCondition::Invisible) && self.view.visible.contains(one.pos())
        });
        if shows_invisible && !hero.has(Trait::SeeInvisible) {
            hero.sees_invisible_until = self.view.turn + rng.die(800) as u32;
        }
        // A burst of speed may be in hand.
        let thirds = if hero.is_very_fast() { 2 } else { i32::from(hero.has(Trait::Fast)) };
        if self.knowledge.notes.turn_is_new && rng.chance(thirds, 3) {
            hero.points += ACTION_COST;
        }
    }

    fn redraw_timer(&self, game: &mut Game, condition: Condition, must_run: bool) {
        let doses = &self.knowledge.notes.doses;
        let taken = doses.taken.iter().filter(|dose| dose.condition == condition);
        let lifts = condition == Condition::Levitating;
        let is_guess = taken.clone().any(|dose| matches!(dose.length, Length::Potion(_)));
        let (mut left, mut blessed) = (0, false);
        for _ in 0..TRIES {
            let mut end = 0_i64;
            blessed = false;
            for dose in taken.clone() {
                let turns = match dose.length {
                    Length::Between(least, most) => game.rng.between(least as i32, most as i32),
                    Length::Shortening => {
                        // One that would have run out before stays so, and is rolled again.
                        let left = end - i64::from(dose.turn);
                        end -= if left > 0 { left - (left / 3 + 1) } else { 0 };
                        continue;
                    }
                    Length::Potion(known) => {
                        let odds = |beatitude: Beatitude| {
                            beatitude.pick([
                                i32::from(!lifts || doses.control != Some(false)),
                                6,
                                1,
                            ])
                        };
                        let beatitude = known
                            .or_else(|| game.rng.weighted(Beatitude::ALL, odds))
                            .unwrap_or(Beatitude::Uncursed);
                        blessed = beatitude.pick([true, blessed, false]);
                        // Lifting off gives one more turn.
                        roll_potion(condition, beatitude, &mut game.rng)
                            + i32::from(lifts && end <= dose.turn.into())
                    }
                };
                end = end.max(dose.turn.into()) + i64::from(turns);
            }
            left = (end - i64::from(self.view.turn)).clamp(0, 1_000_000_000) as u32;
            // With five turns left there would have been a warning.
            if !must_run || left > if lifts && is_guess { 5 } else { 0 } {
                break;
            }
        }
        if must_run && left == 0 {
            left = game.rng.die(5) as u32;
        }
        game.hero.set_timer(condition, left);
        game.hero.levitation_control |= lifts && left > 0 && doses.control.unwrap_or(blessed);
    }
}
