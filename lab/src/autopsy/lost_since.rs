//! Finds since when a game was lost, however long before the death that was.
//!
//! Its futures do not end at the horizon, but that long after the turn of the real death.

use super::mistake::{Aim, Mistake};
use super::search::{FIRST_LOOK, LIKELIEST, Search};
use super::trial::{Trial, most_sensible};
use crate::error::Error;

/// A position is lost if the hero lives less often than this.
pub(super) const LOST: f64 = 0.5;
/// Over many turns even a sound position may end badly, so there it takes more to be lost.
const LOST_IN_THE_LONG_RUN: f64 = 0.25;
/// How many futures choose the better action at the step where the game was lost.
const SCREENING: u64 = 12;

/// Where a game was lost.
pub(super) struct Loss {
    /// The first decision after which the hero was doomed.
    pub(super) index: usize,
    /// That decision, if another action would have done better.
    pub(super) mistake: Option<Mistake>,
}

/// `None` unless the game was already lost after the decision at `from`.
pub(super) fn trace(search: &mut Search<'_>, from: usize) -> Result<Option<Loss>, Error> {
    let horizon = search.futures.horizon;
    let loss = FarSearch { turns_left: search.effort.far_turns, horizon, search }.trace(from);
    search.futures.horizon = horizon;
    loss
}

struct FarSearch<'a, 'b> {
    search: &'a mut Search<'b>,
    /// The usual one.
    horizon: u32,
    turns_left: u64,
}

impl FarSearch<'_, '_> {
    fn trace(&mut self, from: usize) -> Result<Option<Loss>, Error> {
        if !self.is_lost(from)? {
            return Ok(None);
        }
        // Ever longer strides back reach a step that is not lost, and halving then closes in.
        let (mut lost, mut sound, mut stride) = (from, None, 4);
        while lost > sound.map_or(0, |index| index + 1) {
            let index = sound.map_or(lost.saturating_sub(stride), |it| usize::midpoint(it, lost));
            stride *= 4;
            if self.is_lost(index)? { lost = index } else { sound = Some(index) }
        }
        Ok(Some(Loss { index: lost, mistake: self.mistake(lost)? }))
    }

    /// A step that there are no turns left for is not known to be lost.
    fn is_lost(&mut self, index: usize) -> Result<bool, Error> {
        if !self.spend(index, FIRST_LOOK) {
            return Ok(false);
        }
        let moment = self.search.death.moment(index)?;
        let mut played = [Trial::of(moment.action)];
        self.search.futures.play(&moment.game, &mut played, FIRST_LOOK)?;
        Ok(played[0].survival() < LOST_IN_THE_LONG_RUN)
    }

    fn mistake(&mut self, index: usize) -> Result<Option<Mistake>, Error> {
        let moment = self.search.death.moment(index)?;
        let rivals = self.search.rivals(&moment)?.into_iter().filter(|rival| !rival.is_odd);
        let mut rivals = Vec::from_iter(rivals.take(LIKELIEST));
        let count = self.search.count.min(100);
        if !self.spend(index, SCREENING * rivals.len() as u64 + 2 * count) {
            return Ok(None);
        }
        self.search.futures.play(&moment.game, &mut rivals, SCREENING)?;
        let (played, lives) = (Trial::of(moment.action), |it: &Trial| it.survived.contains(&true));
        let Some(best) = most_sensible(&played, &rivals, lives) else { return Ok(None) };
        let mut pair = [played, Trial::of(rivals[best].action)];
        self.search.futures.play(&moment.game, &mut pair, count)?;
        Ok(Mistake::shown_by(&moment, &pair, Aim::Living(self.search.futures.horizon)))
    }

    /// Sets the horizon for futures that begin at a decision, if there are turns left for them.
    fn spend(&mut self, index: usize, futures: u64) -> bool {
        let death = self.search.death;
        let lived = death.last_state.turn.saturating_sub(death.decisions[index].state.turn);
        self.search.futures.horizon = self.horizon.saturating_add(lived);
        let left = self.turns_left.checked_sub(futures * u64::from(self.search.futures.horizon));
        self.turns_left = left.unwrap_or(self.turns_left);
        left.is_some()
    }
}
