//! Hiding on Elbereth.

use quaff_protocol::{Action, Actor, Condition, EventKind, Hunger, Monster};

use super::forage::eat_ration;
use super::moment::{distance, free_steps, health, idle, is_free, is_struck_unseen};
use crate::toolkit::odds::damage_per_turn;
use crate::toolkit::pack::can_write;
use crate::toolkit::{Odds, fears_elbereth, foes};
use crate::{Decision, Situation, Strategy};

/// The share of its max HP at which the hero comes out of hiding.
const RECOVERED: f32 = 0.85;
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
        let Situation { view, task, memory, journal, settings, .. } = *situation;
        let (hero, near) = (&view.hero, Odds::near_foes(view));
        let is_threatened = near.clone().next().is_some()
            || memory.is_under_attack(view)
            || journal.has_lurker(view);
        if !is_threatened
            || view.turn < self.haunted_until
            || !task.world.regeneration
            || memory.frustration(task) > 0.6
        {
            return None;
        }
        // A foe that the next blow may well kill is half the danger.
        let is_nearly_won = near.clone().count() == 1
            && near.clone().all(|foe| journal.odds.blows_to_kill(view, foe) < 1.5);
        let risk = journal.odds.risk_of_fighting_on() * if is_nearly_won { 0.4 } else { 1.0 };
        let is_low =
            health(view) < settings.hide_below as f32 && journal.odds.death_within(5) > 0.0;
        self.is_hiding |= health(view) < RECOVERED - 0.1 && (risk > settings.risk as f32 || is_low);
        // Even a hero who is whole gains by scattering a crowd.
        let is_beset = risk > 0.05
            && near.clone().filter(|foe| distance(view, foe) <= 1).count() > 1
            && !memory.is_warded(view);
        // An eel that has a grip drowns the hero at its next blow, but lets go if it is scared.
        let is_gripped = hero.is(Condition::Held)
            && near.clone().any(|foe| foe.kind.symbol == ';' && distance(view, foe) == 1);
        let is_beset = is_beset || is_gripped;
        let is_starving = hero.hunger >= Hunger::Weak && situation.prayer_chance() < 0.4;
        // The blind spell the word one time in three.
        let is_last_resort = is_starving || hero.is(Condition::Blind);
        if !(self.is_hiding || is_beset)
            || (is_last_resort && health(view) > 0.4)
            || hero.is(Condition::Engulfed)
        {
            return None;
        }
        let heeds = |foe: &Monster| {
            (fears_elbereth(foe) || hero.is(Condition::Hallucinating))
                && !journal.odds.outranges_elbereth(view, foe)
                && self.defiant.iter().all(|(id, _)| *id != foe.id)
        };
        let damage =
            |heeding: bool| -> f32 {
                let these = near.clone().filter(|foe| heeds(foe) == heeding);
                these
                    .map(|foe| {
                        damage_per_turn(view, foe).max(
                            if journal.odds.outranges_elbereth(view, foe) { 12.0 } else { 0.1 },
                        )
                    })
                    .sum()
            };
        if memory.is_warded(view) {
            let is_sniper = |foe: &Monster| {
                fears_elbereth(foe)
                    && (health(view) > 0.4 || journal.odds.outranges_elbereth(view, foe))
            };
            let must_fight =
                near.clone().any(|foe| !heeds(foe) && (distance(view, foe) == 1 || is_sniper(foe)));
            if let Some(meal) =
                eat_ration(situation).filter(|_| !must_fight && hero.hunger >= Hunger::Weak)
            {
                return Some(meal);
            }
            // The word wears away, so it is checked at every turn while a foe is close.
            let count =
                if journal.has_lurker(view) || foes(view).any(|foe| distance(view, foe) <= 4) {
                    1
                } else {
                    3
                };
            return (!must_fight).then(|| Decision::new(idle(view, count), "safe on Elbereth"));
        }
        let is_cornered = near.clone().any(|foe| !heeds(foe) && distance(view, foe) <= 2);
        if damage(false) > damage(true)
            && (is_cornered || damage(true) == 0.0 || health(view) > 0.4)
        {
            return None;
        }
        if can_write(view) {
            return Some(Decision::new(
                Action::ELBERETH,
                "this fight is too risky; writing Elbereth",
            ));
        }
        let is_on_stone = hero.conditions.is_empty() && is_free(view) && hero.has_hands();
        let exposure =
            |&(_, to): &(_, _)| near.clone().filter(|foe| foe.pos().distance(to) <= 1).count();
        let (dir, _) = free_steps(view).filter(|_| is_on_stone).min_by_key(exposure)?;
        Some(situation.navigator.step(view, dir, "stepping to where there is dust to write in"))
    }
}
