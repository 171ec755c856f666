//! What is left to try when there is no way on.

use quaff_catalog::{BodySlot, ItemClass, ItemKind, Spell, Terrain};
use quaff_protocol::{Action, Aim, Condition, Dir, Item};

use super::itinerary::{is_cut_off, is_long_game};
use super::moment::{endangers_friend, has_time};
use super::supplies::{read, usable};
use crate::strategies::TakeRisks;
use crate::toolkit::dead_ends::FIRST_DEAD_END;
use crate::toolkit::outfit::is_welded;
use crate::toolkit::pack::{can_cast, is_handy, uncover};
use crate::{Decision, Situation, Strategy};

/// Once the stairs have long been out of reach, breaks boulders, maps the level, teleports, tries unknown things and
/// wades into water.
pub struct BreakOut;

impl Strategy for BreakOut {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        if !is_long_game(situation) {
            return TakeRisks.propose(situation);
        }
        if !is_cut_off(situation) || !is_handy(situation.view) || !has_time(situation, 3) {
            return None;
        }
        if situation.view.hero.shop.is_some() {
            return Some(Decision::new(
                please_shopkeeper(situation)?,
                "the shopkeeper will not let this pass",
            ));
        }
        if let Some(smash) = smash_boulder(situation) {
            return Some(smash);
        }
        // In the depths a gamble may strand the hero, who had better go back up while it can.
        let Situation { view, navigator, .. } = *situation;
        if view.depth >= FIRST_DEAD_END && navigator.reaches(view, &navigator.chart().stairs_up) {
            return None;
        }
        let gamble =
            gamble(situation).map(|it| Decision::new(it, "there is no way on, so trying anything"));
        gamble.or_else(|| wade(situation))
    }
}

/// A shopkeeper blocks the door against the invisible, and against a pick.
fn please_shopkeeper(situation: &Situation<'_>) -> Option<Action> {
    let view = situation.view;
    let unveil = uncover(view, BodySlot::Cloak).filter(|_| view.hero.is(Condition::Invisible));
    unveil.or_else(|| usable(situation, ItemKind::PickAxe)?.slot.map(Action::drop))
}

fn smash_boulder(situation: &Situation<'_>) -> Option<Decision> {
    let (view, here) = (situation.view, situation.view.hero.pos());
    let smash = |dir: Option<Aim>| {
        let slot = |kind| usable(situation, kind)?.slot;
        let spell = Spell::ForceBolt;
        (slot(ItemKind::PickAxe).filter(|_| !is_welded(view)).map(|pick| Action::apply(pick, dir)))
            .or(can_cast(view, spell, 30).then_some(Action::Cast { spell, dir }))
            .or(slot(ItemKind::WandOfStriking).map(|wand| Action::zap(wand, dir)))
    };
    smash(None)?;
    let boulders = situation.navigator.blocking_boulders(view);
    let is_at_hand =
        |&dir: &Dir| boulders.contains(here.step(dir)) && !endangers_friend(situation, dir, 13);
    match Dir::all().find(is_at_hand) {
        Some(dir) => {
            Some(Decision::new(smash(Some(dir.into()))?, "breaking a boulder that is in the way"))
        }
        None => situation.go_to(&boulders.grown(), "going to a boulder that is in the way"),
    }
}

fn gamble(situation: &Situation<'_>) -> Option<Action> {
    let Situation { view, memory, journal, navigator, .. } = *situation;
    let chart = navigator.chart();
    let is_at_sea = chart.liquid.count() > chart.land.count();
    let try_out = |item: &Item| match (item.class, item.kind) {
        _ if journal.is_spent(item) => None,
        (ItemClass::Scroll, _) if view.hero.is(Condition::Blind) => None,
        (_, Some(ItemKind::ScrollOfMagicMapping)) if chart.stairs_down.is_empty() => {
            read(item, None)
        }
        (_, Some(ItemKind::ScrollOfTeleportation)) => read(item, None),
        (_, Some(ItemKind::WandOfTeleportation)) if !is_at_sea => {
            Some(Action::zap(item.slot?, Some(Aim::Oneself)))
        }
        _ if !memory.lore.is_untried(item) => None,
        (ItemClass::Scroll, _) => read(item, None),
        (ItemClass::Wand, _) => Some(Action::zap(item.slot?, Some(Aim::Down))),
        (ItemClass::Potion, _) if is_at_sea => item.slot.map(Action::quaff),
        _ => None,
    };
    view.inventory.iter().find_map(try_out)
}

/// A hero who falls into water crawls out on any side, which may be the far one.
fn wade(&Situation { view, navigator, .. }: &Situation<'_>) -> Option<Decision> {
    let chart = navigator.chart();
    let mut stairs = chart.stairs_up.clone();
    stairs |= &chart.stairs_down;
    let is_marooned = !navigator.reaches(view, &stairs);
    let ways = [stairs, chart.frontier()].map(|goals| navigator.crossing(view, &goals));
    let (leg, _) = ways.into_iter().flatten().find(|&(leg, width)| {
        is_marooned && width == 1 && view.map.at(leg.end) == Terrain::Water
    })?;
    Some(navigator.step_along(view, &leg, "there is no way on, so wading across"))
}
