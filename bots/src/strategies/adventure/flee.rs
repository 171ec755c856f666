//! Leaving a fight by the stairs.

use quaff_catalog::{Feature, Terrain};
use quaff_protocol::{Action, Condition, Encumbrance, Monster, Squares};

use super::moment::{can_shelter, distance, health, is_free};
use crate::toolkit::dead_ends::is_astray;
use crate::toolkit::odds::pace;
use crate::toolkit::{Odds, fears_elbereth, foes};
use crate::{Decision, Situation, Strategy};

/// The turns for which it keeps running from what it can no longer see.
const HEAD_START: u32 = 4;

/// Makes for the stairs from a monster that it cannot beat, and from a losing fight in which
/// Elbereth is no help.
#[derive(Default)]
pub struct Flee {
    /// The depth, and the turn until which it runs.
    running: Option<(u8, u32)>,
}

impl Strategy for Flee {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, task, navigator, journal, settings, .. } = *situation;
        let (hero, odds, near) = (&view.hero, &journal.odds, Odds::near_foes(view));
        let is_able = is_free(view)
            && hero.encumbrance < Encumbrance::Stressed
            && !hero.is(Condition::Levitating);
        if !is_able || !task.world.regeneration || situation.must_kill() {
            return None;
        }
        // A crowd that waits by the stairs has to be faced in the end.
        let is_stubborn =
            journal.atlas.here().is_some_and(|page| page.flights > 2) && health(view) > 0.55;
        // What is much slower than the hero can simply be walked round.
        let is_outmatched = !is_stubborn
            && near.clone().any(|foe| foe.kind.speed > 3 && odds.is_overwhelming(view, foe));
        let is_risky = health(view) < 0.8 && odds.risk_of_fighting_on() > settings.risk as f32;
        let is_losing = !is_stubborn && (is_risky || odds.cost_of_all(view) > hero.hp as f32);
        let is_followed = near
            .clone()
            .any(|foe| distance(view, foe) == 1 && foe.kind.has_feature(Feature::Stalks));
        let is_alone_in_following = is_followed && near.clone().count() == 1;
        let here = view.map.at(hero.pos());
        let can_ascend = here == Terrain::StairsUp && view.depth > 1;
        if (is_outmatched || is_losing) && can_ascend && !is_alone_in_following {
            return Some(Decision::new(Action::Ascend, "leaving this fight downstairs"));
        }
        // A ray is faster than any hero, and the blind cannot see what is in their way.
        if hero.is(Condition::Blind) || near.clone().any(|foe| odds.outranges_elbereth(view, foe)) {
            return None;
        }
        let must_run = is_outmatched || (is_losing && !can_shelter(situation));
        let was_running =
            self.running.take().filter(|&(depth, until)| depth == view.depth && view.turn <= until);
        let is_mending = situation.memory.is_warded(view) && (health(view) < 0.6 || !is_outmatched);
        let run = if must_run { (view.depth, view.turn + HEAD_START) } else { was_running? };
        if is_mending
            && near.clone().all(|foe| fears_elbereth(foe) || !odds.is_overwhelming(view, foe))
        {
            return None;
        }
        let stairs = exits(situation);
        if stairs.contains(hero.pos()) {
            let action = if here == Terrain::StairsUp { Action::Ascend } else { Action::Descend };
            return (!is_alone_in_following)
                .then(|| Decision::new(action, "leaving this fight behind"));
        }
        let route = navigator.clear_route(view, &stairs)?;
        let next = hero.pos().step(route.first);
        let is_outrun = |foe: &Monster| {
            let gain = (pace(view, foe) - 1.0).max(0.0) * route.length as f32;
            let lead = next.distance(foe.pos()) - 1;
            lead > 0 && gain < (lead + 1) as f32
        };
        self.running = foes(view).all(is_outrun).then_some(run);
        self.running.map(|_| navigator.step_along(view, &route, "running for the stairs"))
    }
}

/// The stairs to run for. Those that lead down are only for a hero who is fit for what lies below.
fn exits(&Situation { view, navigator, journal, .. }: &Situation<'_>) -> Squares {
    let chart = navigator.chart();
    let mut stairs = if view.depth > 1 { chart.stairs_up.clone() } else { Squares::EMPTY };
    let below = journal.atlas.page(view.depth.saturating_add(1), view.branch);
    let is_open_below = below.is_none_or(|page| page.shunned_until <= view.turn);
    if !is_astray(view) && health(view) > 0.6 && is_open_below {
        stairs |= &chart.stairs_down;
    }
    stairs
}
