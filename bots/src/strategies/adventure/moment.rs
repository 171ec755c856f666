//! Questions about the present moment that several strategies ask.

use quaff_catalog::{Terrain, Trait};
use quaff_protocol::{
    Action, Actor, Attitude, Condition, Dir, EventKind, Monster, Observation, Pos, Squares,
};

use crate::toolkit::pack::can_write;
use crate::toolkit::{Odds, fears_elbereth, foes};
use crate::{Decision, Situation};

pub(super) fn health(view: &Observation) -> f32 {
    view.hero.hp as f32 / view.hero.max_hp.max(1) as f32
}

pub(super) fn distance(view: &Observation, monster: &Monster) -> i32 {
    monster.pos().distance(view.hero.pos())
}

/// Whether nothing can get at the hero for so many turns.
pub(super) fn has_time(
    &Situation { view, memory, journal, .. }: &Situation<'_>,
    turns: i32,
) -> bool {
    // One that is only sensed, and has long failed to come, is behind a wall.
    let is_walled_off = |foe: &Monster| {
        journal.lull(view) > 100
            && distance(view, foe) > 1
            && !view.visible.contains(foe.pos())
            && view.hero.traits.contains(Trait::Telepathy)
    };
    !memory.is_under_attack(view)
        && (turns < 4 || !journal.has_lurker(view))
        && foes(view).all(|foe| {
            is_walled_off(foe) || 12 * (distance(view, foe) - 1) > turns * i32::from(foe.kind.speed)
        })
}

/// Whether the hero is well, in its own shape, and has time for a chore that may go wrong.
pub(super) fn is_at_leisure(situation: &Situation<'_>) -> bool {
    use Condition::{Deaf, Hasted, Invisible};
    let (view, hero) = (situation.view, &situation.view.hero);
    health(view) >= 0.85
        && hero.conditions.iter().all(|it| matches!(it, Deaf | Hasted | Invisible))
        && hero.form.is_none()
        && has_time(situation, 20)
}

/// Whether the hero's moves and blows may go astray.
pub(super) fn is_reeling(view: &Observation) -> bool {
    view.hero.is(Condition::Confused) || view.hero.is(Condition::Stunned)
}

/// Whether the hero can walk away.
pub(super) fn is_free(view: &Observation) -> bool {
    use Condition::{Engulfed, Held, InBearTrap, InPit, InWeb, Punished};
    !is_reeling(view)
        && ![Engulfed, Held, InBearTrap, InPit, InWeb, Punished].iter().any(|&it| view.hero.is(it))
}

/// Whether something has just hurt the hero from afar, where Elbereth does not reach.
pub(super) fn is_shot_at(view: &Observation) -> bool {
    view.events.iter().filter(|event| event.turn + 1 >= view.turn).any(|event| match event.kind {
        EventKind::MagicHit { target: Actor::Hero, resisted, .. } => !resisted,
        EventKind::Attack { target: Actor::Hero, missile, hit, .. } => missile.is_some() && hit,
        _ => false,
    })
}

/// Whether something invisible has just struck at a hero who can see.
pub(super) fn is_struck_unseen(view: &Observation) -> bool {
    let is_blow = |kind| {
        matches!(
            kind,
            EventKind::Attack { attacker: Actor::Unseen, target: Actor::Hero, missile: None, .. }
        )
    };
    !view.hero.is(Condition::Blind) && view.events.iter().any(|event| is_blow(event.kind))
}

/// Whether all the foes that are close would be held off by Elbereth.
fn would_elbereth_do(&Situation { view, memory, journal, .. }: &Situation<'_>) -> bool {
    let is_deluded = view.hero.is(Condition::Hallucinating);
    let is_reached = is_shot_at(view) || (memory.is_warded(view) && is_struck_unseen(view));
    !is_reached
        && !Odds::near_foes(view).any(|foe| journal.odds.outranges_elbereth(view, foe))
        && (is_deluded
            || Odds::near_foes(view).all(|foe| distance(view, foe) > 2 || fears_elbereth(foe)))
}

/// Whether the hero stands on Elbereth, and that is enough.
pub(super) fn is_sheltered(situation: &Situation<'_>) -> bool {
    situation.memory.is_warded(situation.view) && would_elbereth_do(situation)
}

/// Whether the hero is sheltered, or can hope to be at the next try.
pub(super) fn can_shelter(situation: &Situation<'_>) -> bool {
    let view = situation.view;
    is_sheltered(situation)
        || (can_write(view) && !view.hero.is(Condition::Blind) && would_elbereth_do(situation))
}

pub(super) fn rearm(situation: &Situation<'_>) -> Option<Decision> {
    Some(Decision::new(situation.outfit().rearm()?, "taking up the best weapon"))
}

/// Lets time pass. A search would unmask the mimics of a shop.
pub(super) fn idle(view: &Observation, turns: u32) -> Action {
    let count = Some(turns);
    if view.hero.shop.is_some() { Action::Wait { count } } else { Action::Search { count } }
}

/// The squares next to the hero that can be stepped on without harm.
pub(super) fn free_steps(view: &Observation) -> impl Iterator<Item = (Dir, Pos)> + Clone {
    let here = view.hero.pos();
    Dir::all().map(move |dir| (dir, here.step(dir))).filter(move |&(dir, to)| {
        view.map.at(to).is_land()
            && !view.map.cuts_door(here, dir)
            && view.monster_at(to).is_none()
            && view.trap_at(to).is_none()
    })
}

/// The squares in a line from the hero, as far as the first wall.
pub(super) fn line(view: &Observation, dir: Dir) -> impl Iterator<Item = Pos> + Clone {
    let squares = std::iter::successors(Some(view.hero.pos()), move |pos| Some(pos.step(dir)));
    squares.skip(1).take_while(|&pos| view.map.at(pos).passable)
}

/// Whether a shot that flies so far could hit a pet or a peaceful monster, or land in a shop.
pub(super) fn endangers_friend(
    &Situation { view, journal, .. }: &Situation<'_>,
    dir: Dir,
    range: i32,
) -> bool {
    let shops = journal.atlas.here().map_or(Squares::EMPTY, |page| page.shops.grown());
    let is_in_line = |it: &Monster| {
        let reach = if it.attitude == Attitude::Tame { range } else { 13 };
        it.attitude != Attitude::Hostile
            && view.hero.pos().line_to(it.pos()) == Some(dir)
            && distance(view, it) <= reach
    };
    view.hero.shop.is_some()
        || line(view, dir).take(13).any(|pos| shops.contains(pos))
        || view.monsters.iter().any(is_in_line)
}

/// Whether a ray is likely to be spent before it could bounce back to the hero.
pub(super) fn has_room_for_ray(view: &Observation, dir: Dir) -> bool {
    let (dx, dy) = dir.offset();
    // A diagonal one glances off a wall, and comes back only from a corner.
    let glances = |Pos { x, y }| {
        dir.is_diagonal()
            && view.map.at(Pos::new(x + dx, y)).passable
                != view.map.at(Pos::new(x, y + dy)).passable
    };
    let length = line(view, dir).count();
    length >= 7 || (length >= 2 && line(view, dir).last().is_some_and(glances))
}

/// Whether a hole could be dug where the hero stands.
pub(super) fn is_on_soft_ground(view: &Observation) -> bool {
    let here = view.hero.pos();
    matches!(view.map.at(here), Terrain::Floor | Terrain::Corridor)
        && view.hero.reaches_floor
        && view.hero.shop.is_none()
        && here.neighbors().all(|pos| !view.map.at(pos).liquid)
}
