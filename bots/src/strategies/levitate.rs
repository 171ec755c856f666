//! Getting over water, lava and open air.

use quaff_catalog::{Beatitude, Flag, ItemClass, Potion, Spell};
use quaff_protocol::scenario::LevelKind;
use quaff_protocol::{Action, Condition, Hunger, Item, Observation, Squares};

use super::explore::{finish_line, wants_depth};
use crate::toolkit::pack::{is_handy, put_on, uncover};
use crate::toolkit::timers::lifts;
use crate::toolkit::{Route, cost_of_fight, foes, hostiles};
use crate::{Decision, Situation, Strategy};

fn is_lifting_potion(situation: &Situation<'_>, item: &Item) -> bool {
    situation.memory.lore.potion(item) == Some(Potion::Levitation) && !item.is_known_cursed()
}

/// The best way to get aloft or to stay there: gear, which is not used up, then the spell, and
/// then a potion, for choice a blessed one. A cursed potion gives no time at all.
fn lift(situation: &Situation<'_>, is_urgent: bool) -> Option<Action> {
    let (view, hero) = (situation.view, &situation.view.hero);
    let gear = view.inventory.iter().filter(|item| lifts(item) && !item.is_known_cursed());
    let mut gear = gear.filter(|item| !is_urgent || item.class == ItemClass::Ring);
    let spell = Spell::Levitation;
    let can_cast =
        hero.spells.chance(spell).is_some_and(|percent| percent > if is_urgent { 80 } else { 0 })
            && hero.energy >= spell.energy.into()
            && is_handy(view);
    let potions = view.inventory.iter().filter(|item| is_lifting_potion(situation, item));
    let potion = potions.min_by_key(|item| item.beatitude.map_or(2, |known| known as u8));
    (gear.find_map(|item| put_on(view, item)))
        .or(can_cast.then_some(Action::Cast { spell, dir: None }))
        .or_else(|| Some(Action::quaff(potion?.slot?)))
}

/// The next action toward coming down, if there is one besides waiting.
fn land(situation: &Situation<'_>) -> Option<Decision> {
    let view = situation.view;
    if let Some(gear) = view.inventory.iter().find(|item| item.worn.is_some() && lifts(item)) {
        return Some(Decision::new(uncover(view, gear.worn?)?, "over safe ground: coming down"));
    }
    if situation.memory.flight.may_have_control() {
        return Some(Decision::new(Action::Descend, "over safe ground: landing at will"));
    }
    None
}

fn is_over_safe_ground(view: &Observation) -> bool {
    view.map.at(view.hero.pos()).is_land() && view.trap_at(view.hero.pos()).is_none()
}

/// The next leg toward what the goal needs, if that lies only beyond water or lava, and the moves
/// from the first wet square to the far shore.
fn crossing(situation: &Situation<'_>) -> Option<(Route, u32)> {
    let Situation { view, navigator, .. } = *situation;
    let chart = navigator.chart();
    if chart.liquid.is_empty() || view.level_kind == LevelKind::Water {
        return None;
    }
    let quarry: Squares = hostiles(view).flat_map(|monster| monster.pos().neighbors()).collect();
    let mut goals = match finish_line(situation) {
        Some(line) => line,
        None if wants_depth(situation) && !chart.stairs_down.is_empty() => {
            chart.stairs_down.clone()
        }
        None if situation.must_kill() && quarry.intersects(&chart.land) => quarry,
        None if situation.must_endure() => return None,
        None => chart.frontier(),
    };
    goals &= &chart.land;
    if goals.contains(view.hero.pos())
        || navigator.any_route(view, &goals).is_some() && !is_over_liquid(view)
    {
        return None;
    }
    navigator.crossing(view, &goals).or_else(|| {
        // In the dark, the far shore cannot be seen from this one.
        let mut unseen = chart.liquid.grown();
        unseen -= &chart.known;
        navigator.crossing(view, &unseen)
    })
}

fn is_over_liquid(view: &Observation) -> bool {
    view.map.at(view.hero.pos()).liquid
}

/// Where the goal is only to last, water and lava keep off all that cannot fly.
fn take_refuge(situation: &Situation<'_>) -> Option<Decision> {
    let Situation { view, navigator, memory, .. } = *situation;
    let walkers = foes(view).filter(|foe| !foe.kind.has(Flag::Flies));
    let cost: f32 = walkers.map(|foe| cost_of_fight(view, foe)).sum();
    if cost < view.hero.hp as f32 / 2.0 || memory.flight.is_waning() {
        return None;
    }
    let is_offshore =
        is_over_liquid(view) && !view.hero.pos().neighbors().any(|pos| view.map.at(pos).is_land());
    if is_offshore {
        let is_beset = foes(view).any(|foe| foe.pos().distance(view.hero.pos()) == 1);
        return (!is_beset)
            .then(|| Decision::new(Action::Wait { count: Some(20) }, "hovering out of reach"));
    }
    let route = navigator.route_offshore(view)?;
    Some(if view.hero.is(Condition::Levitating) {
        navigator.step_along(view, &route, "floating out of reach")
    } else {
        Decision::new(lift(situation, true)?, "taking off, to get out of reach")
    })
}

/// All that cannot wait: counting the turns over water and lava, and floating on the Plane of Air.
pub struct StayAloft;

