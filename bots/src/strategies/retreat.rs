//! Three ways out of a fight that is going badly.

use quaff_catalog::{ItemKind, MonsterKind, Terrain};
use quaff_protocol::{
    Action, Actor, Aim, Condition, Dir, Encumbrance, EventKind, Hunger, Monster, Observation,
};

use super::heal::is_about_to_die;
use crate::toolkit::pack::{carried, is_handy};
use crate::toolkit::{Threat, foes, hostiles};
use crate::{Decision, Situation, Strategy};

pub(super) fn is_warded(view: &Observation) -> bool {
    view.hero.engraving.is_some_and(|text| text.is_elbereth())
}

/// Whether there is dust within reach, and a fair chance of spelling the word.
pub(super) fn can_engrave(view: &Observation) -> bool {
    use Terrain::*;
    let hero = &view.hero;
    let is_dusty = matches!(
        view.map.at(hero.pos()),
        Floor | Corridor | Doorway | OpenDoor | StairsUp | StairsDown | Ice | Bridge
    );
    let is_shaky = hero.is(Condition::Stunned) || hero.is(Condition::Hallucinating);
    is_dusty && !is_shaky && hero.reaches_floor && is_handy(view)
}

/// ELB-01
fn respects_elbereth(monster: &Monster) -> bool {
    monster.kind.symbol != '@'
        && !matches!(monster.kind, MonsterKind::Minotaur | MonsterKind::Pestilence)
}

/// Whether the foes that are near will stay their hands for the word on the hero's square.
pub(super) fn is_sheltered(view: &Observation) -> bool {
    is_warded(view) && near(view, 2).all(respects_elbereth) && !was_struck(view)
}

fn near(view: &Observation, reach: i32) -> impl Iterator<Item = &Monster> + Clone {
    foes(view).filter(move |foe| foe.pos().distance(view.hero.pos()) <= reach)
}

/// Whether something has just hurt the hero in a way that the word does not stop.
fn was_struck(view: &Observation) -> bool {
    view.events.iter().filter(|event| event.turn + 1 >= view.turn).any(|event| {
        matches!(
            event.kind,
            EventKind::MagicHit { target: Actor::Hero, resisted: false, .. }
                | EventKind::Attack { target: Actor::Hero, hit: true, missile: Some(_), .. }
        )
    })
}

/// Whether a few more turns of fighting could well be the hero's last.
fn is_losing(view: &Observation) -> bool {
    let (hp, max_hp) = (view.hero.hp as f32, view.hero.max_hp as f32);
    let threat = Threat::within(view, 3);
    threat.worst > 0 && hp < 0.7 * max_hp && (hp <= threat.unlucky(2.0) || hp < 0.3 * max_hp)
}

/// Writes Elbereth when it is losing, and stays on it until it has recovered.
#[derive(Default)]
pub struct Elbereth {
    hiding: bool,
}

impl Strategy for Elbereth {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let (view, hero) = (situation.view, &situation.view.hero);
        let can_recover = situation.task.world.regeneration
            && hero.hunger < Hunger::Weak
            && (hero.hp as f32) < 0.85 * hero.max_hp as f32
            && situation.memory.frustration(situation.task) < 0.6;
        let is_outlasting =
            situation.must_endure() && Threat::within(view, 8).mean * 2.0 > hero.hp as f32;
        self.hiding = is_outlasting || (can_recover && (self.hiding || is_losing(view)));
        if situation.is_calm() && !is_warded(view) {
            return None;
        }
        if !self.hiding || !near(view, 2).all(respects_elbereth) {
            return step_off(situation);
        }
        if !is_warded(view) {
            let note = "losing this fight; Elbereth will scare them off";
            return can_engrave(view).then(|| Decision::new(Action::ELBERETH, note));
        }
        let count = Some(if situation.must_endure() { 20 } else { 8 });
        (!situation.is_calm()).then(|| Decision::new(Action::Search { count }, "safe on Elbereth"))
    }
}

/// Attacking from the word is a sin that spoils prayer (ELB-02), and walking smudges it.
fn step_off(situation: &Situation<'_>) -> Option<Decision> {
    let (view, here) = (situation.view, situation.view.hero.pos());
    let adjacent = hostiles(view).filter(|monster| monster.pos().distance(here) == 1);
    if !is_warded(view)
        || near(view, 1).next().is_none()
        || !adjacent.clone().all(respects_elbereth)
    {
        return None;
    }
    let is_free = |dir: &Dir| {
        let to = here.step(*dir);
        view.map.at(to).is_land()
            && !view.map.cuts_door(here, *dir)
            && view.monster_at(to).is_none()
            && view.trap_at(to).is_none()
    };
    let exposure =
        |dir: &Dir| foes(view).filter(|foe| foe.pos().distance(here.step(*dir)) == 1).count();
    let dir = Dir::all().filter(is_free).min_by_key(exposure)?;
    Some(situation.navigator.step(view, dir, "leaving Elbereth, to fight with a clear conscience"))
}

/// When it is losing, takes the stairs up if it can get there. Hostile monsters do not follow.
pub struct Retreat;

impl Strategy for Retreat {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, task, navigator, .. } = *situation;
        let hero = &view.hero;
        let is_free = hero.conditions.iter().all(|condition| condition == Condition::Hasted)
            && hero.encumbrance == Encumbrance::Unencumbered;
        let helps = task.world.regeneration && hero.hunger < Hunger::Weak && view.depth > 1;
        if situation.is_calm() || !is_free || !helps || !is_losing(view) {
            return None;
        }
        let stairs = &navigator.chart().stairs_up;
        if stairs.contains(hero.pos()) {
            return Some(Decision::new(Action::Ascend, "losing this fight; leaving it upstairs"));
        }
        if can_engrave(view) && near(view, 4).all(respects_elbereth) {
            return None;
        }
        let route = navigator.clear_route(view, stairs)?;
        let next = hero.pos().step(route.first);
        let gets_away = near(view, 2)
            .all(|foe| next.distance(foe.pos()) > 1 && (foe.kind.speed <= 12 || route.length <= 3));
        gets_away
            .then(|| navigator.step(view, route.first, "losing this fight; making for the stairs"))
    }
}

/// At death's door, teleports away or digs through the floor.
pub struct Escape;

impl Strategy for Escape {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, task, memory, .. } = *situation;
        if situation.is_calm() || !is_about_to_die(view) || !is_handy(view) {
            return None;
        }
        let usable = |kind| carried(view, kind).filter(|item| !memory.is_discarded(item))?.slot;
        let can_fall = view.hero.reaches_floor
            && matches!(view.map.at(view.hero.pos()), Terrain::Floor | Terrain::Corridor)
            && !situation.must_kill();
        let teleport = usable(ItemKind::ScrollOfTeleportation).map(Action::read).or_else(|| {
            Some(Action::zap(usable(ItemKind::WandOfTeleportation)?, Some(Aim::Oneself)))
        });
        let dig = usable(ItemKind::WandOfDigging).map(|wand| Action::zap(wand, Some(Aim::Down)));
        let action = teleport.filter(|_| task.world.teleport).or(dig.filter(|_| can_fall))?;
        Some(Decision::new(action, "about to die here; anywhere else is better"))
    }
}
