//! Traces a death back to a harm that takes longer than the horizon, or that the follow-up bot
//! would have cured where the bot did not: illness, hunger, and an angry god.
//!
//! The hero is known to have died with it, so a future that has the harm counts as lost.

use quaff_protocol::{Action, Hunger, Observation};

use super::decision::State;
use super::mistake::{Aim, Mistake};
use super::search::{LIKELIEST, Search};
use super::trial::{Trial, most_sensible};
use crate::error::Error;

/// How many futures choose the better action, and how many measure it. Each is one step long.
const FUTURES: [u64; 2] = [12, 100];
/// At how many steps of a spell of hunger a remedy is looked for.
const HUNGRY_STEPS: u64 = 6;
/// A prayer in vain counts toward a death that follows within so many turns.
const LAST_PRAYER_TURNS: u32 = 50;

/// The mistakes that brought on the slow harms with which the hero died.
pub(super) fn trace(search: &mut Search<'_>) -> Result<Vec<Mistake>, Error> {
    let mut mistakes = Vec::from_iter(affliction(search)?);
    mistakes.extend(hunger(search)?);
    mistakes.extend(anger(search)?);
    Ok(mistakes)
}

/// The meal, or other use of a thing, that made the hero ill. A monster's blow is no such cause.
fn affliction(search: &mut Search<'_>) -> Result<Option<Mistake>, Error> {
    let decisions = &search.death.decisions;
    let Some(harm) = decisions[search.death.last()].state.affliction else { return Ok(None) };
    let onset = decisions.iter().rposition(|decision| decision.state.affliction.is_none());
    let is_own_doing = |&index: &usize| {
        use Action::{Apply, Drink, Eat, Quaff, Wear};
        let action = decisions[index].action;
        matches!(action, Eat { .. } | Quaff { .. } | Wear { .. } | Apply { .. } | Drink)
    };
    let Some(onset) = onset.filter(is_own_doing) else { return Ok(None) };
    examine(search, onset, harm, is_likely, &|_| true)
}

/// The steps at which a hero who died fainting could have eaten or prayed. A sample of the hungry
/// turns is taken, so each rule of the bot answers for the time that it let pass.
fn hunger(search: &mut Search<'_>) -> Result<Vec<Mistake>, Error> {
    let (death, decisions) = (search.death, &search.death.decisions);
    if decisions[death.last()].state.hunger.max(death.last_state.hunger) < Hunger::Fainting {
        return Ok(Vec::new());
    }
    let fed = decisions.iter().rposition(|decision| decision.state.hunger < Hunger::Hungry);
    let mut spell = Vec::from_iter(fed.map_or(0, |index| index + 1)..decisions.len());
    // A fight is a good reason to put a meal off.
    if spell.iter().any(|&index| decisions[index].state.is_calm) {
        spell.retain(|&index| decisions[index].state.is_calm);
    }
    let turns = |index: usize| {
        u64::from(death.state_after(index).turn.saturating_sub(decisions[index].state.turn)) + 1
    };
    let total: u64 = spell.iter().map(|&index| turns(index)).sum();
    let (mut passed, mut found) = (0_u64, Vec::<(usize, Mistake, u64)>::new());
    for index in spell {
        let taken = |turns: u64| (turns * HUNGRY_STEPS).div_ceil(total);
        let hits = taken(passed + turns(index)) - taken(passed);
        passed += turns(index);
        let before = decisions[index].state.hunger;
        let feeds = |it: &Trial| matches!(it.action, Action::Eat { .. } | Action::Pray);
        let is_fed = |view: &Observation| view.hero.hunger < before.min(Hunger::Weak);
        let mistake =
            if hits > 0 { examine(search, index, "hunger", feeds, &is_fed)? } else { None };
        let Some(mistake) = mistake.filter(|mistake| mistake.better.survival >= 0.5) else {
            continue;
        };
        let is_same_rule = |first: usize| decisions[first].rule() == decisions[index].rule();
        match found.iter_mut().find(|(first, ..)| is_same_rule(*first)) {
            Some((.., count)) => *count += hits,
            None => found.push((index, mistake, hits)),
        }
    }
    let all: u64 = found.iter().map(|(.., hits)| hits).sum();
    let share = |(_, mistake, hits): (usize, Mistake, u64)| Mistake {
        cost: mistake.saves * hits as f64 / all as f64,
        ..mistake
    };
    Ok(found.into_iter().map(share).collect())
}

/// The prayer that first angered the god, if the hero died soon after praying in vain.
fn anger(search: &mut Search<'_>) -> Result<Option<Mistake>, Error> {
    let death = search.death;
    let mut prayers =
        (0..=death.last()).filter(|&index| death.decisions[index].action == Action::Pray);
    let Some(first) = prayers.find(|&index| death.state_after(index).met_anger) else {
        return Ok(None);
    };
    let age =
        |index: usize| death.last_state.turn.saturating_sub(death.decisions[index].state.turn);
    if prayers.next_back().is_none_or(|last| age(last) > LAST_PRAYER_TURNS) {
        return Ok(None);
    }
    examine(search, first, "a god's anger", is_likely, &|view| !State::of(view).met_anger)
}

fn is_likely(rival: &Trial) -> bool {
    rival.preference < LIKELIEST / 2 && !rival.is_odd
}

/// Looks for an action after which the hero is well and has no affliction.
fn examine(
    search: &mut Search<'_>,
    index: usize,
    harm: &'static str,
    is_tried: fn(&Trial) -> bool,
    is_well: &dyn Fn(&Observation) -> bool,
) -> Result<Option<Mistake>, Error> {
    let is_well = |view: &Observation| is_well(view) && State::of(view).affliction.is_none();
    let moment = search.death.moment(index)?;
    let mut trials = vec![Trial::of(moment.action)];
    trials.extend(search.rivals(&moment)?.into_iter().filter(is_tried));
    search.futures.play_one_step(&moment.game, &mut trials, FUTURES[0], &is_well)?;
    let lives = |trial: &Trial| trial.survived.contains(&true);
    let Some(best) = most_sensible(&trials[0], &trials[1..], lives) else { return Ok(None) };
    let mut pair = [moment.action, trials[1 + best].action].map(Trial::of);
    search.futures.play_one_step(&moment.game, &mut pair, FUTURES[1], &is_well)?;
    Ok(Mistake::shown_by(&moment, &pair, Aim::Avoiding(harm)))
}