impl Strategy for StayAloft {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, navigator, memory, .. } = *situation;
        let (hero, flight) = (&view.hero, &memory.flight);
        if let Some(decision) = situation.must_endure().then(|| take_refuge(situation)).flatten() {
            return Some(decision);
        }
        if !hero.is(Condition::Levitating) {
            let has_errand = view.level_kind == LevelKind::Air && !situation.must_endure();
            let is_free = foes(view).all(|foe| foe.pos().distance(hero.pos()) > 1)
                || finish_line(situation).is_some();
            let action = (has_errand && is_free).then(|| lift(situation, false))??;
            return Some(Decision::new(action, "on foot, three moves in four are lost here"));
        }
        if !is_over_liquid(view) {
            return None;
        }
        let left = flight.moves_left(view);
        let onward = crossing(situation);
        if flight.is_waning() && onward.is_none_or(|(_, width)| width > left) {
            let ashore = navigator.route_ashore(view);
            let is_lost = onward.is_some()
                || situation.must_endure() && !situation.is_calm()
                || ashore.is_none_or(|route| route.length > left);
            if let Some(action) = lift(situation, true).filter(|_| is_lost) {
                return Some(Decision::new(action, format!("only {left} turns aloft are left")));
            }
            return Some(navigator.step_along(view, &ashore?, "the levitation is running out"));
        }
        let has_time_to_fight = left > onward.map_or(0, |(_, width)| width) + 20;
        if has_time_to_fight && foes(view).any(|foe| foe.pos().distance(hero.pos()) == 1) {
            return None;
        }
        let route = onward.map(|(leg, _)| leg).or_else(|| navigator.route_ashore(view))?;
        Some(navigator.step_along(view, &route, "floating across"))
    }
}

/// Takes off at the shore, and lands, on safe ground only, when nothing is left to cross.
pub struct Cross;

impl Cross {
    /// Whether this strategy would use the item.
    pub fn has_use_for(situation: &Situation<'_>, item: &Item) -> bool {
        let view = situation.view;
        let is_needed =
            !situation.navigator.chart().liquid.is_empty() || view.level_kind == LevelKind::Air;
        let may_lift = item.class == ItemClass::Potion && situation.memory.lore.is_untried(item);
        is_needed
            && !item.is_known_cursed()
            && (may_lift || lifts(item) || is_lifting_potion(situation, item))
    }
}

impl Strategy for Cross {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, navigator, memory, .. } = *situation;
        let is_aloft = view.hero.is(Condition::Levitating);
        let Some((leg, width)) = crossing(situation) else {
            return (is_aloft && view.level_kind != LevelKind::Air)
                .then(|| come_down(situation))?;
        };
        let spare = lift(situation, is_aloft);
        let unknown = view.inventory.iter().find(|item| {
            item.class == ItemClass::Potion
                && Self::has_use_for(situation, item)
                && item.kind.is_none()
                && memory.lore.candidates(item).any(|kind| kind.potion == Some(Potion::Levitation))
        });
        if !is_aloft && spare.is_none() && unknown.is_none() {
            let can_cast =
                view.hero.spells.chance(Spell::Levitation).is_some_and(|percent| percent > 0)
                    && view.hero.max_energy >= Spell::Levitation.energy.into()
                    && view.hero.hunger < Hunger::Weak;
            return can_cast
                .then(|| Decision::new(Action::Wait { count: Some(50) }, "waiting for energy"));
        }
        let is_sure = memory.flight.moves_left(view) >= leg.length + width || spare.is_some();
        if is_aloft && !is_sure && (memory.flight.is_waning() || lies_within_reach(situation)) {
            let wait = Decision::new(Action::Wait { count: Some(50) }, "too few turns are sure");
            return is_over_safe_ground(view).then(|| land(situation).unwrap_or(wait));
        }
        if leg.length > 1
            || (is_aloft && (!memory.flight.is_waning() || memory.flight.moves_left(view) > width))
        {
            return Some(navigator.step_along(view, &leg, "making for the narrowest crossing"));
        }
        Some(match spare {
            Some(action) => Decision::new(action, "at the shore: taking off"),
            None => {
                Decision::new(Action::quaff(unknown?.slot?), "at the shore: this may be levitation")
            }
        })
    }
}

/// Whether one more source of levitation could be picked up on this side.
fn lies_within_reach(situation: &Situation<'_>) -> bool {
    let sources = situation.view.objects.iter().filter(|item| {
        item.price.is_none()
            && (is_lifting_potion(situation, item) || lifts(item) && !item.is_known_cursed())
    });
    let places: Squares = sources.filter_map(Item::pos).collect();
    places.contains(situation.view.hero.pos())
        || situation.navigator.safe_route(situation.view, &places).is_some()
}

fn come_down(situation: &Situation<'_>) -> Option<Decision> {
    let view = situation.view;
    if !is_over_safe_ground(view) {
        return None;
    }
    land(situation).or_else(|| {
        // A blessed potion adds time, but with it comes the power to land.
        let is_waiting = situation.navigator.chart().stairs_down.contains(view.hero.pos())
            || finish_line(situation).is_some_and(|line| line.contains(view.hero.pos()));
        let is_blessed = |item: &&Item| {
            item.beatitude == Some(Beatitude::Blessed) && is_lifting_potion(situation, item)
        };
        let is_timed = situation.memory.flight.moves_left(view) != u32::MAX;
        let potion = view.inventory.iter().find(is_blessed).filter(|_| is_waiting && is_timed)?;
        Some(Decision::new(Action::quaff(potion.slot?), "drinking for the power to land at will"))
    })
}
