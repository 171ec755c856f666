//! Hiding on Elbereth.

use quaff_protocol::{Action, Actor, Condition, EventKind, Hunger, Monster, Pos};

use super::forage::eat_ration;
use super::moment::{distance, free_steps, health, idle, is_free, is_struck_unseen};
use crate::toolkit::odds::damage_per_turn;
use crate::toolkit::pack::can_write;
use crate::toolkit::{Odds, fears_elbereth, foes};
use crate::{Decision, Situation, Strategy};

/// The share of its max HP at which the hero comes out of hiding.
const RECOVERED: f32 = 0.85;
/// Below this share, even a poor chance of cover is better than a fight.
const WEAK: f32 = 0.4;
/// The turns for which a monster that has got past the word is expected to do so again.
const DEFIANCE: u32 = 12;

/// Writes Elbereth while there is still time for a slip or two, and stays on it until it is well.
#[derive(Default)]
pub struct Hide {
    is_hiding: bool,
    was_warded: bool,
    /// The turn until which something invisible that ignores the word is taken to be near.
    haunted_until: u32,
    /// The monsters that have hurt the hero in spite of the word, each with the turn.
    defiant: Vec<(u32, u32)>,
}

impl Strategy for Hide {
    fn observe(&mut self, &Situation { view, memory, .. }: &Situation<'_>) {
        let is_warded = memory.is_warded(view);
        let has_stood_on_it = std::mem::replace(&mut self.was_warded, is_warded) && is_warded;
        self.defiant.retain(|(_, turn)| view.turn < turn + DEFIANCE);
        for event in view.events.iter().filter(|_| has_stood_on_it) {
            if let EventKind::Attack {
                attacker: Actor::Monster { id, kind },
                target: Actor::Hero,
                hit: true,
                ..
            } = event.kind
                && kind.symbol != '@'
            {
                self.defiant.push((id, event.turn));
            }
        }
        if has_stood_on_it && is_struck_unseen(view) {
            self.haunted_until = view.turn + DEFIANCE;
        }
        self.is_hiding &= health(view) < RECOVERED;
    }

    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        if !self.wants_cover(situation) {
            None
        } else if situation.memory.is_warded(situation.view) {
            self.stay(situation)
        } else {
            self.write(situation)
        }
    }
}

impl Hide {
    fn wants_cover(&mut self, situation: &Situation<'_>) -> bool {
        let Situation { view, task, memory, journal, settings, .. } = *situation;
        let (hero, odds, near) = (&view.hero, &journal.odds, Odds::near_foes(view));
        let is_threatened = near.clone().next().is_some()
            || memory.is_under_attack(view)
            || journal.has_lurker(view);
        let is_futile = view.turn < self.haunted_until
            || !task.world.regeneration
            || memory.frustration(task) > 0.6;
        if !is_threatened || is_futile {
            return false;
        }
        // A foe that the next blow may well kill is less of a danger.
        let is_nearly_won = near.clone().count() == 1
            && near.clone().all(|foe| odds.blows_to_kill(view, foe) < 1.5);
        let risk = odds.risk_of_fighting_on() * if is_nearly_won { 0.4 } else { 1.0 };
        let is_low = health(view) < settings.hide_below as f32 && odds.death_within(5) > 0.0;
        self.is_hiding |= health(view) < RECOVERED - 0.1 && (risk > settings.risk as f32 || is_low);

        let mut adjacent = near.filter(|foe| distance(view, foe) <= 1);
        // Even a hero who is whole gains by scattering a crowd.
        let is_beset = risk > 0.05 && adjacent.clone().count() > 1 && !memory.is_warded(view);
        // An eel that has a grip drowns the hero at its next blow, but lets go if it is scared.
        let is_gripped = hero.is(Condition::Held) && adjacent.any(|foe| foe.kind.symbol == ';');
        let is_starving = hero.hunger >= Hunger::Weak && situation.prayer_chance() < 0.4;
        // The blind spell the word one time in three.
        let had_better_fight = (is_starving || hero.is(Condition::Blind)) && health(view) > WEAK;
        (self.is_hiding || is_beset || is_gripped)
            && !had_better_fight
            && !hero.is(Condition::Engulfed)
    }

    /// Whether the word can be counted on to stop it.
    fn stops(&self, &Situation { view, journal, .. }: &Situation<'_>, foe: &Monster) -> bool {
        (fears_elbereth(foe) || view.hero.is(Condition::Hallucinating))
            && !journal.odds.outranges_elbereth(view, foe)
            && self.defiant.iter().all(|(id, _)| *id != foe.id)
    }

    /// Waits on the word, unless a foe that it does not stop has to be fought.
    fn stay(&self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, journal, .. } = *situation;
        let is_sniper = |foe: &Monster| {
            fears_elbereth(foe)
                && (health(view) > WEAK || journal.odds.outranges_elbereth(view, foe))
        };
        let mut unstopped = Odds::near_foes(view).filter(|foe| !self.stops(situation, foe));
        if unstopped.any(|foe| distance(view, foe) == 1 || is_sniper(foe)) {
            return None;
        }
        // The word wears away, so it is checked at every turn while a foe is close.
        let is_close = journal.has_lurker(view) || foes(view).any(|foe| distance(view, foe) <= 4);
        let wait = Decision::new(idle(view, if is_close { 1 } else { 3 }), "safe on Elbereth");
        eat_ration(situation).filter(|_| view.hero.hunger >= Hunger::Weak).or(Some(wait))
    }

    /// Writes the word, unless most of the damage would come anyway.
    fn write(&self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, journal, navigator, .. } = *situation;
        let (hero, near) = (&view.hero, Odds::near_foes(view));
        let harm = |foe: &Monster| {
            let least = if journal.odds.outranges_elbereth(view, foe) { 12.0 } else { 0.1 };
            damage_per_turn(view, foe).max(least)
        };
        let mut unstopped = near.clone().filter(|foe| !self.stops(situation, foe));
        let spared: f32 = near.clone().filter(|foe| self.stops(situation, foe)).map(harm).sum();
        let is_little_use = unstopped.clone().map(harm).sum::<f32>() > spared;
        let is_cornered = unstopped.any(|foe| distance(view, foe) <= 2);
        if is_little_use && (is_cornered || spared == 0.0 || health(view) > WEAK) {
            return None;
        }
        if can_write(view) {
            let note = "this fight is too risky; writing Elbereth";
            return Some(Decision::new(Action::ELBERETH, note));
        }
        let is_on_stone = hero.conditions.is_empty() && is_free(view) && hero.has_hands();
        let exposure = |to: Pos| near.clone().filter(|foe| foe.pos().distance(to) <= 1).count();
        let (dir, _) = free_steps(view).filter(|_| is_on_stone).min_by_key(|it| exposure(it.1))?;
        Some(navigator.step(view, dir, "stepping to where there is dust to write in"))
    }
}
