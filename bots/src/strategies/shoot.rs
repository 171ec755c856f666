//! Attacking from a distance, with missiles, spells and wands.

use quaff_catalog::{Flag, ItemClass, Magic, Potion, Spell};
use quaff_protocol::{
    Action, Attitude, Condition, Dir, Hunger, Item, Monster, MonsterCondition, Observation,
};

use super::retreat::is_warded;
use crate::toolkit::pack::is_handy;
use crate::toolkit::threat::{bursts, freezes_attacker, is_nuisance};
use crate::toolkit::throwing::flies_well;
use crate::toolkit::{cost_of_fight, foes, hostiles, throw_line, throw_range, throw_weapon};
use crate::{Decision, Situation, Strategy};

/// Every beam and ray reaches this far.
const SURE_RANGE: i32 = 6;

/// A fight is hard if it is likely to cost more than this share of the HP that are left.
const HARD_FIGHT: f32 = 0.6;

/// Throws missiles and casts force bolt at whatever is in line, and saves wands for hard fights.
pub struct Shoot;

impl Strategy for Shoot {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero, here) = (situation.view, &situation.view.hero, situation.view.hero.pos());
        let is_unsteady = [Condition::Confused, Condition::Stunned].into_iter().any(|c| hero.is(c));
        if view.monsters.is_empty() || !is_handy(view) || is_warded(view) || is_unsteady {
            return None;
        }
        // What is broken in a real shop must be paid for, and what lands there is the shop's.
        if view.branch.is_some() && hero.shop.is_some() {
            return None;
        }
        if situation.is_calm() {
            // Left alive, it drifts after the hero and ends up blocking a corridor.
            let eye = hostiles(view).find(|it| match it.pos().distance(here) {
                distance @ ..=3 if bursts(it) => distance > 1 && is_alone(view, it),
                distance => distance <= 3 && freezes_attacker(view, it),
            })?;
            let dir = here.line_to(eye.pos())?;
            if view.branch.is_some() && endangers_bystander(view, dir) {
                return None;
            }
            let throw = throw_weapon(view, eye.pos()).filter(|_| hero.conditions.is_empty())?;
            let note = if bursts(eye) {
                "its blast will not reach this far"
            } else {
                "a floating eye is safe to kill from here"
            };
            return Some(Decision::new(throw, note));
        }
        let distance = |foe: &Monster| foe.pos().distance(here);
        let near = foes(view).filter(|foe| distance(foe) <= SURE_RANGE);
        let is_hard = near.clone().map(|foe| cost_of_fight(view, foe)).sum::<f32>()
            > HARD_FIGHT * hero.hp as f32;
        let lined_up = near.filter_map(|foe| Some((foe, throw_line(view, here, foe.pos())?)));
        let lined_up = lined_up.filter(|&(_, dir)| !endangers_bystander(view, dir));
        let (foe, dir) =
            lined_up.max_by_key(|(foe, _)| (cost_of_fight(view, foe) * 10.0) as i32)?;
        let cost = cost_of_fight(view, foe);

        if is_hard && cost > 0.25 * hero.hp as f32 {
            let wands = view.inventory.iter().filter(|it| it.class == ItemClass::Wand);
            let ranked = wands.filter_map(|wand| Some((promise(situation, wand, foe, dir)?, wand)));
            if let Some((_, wand)) = ranked.max_by_key(|(promise, _)| *promise) {
                return Some(Decision::new(
                    Action::zap(wand.slot?, Some(dir.into())),
                    "this fight is worth a charge",
                ));
            }
            let is_speed = |it: &&Item| situation.memory.lore.potion(it) == Some(Potion::Speed);
            if let Some(potion) =
                view.inventory.iter().find(is_speed).filter(|_| !hero.is(Condition::Hasted))
            {
                return Some(Decision::new(Action::quaff(potion.slot?), "speed for a hard fight"));
            }
        }
        let spell = Spell::ForceBolt;
        let can_cast = hero.spells.chance(spell).is_some_and(|percent| percent >= 60)
            && hero.energy >= spell.energy.into()
            && hero.hunger < Hunger::Weak;
        if can_cast && (cost > 0.12 * hero.hp as f32 || is_nuisance(foe.kind)) {
            return Some(Decision::new(
                Action::Cast { spell, dir: Some(dir.into()) },
                "casting force bolt",
            ));
        }
        // Aloft, the recoil could carry the hero anywhere.
        let is_disarmed = view.wielded().is_none();
        let has_room =
            foes(view).all(|foe| distance(foe) > 1) || (is_disarmed && distance(foe) == 1);
        if !has_room
            || hero.is(Condition::Levitating)
            || foe.is(MonsterCondition::Fleeing)
            || distance(foe) > 4
        {
            return None;
        }
        let is_missile =
            |it: &&Item| flies_well(it) && !it.wielded && throw_range(view, it) >= distance(foe);
        let item = view
            .inventory
            .iter()
            .find(is_missile)
            .filter(|_| cost > 2.0 || is_disarmed || is_nuisance(foe.kind))?
            .slot?;
        Some(Decision::new(Action::Throw { item, dir: dir.into() }, "a free shot"))
    }
}

/// How much a wand promises against a foe. `None` if it would be useless, or as bad for the hero.
fn promise(situation: &Situation<'_>, wand: &Item, foe: &Monster, dir: Dir) -> Option<u8> {
    let view = situation.view;
    if situation.memory.is_discarded(wand) {
        return None;
    }
    let Some(magic) = wand.kind.and_then(|kind| kind.magic) else {
        return (situation.memory.lore.is_untried(wand) && !may_rebound(view, dir)).then_some(1);
    };
    let resisted =
        magic.resisted_by.is_some_and(|resistance| foe.kind.resists.contains(resistance));
    let is_immune =
        magic.resisted_by.is_some_and(|resistance| view.hero.traits.contains(resistance));
    if resisted || (magic.ray && !is_immune && may_rebound(view, dir)) {
        return None;
    }
    match magic {
        Magic::Sleep if foe.kind.magic_resistance < 70 => Some(6),
        Magic::Fire | Magic::Cold => Some(5),
        Magic::Striking => Some(4),
        Magic::MagicMissile if foe.pos().distance(view.hero.pos()) > 1 => Some(3),
        Magic::Teleportation if situation.task.world.teleport && !situation.must_kill() => Some(2),
        Magic::Polymorph if !foe.kind.has(Flag::Unique) && foe.kind.difficulty > 10 => Some(2),
        _ => None,
    }
}

/// A shot does not stop at its target, and an angry shopkeeper is worse than most foes.
fn endangers_bystander(view: &Observation, dir: Dir) -> bool {
    let is_in_line = |monster: &Monster| view.hero.pos().line_to(monster.pos()) == Some(dir);
    view.monsters.iter().any(|monster| monster.attitude != Attitude::Hostile && is_in_line(monster))
}

/// Whether no one stands next to it.
fn is_alone(view: &Observation, monster: &Monster) -> bool {
    view.monsters.iter().all(|other| other.pos().distance(monster.pos()) != 1)
}

/// A ray flies up to 13 squares, and comes straight back from a wall.
fn may_rebound(view: &Observation, dir: Dir) -> bool {
    let line = std::iter::successors(Some(view.hero.pos()), |pos| Some(pos.step(dir)));
    line.skip(1).take(6).any(|pos| !view.map.at(pos).passable)
}
