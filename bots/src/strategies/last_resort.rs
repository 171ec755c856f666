//! What is left to try when no way on has been found.

use quaff_catalog::{ItemClass, ItemKind, Terrain};
use quaff_protocol::scenario::Goal;
use quaff_protocol::{Action, Aim, Condition, Item, Squares};

use super::explore::{finish_line, is_at_bottom, wants_depth};
use crate::toolkit::pack::{carried, is_handy, put_on};
use crate::{Decision, Situation, Strategy};

/// Digs through the floor, where depth is all that counts or the stairs cannot be found.
pub struct Dig;

impl Strategy for Dig {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, task, memory, navigator, .. } = *situation;
        let usable = |kind| carried(view, kind).filter(|item| !memory.is_discarded(item))?.slot;
        let down = Some(Aim::Down);
        let action = (usable(ItemKind::PickAxe).map(|pick| Action::apply(pick, down)))
            .or_else(|| Some(Action::zap(usable(ItemKind::WandOfDigging)?, down)))?;
        let is_race =
            matches!(task.goal, Some(Goal::ReachDepth { depth }) if depth <= view.depth + 3);
        let is_stuck = memory.frustration(task) > 0.02 && navigator.chart().stairs_down.is_empty()
            || memory.frustration(task) > 0.1;
        // In the real game a pick makes a pit first, and the hero stands in it.
        let is_half_done = view.branch.is_some() && view.hero.is(Condition::InPit);
        let is_fit = view.hero.conditions.is_empty() || is_half_done;
        let is_able = is_handy(view) && is_fit && view.hero.shop.is_none();
        if !(is_race || is_stuck) || !is_able || !wants_depth(situation) || is_at_bottom(view) {
            return None;
        }
        let here = view.hero.pos();
        let is_soft = matches!(view.map.at(here), Terrain::Floor | Terrain::Corridor);
        (is_soft && (view.trap_at(here).is_none() || is_half_done))
            .then(|| Decision::new(action, "digging down"))
    }
}

/// Once its patience is half gone, tries unknown things, teleports, and wades into water.
pub struct TakeRisks;

impl Strategy for TakeRisks {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let Situation { view, task, memory, .. } = *situation;
        if memory.frustration(task) < 0.5 || !is_handy(view) || !view.hero.conditions.is_empty() {
            return None;
        }
        let gamble = |item: &Item| match (item.class, item.kind) {
            (_, Some(ItemKind::ScrollOfTeleportation)) => Some(Action::read(item.slot?)),
            (_, Some(ItemKind::WandOfTeleportation)) if !memory.is_discarded(item) => {
                Some(Action::zap(item.slot?, Some(Aim::Oneself)))
            }
            _ if !memory.lore.is_untried(item) => None,
            (ItemClass::Scroll, _) => Some(Action::read(item.slot?)),
            (ItemClass::Wand, _) => Some(Action::zap(item.slot?, Some(Aim::Down))),
            (ItemClass::Ring | ItemClass::Armor, _) => put_on(view, item),
            _ => None,
        };
        match view.inventory.iter().find_map(gamble) {
            Some(action) => Some(Decision::new(action, "stuck, so trying anything")),
            None => wade(situation),
        }
    }
}

/// A hero who falls into water crawls out on any side, which may be the far one.
fn wade(situation: &Situation<'_>) -> Option<Decision> {
    let Situation { view, navigator, .. } = *situation;
    let goals: Squares = finish_line(situation).unwrap_or(navigator.chart().stairs_down.clone());
    let (leg, width) = navigator.crossing(view, &goals)?;
    (width == 1 && view.map.at(leg.end) == Terrain::Water)
        .then(|| navigator.step_along(view, &leg, "stuck, so wading across"))
}
