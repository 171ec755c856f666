//! Digging down.

use quaff_catalog::{ItemKind, Terrain, TrapKind};
use quaff_protocol::{Action, Aim, Condition, Pos, Squares};

use super::itinerary::{is_cut_off, is_long_game};
use super::moment::{has_time, is_on_soft_ground};
use super::supplies::usable;
use crate::strategies::Dig;
use crate::toolkit::dead_ends::is_astray;
use crate::toolkit::outfit::is_welded;
use crate::toolkit::pack::is_handy;
use crate::{Decision, Situation, Strategy};

/// A hole that is dug at this depth or below may end on an island with no stairs.
const ABOVE_MEDUSA: u8 = 20;

/// Digs through the floor, once the hero is strong enough for the depths or when there is no other
/// way on.
pub struct Tunnel;

impl Strategy for Tunnel {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, task, memory, navigator, journal, settings, .. } = *situation;
        if !is_long_game(situation) {
            return Dig.propose(situation);
        }
        let (hero, page, down) = (&view.hero, journal.atlas.here()?, Some(Aim::Down));
        let pick = usable(situation, ItemKind::PickAxe).filter(|it| it.wielded || !is_welded(view));
        let action =
            (pick.and_then(|pick| Some(Action::apply(pick.slot?, down)))).or_else(|| {
                Some(Action::zap(usable(situation, ItemKind::WandOfDigging)?.slot?, down))
            })?;
        let below = journal.atlas.page(view.depth.saturating_add(1), view.branch);
        let is_eager = f64::from(hero.level) >= settings.dig_from
            && view.depth < ABOVE_MEDUSA
            && !is_astray(view)
            && below.is_none_or(|page| page.shunned_until <= view.turn);
        let is_desperate = is_cut_off(situation)
            || (memory.frustration(task) > 0.3 && below.is_none_or(|page| !page.is_dead_end));
        let is_wanted = is_eager || is_desperate;
        if !is_wanted || page.has_hard_floor || !is_handy(view) || !has_time(situation, 4) {
            return None;
        }
        let trap = view.trap_at(hero.pos()).map(|trap| trap.kind);
        if trap == Some(TrapKind::Hole) {
            return Some(Decision::new(Action::Descend, "jumping down the hole"));
        }
        let chart = navigator.chart();
        // A hole in a passage would cut the level in two.
        let is_roomy = |pos: Pos| {
            is_desperate
                || pos.neighbors().filter(|&it| view.map.at(it) == Terrain::Floor).count() >= 5
        };
        if is_on_soft_ground(view)
            && is_roomy(hero.pos())
            && (trap.is_none() || hero.is(Condition::InPit))
        {
            return Some(Decision::new(action, "digging down"));
        }
        let is_soft = |pos| matches!(view.map.at(pos), Terrain::Floor | Terrain::Corridor);
        let mut ground: Squares =
            chart.land.iter().filter(|&pos| is_soft(pos) && is_roomy(pos)).collect();
        ground -= &chart.liquid.grown();
        // Beside water the hole may flood, but the hero can crawl out and try again.
        let is_last_hope =
            page.is_dead_end && trap.is_none() && !navigator.reaches(view, &chart.stairs_up);
        let dig_here =
            is_last_hope.then(|| Decision::new(action, "digging down, though the hole may flood"));
        situation
            .go_to(&ground, "looking for a place to dig")
            .or(dig_here)
            .filter(|_| hero.shop.is_none())
    }
}
