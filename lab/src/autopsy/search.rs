//! Walks back from a death, and measures the steps at which another action seems better.

use super::death::{Death, Moment};
use super::effort::Effort;
use super::futures::Futures;
use super::rivals::rivals;
use super::trial::{LEAST_GAIN, Trial, most_sensible};
use crate::error::Error;
use crate::progress;

/// How many futures decide whether a step was dangerous.
pub(super) const FIRST_LOOK: u64 = 32;
/// A step whose action survives this often is not dangerous.
const SAFE: f64 = 0.95;
/// After this many safe steps in a row, the walk ends.
const SAFE_RUN: usize = 6;
/// A step after which the hero's chances fell by this much is where a risk came true.
const SHARP_FALL: f64 = 0.25;
/// How many actions are tried at a step that gets no full screening.
pub(super) const LIKELIEST: usize = 16;
/// By how much an odd action must beat every other one.
const ODD_HANDICAP: f64 = 0.15;
/// How many rivals are measured again at a step.
const MEASURED: usize = 3;
/// A risk that shows in fewer deaths than this gets more futures.
const ENOUGH_DEATHS: usize = 12;

/// A step that may be to blame.
pub(super) struct Suspect {
    /// That of its decision.
    pub(super) index: usize,
    /// The played action, and then its rivals, with the most promising first.
    pub(super) trials: Vec<Trial>,
    /// Whether the hero's chances fell sharply after it.
    is_turning_point: bool,
}

impl Suspect {
    pub(super) fn gain(&self) -> f64 {
        self.trials.get(1).map_or(0.0, |best| best.gain_over(&self.trials[0]))
    }

    pub(super) fn risk_ratio(&self) -> f64 {
        self.trials.get(1).map_or(1.0, |best| best.risk_ratio(&self.trials[0]))
    }
}

/// What the walk back has seen.
pub(super) struct Walk {
    pub(super) suspects: Vec<Suspect>,
    /// For each step, the last one first: the survival of the best action that was tried.
    pub(super) chances: Vec<f64>,
}

/// The examination of one death.
pub(super) struct Search<'a> {
    pub(super) death: &'a Death,
    pub(super) effort: Effort,
    pub(super) futures: Futures<'a>,
    /// How many futures a reported figure rests on.
    pub(super) count: u64,
}

