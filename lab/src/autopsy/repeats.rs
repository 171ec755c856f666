//! Tells whether a small risk is a habit of the bot.

use quaff_protocol::Action;

use super::rivals::own_choice;
use super::search::Search;
use super::trial::Trial;
use crate::action_text::plainly;
use crate::error::Error;

/// How many of the like steps are measured.
const SAMPLES: usize = 4;
/// The standard errors that luck gives once in 20 times.
const CRITICAL_Z: f64 = 1.645;

/// How many times in the game the bot decided as it did at `index`. It is 1 unless a sample of the
/// other times was risky too, against `better` or else the follow-up's own choice.
pub(super) fn times(search: &mut Search<'_>, index: usize, better: Action) -> Result<u32, Error> {
    let decisions = &search.death.decisions;
    let is_like = |&other: &usize| other != index && decisions[other].is_like(&decisions[index]);
    let others = Vec::from_iter((0..decisions.len()).filter(is_like));
    let [mut played, mut safer] = [better; 2].map(Trial::of);
    for &other in others.iter().step_by(others.len().div_ceil(SAMPLES).max(1)) {
        let moment = search.death.moment(other)?;
        let view = moment.game.observation();
        let differs = |&it: &Action| plainly(it, view) != plainly(moment.action, view);
        let own = own_choice(&moment.game, search.futures.follow_up).filter(differs);
        let same =
            || Some(better).filter(|it| differs(it) && moment.game.clone().step(*it).is_ok());
        let Some(rival) = same().or(own) else { continue };
        (played.action, safer.action) = (moment.action, rival);
        let mut pair = [played, safer];
        search.futures.play(&moment.game, &mut pair, search.count)?;
        [played, safer] = pair;
    }
    Ok(1 + if safer.evidence_over(&played) >= CRITICAL_Z { others.len() as u32 } else { 0 })
}
