//! Fighting hand to hand.

use quaff_catalog::{AttackEffect, Terrain};
use quaff_protocol::{
    Action, Actor, Attitude, Condition, Dir, Encumbrance, EventKind, Monster, MonsterCondition,
    Observation,
};

use super::moment::{distance, free_steps, is_free, is_reeling, rearm};
use crate::toolkit::odds::{damage_per_turn, pace};
use crate::toolkit::threat::{is_nuisance, petrifies_attacker};
use crate::toolkit::{foes, hostiles, is_best_left_alone};
use crate::{Decision, Situation, Strategy};

/// The turns for which a foe two squares off is left to make the last step.
const PATIENCE: u32 = 3;

/// Strikes the most pressing foe in reach, backs away from a slow one that it should not touch, and
/// gropes for unseen ones.
#[derive(Default)]
pub struct Melee {
    waited: u32,
    empty_swings: usize,
}

/// Whether it is better walked away from.
fn is_shunned(&Situation { view, journal, .. }: &Situation<'_>, foe: &Monster) -> bool {
    let paralyzes = foe.kind.passive().is_some_and(|it| it.effect == AttackEffect::Paralyze);
    let is_too_much = journal.odds.is_overwhelming(view, foe) || paralyzes;
    petrifies_attacker(view, foe) || (is_too_much && pace(view, foe) <= 0.5)
}

impl Strategy for Melee {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, journal, navigator, .. } = *situation;
        let (hero, here) = (&view.hero, view.hero.pos());
        if hero.encumbrance >= Encumbrance::Overtaxed {
            return None;
        }
        if hero.is(Condition::Engulfed) {
            return Some(Decision::new(Action::Attack { dir: Dir::N }, "fighting from within"));
        }
        let mut adjacent = foes(view).filter(|foe| distance(view, foe) == 1);
        if !situation.must_kill()
            && is_free(view)
            && adjacent.clone().any(|it| is_shunned(situation, it))
        {
            let mut away =
                free_steps(view).filter(|(_, to)| foes(view).all(|it| it.pos().distance(*to) > 1));
            if let Some((dir, _)) = away.next() {
                return Some(navigator.step(view, dir, "keeping out of its reach"));
            }
        }
        let is_helpless = |it: &&Monster| {
            distance(view, it) == 1
                && !is_best_left_alone(it)
                && (it.is(MonsterCondition::Immobile) || journal.is_put_to_sleep(view, it))
        };
        let urgency = |foe: &&Monster| {
            let harm = damage_per_turn(view, foe)
                + if is_nuisance(foe.kind) || journal.odds.outranges_elbereth(view, foe) {
                    10.0
                } else {
                    0.0
                };
            (100.0 * harm / journal.odds.blows_to_kill(view, foe)) as i32
        };
        let touchable = adjacent.by_ref().filter(|foe| !petrifies_attacker(view, foe));
        if let Some(foe) =
            touchable.max_by_key(urgency).or_else(|| hostiles(view).find(is_helpless))
        {
            self.waited = 0;
            let is_friend =
                |it: &Monster| it.attitude != Attitude::Hostile && distance(view, it) == 1;
            if is_reeling(view)
                && view.monsters.iter().any(is_friend)
                && journal.odds.death_within(5) < 0.01
            {
                return Some(Decision::new(Action::WAIT, "a stray blow could hit a friend"));
            }
            let attack =
                Decision::new(Action::Attack { dir: here.line_to(foe.pos())? }, "fighting");
            return rearm(situation).or(Some(attack));
        }
        if let Some(decision) = self.grope(view) {
            return Some(decision);
        }
        let is_coming = |foe: &Monster| distance(view, foe) == 2 && foe.kind.speed >= 6;
        if !foes(view).any(is_coming) {
            self.waited = self.waited.min(PATIENCE * u32::from(!situation.is_calm()));
            return None;
        }
        self.waited += 1;
        let wait = Decision::new(Action::WAIT, "whoever steps up is struck first");
        (self.waited <= PATIENCE).then_some(wait)
    }
}

impl Melee {
    fn grope(&mut self, view: &Observation) -> Option<Decision> {
        let (mut is_attacked, mut has_found) = (view.hero.is(Condition::Held), false);
        for event in &view.events {
            match event.kind {
                EventKind::Attack {
                    attacker: Actor::Unseen,
                    target: Actor::Hero,
                    missile: None,
                    ..
                } => is_attacked = true,
                EventKind::Attack {
                    attacker: Actor::Hero,
                    target: Actor::Unseen,
                    missile: None,
                    ..
                } => has_found = true,
                EventKind::Killed { by: Some(Actor::Hero), .. } => {
                    (is_attacked, has_found) = (false, false)
                }
                _ => {}
            }
        }
        if !is_attacked && !has_found {
            return None;
        }
        self.empty_swings += usize::from(!has_found);
        let here = view.hero.pos();
        let marked = view
            .presences
            .iter()
            .flatten()
            .filter_map(|it| here.line_to(it.pos()).filter(|_| it.pos().distance(here) == 1));
        let mut choices = Vec::from_iter(marked);
        if choices.is_empty() {
            choices.extend(Dir::all().filter(|&dir| {
                let terrain = view.map.at(here.step(dir));
                (terrain.passable || terrain == Terrain::Unexplored)
                    && view.monster_at(here.step(dir)).is_none()
            }));
            if view.presences.is_some() && choices.len() > 2 {
                return Some(Decision::new(Action::SEARCH, "feeling for an unseen attacker"));
            }
        }
        let dir = choices[self.empty_swings.checked_rem(choices.len())?];
        Some(Decision::new(Action::Attack { dir }, "something unseen is attacking"))
    }
}
