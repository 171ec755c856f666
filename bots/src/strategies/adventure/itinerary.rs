//! Which level the hero should be on.

use quaff_catalog::ItemKind;
use quaff_protocol::scenario::Goal;
use quaff_protocol::{Branch, Item};

use super::supplies::{may_get_excalibur, stock_of_food};
use crate::Situation;
use crate::strategies::explore::wants_depth;
use crate::toolkit::atlas::Page;
use crate::toolkit::dead_ends::is_astray;

/// The levels of the Mines that lie above Minetown for certain.
const MINE_LEVELS: u8 = 2;
/// The turns on one level after which a trained hero moves on, whatever its experience.
const LONGEST_STAY: u32 = 1200;
/// The same for a hero who is still training.
const LONGEST_TRAINING: u32 = 9000;
/// The turns without a kill after which any hero moves on.
const LONGEST_LULL: u32 = 1200;

/// Where the hero is bound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Stay,
    Up,
    Down,
    IntoMines,
}

/// Whether this is a whole game of NetHack, in which there is time to grow strong.
pub(super) fn is_long_game(&Situation { view, task, .. }: &Situation<'_>) -> bool {
    view.branch.is_some() && task.goal == Some(Goal::Amulet) && task.world.spawning
}

/// The long sword that a fountain could turn into Excalibur, once the hero is ready for the risk.
pub(super) fn sword_to_dip<'a>(situation: &Situation<'a>) -> Option<&'a Item> {
    let Situation { view, settings, .. } = *situation;
    let is_ready = may_get_excalibur(view) && f64::from(view.hero.level) >= settings.dip_from;
    let is_plain =
        |it: &&Item| (it.kind, it.artifact, it.count) == (Some(ItemKind::LongSword), None, 1);
    view.inventory.iter().find(is_plain).filter(|_| is_ready)
}

/// The depth at which the Mines branch off, while their top is still to be visited.
fn mines_to_visit(&Situation { view, journal, settings, .. }: &Situation<'_>) -> Option<u8> {
    let fork = journal.atlas.pages().find(|page| page.is_fork)?.depth;
    let mut mines = journal.atlas.pages().filter(|page| page.branch == Some(Branch::Mines));
    let ends_visit = |page: &Page| {
        let is_last = page.depth >= fork + MINE_LEVELS && page.is_explored;
        is_last || page.turns > LONGEST_STAY || page.shunned_until > 0 || page.has_thief
    };
    let is_due = f64::from(view.hero.level) >= settings.mines_from && view.depth <= fork + 4;
    (is_due && !mines.any(ends_visit)).then_some(fork)
}

/// The greatest depth that suits the hero's experience level.
fn fitting_depth(&Situation { view, settings, .. }: &Situation<'_>) -> u8 {
    let level = f64::from(view.hero.level);
    if level < settings.train_until {
        1 + ((level - 1.0) * settings.pace) as u8
    } else {
        view.hero.level
    }
}

/// Whether the hero has long looked in vain for a way to the stairs that it is bound for.
pub(super) fn is_cut_off(situation: &Situation<'_>) -> bool {
    let Situation { view, navigator, journal, .. } = *situation;
    let chart = navigator.chart();
    let is_stale = journal.atlas.here().is_some_and(|page| page.stale_turns > page.patience);
    is_stale
        && match heading(situation) {
            Heading::Stay | Heading::Up => !navigator.reaches(view, &chart.stairs_up),
            Heading::Down | Heading::IntoMines => !navigator.reaches(view, &chart.stairs_down),
        }
}

pub(super) fn heading(situation: &Situation<'_>) -> Heading {
    let Situation { view, journal, settings, .. } = *situation;
    let (atlas, depth) = (&journal.atlas, view.depth);
    let Some(page) = atlas.here().filter(|_| is_long_game(situation)) else {
        return match () {
            () if is_astray(view) => Heading::Up,
            () if wants_depth(situation) => Heading::Down,
            () => Heading::Stay,
        };
    };
    let fork = mines_to_visit(situation);
    if is_astray(view) {
        return match fork.filter(|_| view.branch == Some(Branch::Mines)) {
            Some(fork) if depth < fork + MINE_LEVELS => Heading::Down,
            Some(fork) if depth == fork + MINE_LEVELS => Heading::Stay,
            _ => Heading::Up,
        };
    }
    if page.is_dead_end {
        return Heading::Up;
    }
    let is_shunned = |page: &Page| view.turn < page.shunned_until;
    let is_closed_above = |to: u8| {
        let mut above = (to..depth).filter_map(|depth| atlas.page(depth, view.branch));
        above.any(|page| is_shunned(page) || page.has_thief)
    };
    let has_fountain = |page: &&Page| {
        page.branch == view.branch
            && page.has_fountain
            && (depth.saturating_sub(3)..=depth).contains(&page.depth)
    };
    let fountain = sword_to_dip(situation)
        .and_then(|_| atlas.pages().filter(has_fountain).map(|it| it.depth).max());
    match fountain.filter(|&to| to < depth).or(fork) {
        Some(to) if to < depth && !is_closed_above(to) => return Heading::Up,
        Some(to) if to == depth => return Heading::IntoMines,
        _ => {}
    }
    let is_training = f64::from(view.hero.level) < settings.train_until;
    // Without a god to feed it, the hero must go where there is still food.
    let is_destitute = situation.prayer_chance() == 0.0
        && situation.journal.faith.is_forsaken()
        && stock_of_food(view) < 400;
    let is_restless = is_destitute
        || page.has_thief
        || journal.lull(view) > LONGEST_LULL
        || page.turns > if is_training { LONGEST_TRAINING } else { LONGEST_STAY };
    let fitting = fitting_depth(situation);
    if atlas.page(depth.saturating_add(1), view.branch).is_some_and(is_shunned) {
        Heading::Stay
    } else if depth < fitting
        || is_restless
        || fork.is_some_and(|fork| fork > depth)
        || depth > fitting + 2 && !is_training
    {
        Heading::Down
    } else if is_training
        && depth > fitting + 1
        && !is_closed_above(depth - 1)
        && atlas.page(depth - 1, view.branch).is_none_or(|it| it.turns < LONGEST_TRAINING / 3)
        && !situation.journal.faith.is_forsaken()
    {
        Heading::Up
    } else {
        Heading::Stay
    }
}