impl Search<'_> {
    pub(super) fn walk_back(&mut self, shows_progress: bool) -> Result<Walk, Error> {
        let recent = self.death.recent.clone();
        let bar = progress::bar(shows_progress, 0, recent.len() as u64, "steps at most");
        let (mut suspects, mut chances, mut safe_run) = (Vec::<Suspect>::new(), Vec::new(), 0);
        for index in recent.rev() {
            let moment = self.death.moment(index)?;
            let mut played = [Trial::of(moment.action)];
            self.futures.play(&moment.game, &mut played, FIRST_LOOK)?;
            let mut chance = played[0].survival();
            safe_run = if chance >= SAFE { safe_run + 1 } else { 0 };
            let is_turning_point = chance - chances.last().unwrap_or(&0.0) >= SHARP_FALL;
            let is_full = suspects.len() < self.effort.full_screenings;
            // No action can gain more than the played one loses. The slack is for the first look's noise.
            let to_beat = suspects.iter().map(Suspect::gain).fold(0.0, f64::max) - 0.2;
            if is_turning_point || chance < SAFE && (is_full || 1.0 - chance > to_beat) {
                let mut rivals = self.rivals(&moment)?;
                if let Some(later) = suspects.last().filter(|_| !is_full && !is_turning_point) {
                    keep_likeliest(&mut rivals, later);
                }
                // Where the played action is nearly safe, no odd one can do clearly better.
                rivals.retain(|rival| !rival.is_odd || chance + ODD_HANDICAP <= 1.0);
                let trials = self.screen(&moment, rivals)?;
                chance = trials.iter().take(2).map(Trial::survival).fold(0.0, f64::max);
                suspects.push(Suspect { index, trials, is_turning_point });
            }
            chances.push(chance);
            bar.inc(1);
            if safe_run == SAFE_RUN || self.futures.played >= self.effort.budget {
                break;
            }
        }
        Ok(Walk { suspects, chances })
    }

    pub(super) fn rivals(&self, moment: &Moment) -> Result<Vec<Trial>, Error> {
        rivals(&moment.game, moment.action, self.futures.follow_up)
    }

    /// Successive halving: the more promising an action, the more futures it gets.
    pub(super) fn screen(
        &mut self,
        moment: &Moment,
        rivals: Vec<Trial>,
    ) -> Result<Vec<Trial>, Error> {
        let all = [Trial::of(moment.action)].into_iter().chain(rivals);
        let mut trials = Vec::from_iter(all.take(self.effort.most_actions));
        // The played action and the most sensible one stay to the end.
        let favored = trials.len().min(2);
        let score = |it: &Trial| it.survival() - if it.is_odd { ODD_HANDICAP } else { 0.0 };
        for (count, kept) in self.effort.rounds {
            self.futures.play(&moment.game, &mut trials, count)?;
            trials[favored..].sort_by(|one, other| {
                score(other).total_cmp(&score(one)).then(one.preference.cmp(&other.preference))
            });
            trials.truncate(favored + kept);
            if !trials.iter().any(|trial| trial.survived.contains(&true)) {
                trials.truncate(favored + self.effort.rounds[2].1);
                break;
            }
        }
        put_best_first(&mut trials);
        Ok(trials)
    }

    /// Measures the most promising suspects on new futures, and gives those.
    pub(super) fn shortlist(&mut self, suspects: &[Suspect]) -> Result<Vec<Suspect>, Error> {
        let is_promising = |it: &&Suspect| it.gain() >= LEAST_GAIN || it.is_turning_point;
        let mut order = Vec::from_iter(suspects.iter().filter(is_promising));
        // Half of the places go to the largest gains, and the rest to what multiplied the risk most.
        order.sort_by(|one, other| other.gain().total_cmp(&one.gain()));
        let by_gain = order.len().min(self.effort.shortlist / 2);
        order[by_gain..].sort_by(|one, other| {
            let by_ratio = other.risk_ratio().total_cmp(&one.risk_ratio());
            other.is_turning_point.cmp(&one.is_turning_point).then(by_ratio)
        });
        order.into_iter().take(self.effort.shortlist).map(|it| self.measure_again(it)).collect()
    }

    fn measure_again(&mut self, suspect: &Suspect) -> Result<Suspect, Error> {
        let moment = self.death.moment(suspect.index)?;
        let mut trials = suspect.trials.clone();
        trials.truncate(1 + MEASURED);
        self.measure_afresh(&moment, &mut trials)?;
        for _ in 1..self.effort.for_small_risks {
            let (played, rivals) = (&trials[0], &trials[1..]);
            let may_be_safer = rivals.iter().any(|it| it.deaths() * 2 <= played.deaths());
            let is_rare = played.deaths() < ENOUGH_DEATHS && played.survival() >= SAFE;
            if !(suspect.is_turning_point && is_rare && may_be_safer) {
                break;
            }
            self.futures.play(&moment.game, &mut trials, self.count)?;
        }
        put_best_first(&mut trials);
        // The rest stay, with no futures, to fill the table if this step is the one reported.
        let rest = suspect.trials.iter().skip(1 + MEASURED);
        trials.extend(rest.map(|trial| Trial { survived: Vec::new(), ..trial.clone() }));
        Ok(Suspect { trials, ..*suspect })
    }

    /// Forgets the futures that made these actions stand out, and plays new ones.
    pub(super) fn measure_afresh(
        &mut self,
        moment: &Moment,
        trials: &mut [Trial],
    ) -> Result<(), Error> {
        trials.iter_mut().for_each(|trial| trial.survived.clear());
        self.futures.play(&moment.game, trials, self.count)
    }
}

/// Keeps the likeliest actions, and those that did well at the next step.
fn keep_likeliest(rivals: &mut Vec<Trial>, later: &Suspect) {
    let did_well = |rival: &Trial| later.trials.iter().any(|trial| trial.action == rival.action);
    rivals.retain(|rival| (rival.preference < LIKELIEST && !rival.is_odd) || did_well(rival));
}

/// Puts the best rival after the played action, and drops the odd ones that do not stand out.
fn put_best_first(trials: &mut Vec<Trial>) {
    let usual = trials.iter().filter(|it| !it.is_odd).map(Trial::survival).fold(0.0, f64::max);
    trials.retain(|trial| !trial.is_odd || trial.survival() >= usual + ODD_HANDICAP);
    let Some((played, rivals)) = trials.split_first_mut() else { return };
    rivals.sort_by_key(|rival| (rival.deaths(), rival.preference));
    if let Some(best) = most_sensible(played, rivals, |_| true) {
        rivals[..=best].rotate_right(1);
    }
}
