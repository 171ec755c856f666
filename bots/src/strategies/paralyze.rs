//! Using potions of paralysis on monsters.

use quaff_catalog::{ItemKind, Trait};
use quaff_protocol::{Action, Dir, Item, Monster, MonsterCondition, Observation, Pos, Squares};

use super::retreat::is_warded;
use crate::toolkit::pack::is_handy;
use crate::toolkit::{Threat, cost_of_fight, hostiles, throw_line, throw_range};
use crate::{Decision, Situation, Strategy};

/// A monster that would need more turns than this to kill the hero is not worth a potion.
const HARMLESS_TURNS: f32 = 12.0;
/// Below this chance to hit, a throw mostly wastes the potion.
const WORST_THROW: f32 = 0.35;
/// The turns for which an approaching monster is awaited.
const PATIENCE: u32 = 20;

/// Paralyzes dangerous monsters: by throwing from beyond the vapors if it can, otherwise by hand.
#[derive(Default)]
pub struct Paralyze {
    waited: u32,
}

impl Paralyze {
    /// Whether this strategy would use the item.
    pub fn has_use_for(_: &Situation<'_>, item: &Item) -> bool {
        matches!(item.kind, Some(ItemKind::PotionOfParalysis | ItemKind::RingOfFreeAction))
    }
}

impl Strategy for Paralyze {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero) = (situation.view, &situation.view.hero);
        let potions =
            view.inventory.iter().filter(|item| item.kind == Some(ItemKind::PotionOfParalysis));
        let potion = potions.max_by_key(|item| item.wielded)?;
        if !is_handy(view) || is_warded(view) {
            return None;
        }
        let distance = |monster: &Monster| monster.pos().distance(hero.pos());
        // A sleeper that the goal does not ask for is best left asleep.
        let must_kill = situation.must_kill();
        let foe = hostiles(view)
            .filter(|monster| {
                must_kill || distance(monster) == 1 || !monster.is(MonsterCondition::Asleep)
            })
            .filter(|monster| is_worth_a_potion(view, monster))
            .filter(|monster| must_kill || distance(monster) <= 8)
            .min_by_key(|m| distance(m));
        let Some(foe) = foe else {
            self.waited = 0;
            return situation.must_endure().then(|| back_off(situation))?;
        };
        if distance(foe) == 1 {
            at_close_quarters(view, potion, foe)
        } else {
            self.at_range(situation, potion, foe)
        }
    }
}

impl Paralyze {
    fn at_range(
        &mut self,
        situation: &Situation<'_>,
        potion: &Item,
        foe: &Monster,
    ) -> Option<Decision> {
        let view = situation.view;
        let (here, chance) = (view.hero.pos(), throw_chance(view));
        let ranges = 2..=throw_range(view, potion).min(useful_range(foe));
        let aim_from = |pos: Pos| {
            let worthwhile = chance >= WORST_THROW && ranges.contains(&pos.distance(foe.pos()));
            worthwhile.then(|| throw_line(view, pos, foe.pos()))?
        };
        if let Some(dir) = aim_from(here) {
            let (distance, percent) = (here.distance(foe.pos()), 100.0 * chance);
            let note =
                format!("it is {distance} squares off, beyond the vapors; {percent:.0}% to hit");
            return Some(Decision::new(
                Action::Throw { item: potion.slot?, dir: dir.into() },
                note,
            ));
        }
        if hostiles(view).any(|monster| monster.pos().distance(here) == 1) {
            return None;
        }
        self.waited += 1;
        if chance < WORST_THROW && !potion.wielded {
            wield(view, potion, "too clumsy to throw it, so taking it in hand")
        } else if !foe.is(MonsterCondition::Asleep) && self.waited <= PATIENCE {
            Some(Decision::new(Action::WAIT, "letting it come nearer"))
        } else {
            let mut stands = Squares::from_iter([foe.pos()]);
            (0..*ranges.end()).for_each(|_| stands = stands.grown());
            let will_do = |pos: &Pos| {
                if potion.wielded { pos.distance(foe.pos()) == 1 } else { aim_from(*pos).is_some() }
            };
            let stands = stands.iter().filter(will_do).collect();
            let route = situation.navigator.clear_route(view, &stands)?;
            Some(situation.navigator.step_along(view, &route, "getting within reach of it"))
        }
    }
}

/// Where it is enough to last, a frozen brute is not fought but kept at throwing distance.
fn back_off(situation: &Situation<'_>) -> Option<Decision> {
    let (view, here) = (situation.view, situation.view.hero.pos());
    let brute = hostiles(view).find(|monster| {
        monster.is(MonsterCondition::Immobile)
            && monster.pos().distance(here) < 6
            && cost_of_fight(view, monster) >= 4.0 * view.hero.hp as f32
    })?;
    let stand = |dir| {
        let line = std::iter::successors(Some(brute.pos()), |pos| Some(pos.step(dir)));
        let clear = line.skip(1).take(6).take_while(|&pos| view.map.at(pos).is_land());
        clear.last().filter(|pos| pos.distance(brute.pos()) > here.distance(brute.pos()).max(2))
    };
    let stands: Squares = Dir::all().filter_map(stand).collect();
    let route = situation.navigator.clear_route(view, &stands)?;
    Some(situation.navigator.step_along(view, &route, "backing off, for when it thaws"))
}

/// Turns of paralysis spent walking up to the monster are wasted, so a slow one is let nearer.
fn useful_range(foe: &Monster) -> i32 {
    2 + 2 * i32::from(foe.kind.speed.div_ceil(12))
}

/// A thrown miss breaks at the hero's feet, but a swing that misses keeps the potion.
fn at_close_quarters(view: &Observation, potion: &Item, foe: &Monster) -> Option<Decision> {
    let hero = &view.hero;
    let dir = hero.pos().line_to(foe.pos())?;
    let immune = hero.traits.contains(Trait::FreeAction);
    let is_other_danger = |other: &Monster| {
        other.id != foe.id
            && !other.is(MonsterCondition::Immobile)
            && other.pos().distance(hero.pos()) <= 3
    };
    if !immune && hostiles(view).any(is_other_danger) {
        return None;
    }
    if potion.wielded {
        let note = "breaking the potion on it";
        Some(Decision::new(Action::Attack { dir }, note))
    } else if immune && throw_chance(view) >= WORST_THROW {
        let note = "free action stops the vapors, so a point-blank throw is safe";
        Some(Decision::new(Action::Throw { item: potion.slot?, dir: dir.into() }, note))
    } else {
        wield(view, potion, "a missed throw would bring the vapors, so taking it in hand")
    }
}

fn wield(view: &Observation, potion: &Item, note: &'static str) -> Option<Decision> {
    let stuck = view.wielded().is_some_and(Item::is_known_cursed);
    (!stuck).then(|| Decision::new(Action::Wield { item: potion.slot }, note))
}

/// The chance that a thrown potion hits, which depends only on Dexterity.
fn throw_chance(view: &Observation) -> f32 {
    f32::from(view.hero.attributes.dex - 1) / 25.0
}

fn is_worth_a_potion(view: &Observation, monster: &Monster) -> bool {
    let out_of_it = monster.is(MonsterCondition::Immobile) || monster.is(MonsterCondition::Fleeing);
    let hp = view.hero.hp as f32;
    !out_of_it
        && Threat::per_turn(view, monster).mean * HARMLESS_TURNS >= hp
        && cost_of_fight(view, monster) >= hp / 3.0
}
