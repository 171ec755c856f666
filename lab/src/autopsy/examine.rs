//! The autopsy of one game.
//!
//! It goes in three stages, each on futures that the earlier ones have not seen. Walking back from
//! the death, it screens the legal actions of every dangerous step. It then measures the most
//! promising steps again, which shows the mistakes, and chooses one. Last it measures that step
//! once more. The verdict rests on those last figures, so selection cannot flatter it.

use super::death::{Death, Moment};
use super::effort::Effort;
use super::finding::{Diagnosis, Finding};
use super::futures::{Futures, has_hindsight};
use super::judgement::{Background, Judgement, judge};
use super::lost_since::{self, LOST};
use super::mistake::{Aim, Mistake, share_out};
use super::search::{Search, Suspect, Walk};
use super::settings::Autopsy;
use super::trial::{LEAST_GAIN, Trial};
use super::{repeats, slow_harm};
use crate::error::Error;

/// A position that was lost for fewer steps than this is told from the step before it.
const LONG_LOST: usize = 4;

impl Autopsy {
    /// Finds the decision that lost a game. `recording` is a file's content, plain or gzipped. It
    /// is an error if the hero did not die.
    pub fn examine(&self, recording: &[u8]) -> Result<Finding, Error> {
        self.check()?;
        self.examine_death(&Death::read(recording, self.back)?)
    }

    pub(super) fn examine_death(&self, death: &Death) -> Result<Finding, Error> {
        let mut search = Search {
            death,
            effort: Effort::for_game(&death.moment(death.last())?.game, self.back),
            futures: Futures::new(&self.follow_up, self.horizon, &self.conduct),
            count: self.futures.into(),
        };
        let walk = search.walk_back(self.conduct.progress)?;
        let shortlist = search.shortlist(&walk.suspects)?;
        let aim = Aim::Living(self.horizon);
        let mut late = Vec::new();
        for suspect in &shortlist {
            let shown = Mistake::shown_by(&death.moment(suspect.index)?, &suspect.trials, aim);
            late.extend(shown.map(|mistake| (suspect, mistake)));
        }
        let (early, doomed_at) = trace_early_causes(&mut search, &walk, late.is_empty())?;
        let cause = early.iter().map(|mistake| mistake.step).min();
        let mut judge_step = |index: usize, is_first_rival_better: bool| {
            let moment = death.moment(index)?;
            let mut known = shortlist.iter().chain(&walk.suspects);
            let mut trials = match known.find(|suspect| suspect.index == index) {
                Some(suspect) => suspect.trials.clone(),
                None => search.screen(&moment, search.rivals(&moment)?)?,
            };
            search.measure_afresh(&moment, &mut trials)?;
            let background =
                Background { is_first_rival_better, has_earlier_cause: cause.is_some() };
            Ok::<_, Error>((
                index,
                self.report(death, &moment, &mut trials, background),
                moment,
                trials,
            ))
        };
        let shown = worst(late.iter().map(|(suspect, _)| *suspect));
        let likeliest =
            shown.or_else(|| worst(shortlist.iter().filter(|it| it.gain() >= LEAST_GAIN)));
        let turning_point = turning_point(death, &walk, doomed_at);
        let mut judged =
            judge_step(likeliest.map_or(turning_point, |it| it.index), shown.is_some())?;
        if judged.1.better.is_none() && judged.0 != turning_point {
            judged = judge_step(turning_point, false)?;
        }
        let (index, mut finding, moment, trials) = judged;

        let mut late = Vec::from_iter(late.into_iter().map(|(_, mistake)| mistake));
        if let Some(better) = finding.better {
            // The last figures replace the earlier ones, unless a small risk got more futures.
            late.retain(|it| it.step != finding.step || it.futures > self.futures);
            if late.iter().all(|it| it.step != finding.step) {
                late.push(Mistake::new(&moment, &trials[0], &trials[1], aim));
            }
            if finding.verdict == Judgement::SmallRisk {
                finding.times = Some(repeats::times(&mut search, index, better.action)?);
            }
        } else {
            // The worst of them has not stood up to a second look, so the lesser ones go too.
            late.clear();
        }
        if finding.verdict == Judgement::LostEarlier {
            let doomed_at = death.step_of(doomed_at.unwrap_or(index).min(index));
            finding.lost_since = Some(cause.unwrap_or(doomed_at));
        }
        (finding.mistakes, finding.examined) = (share_out(early, late), walk.chances.len() as u32);
        finding.explanation = finding.explain();
        Ok(finding)
    }

    /// The part of a finding that is about one step. The trials are of the played action and its
    /// rivals, and are left with the better rival second.
    pub(super) fn report(
        &self,
        death: &Death,
        moment: &Moment,
        trials: &mut [Trial],
        background: Background,
    ) -> Finding {
        let (verdict, better) = judge(&trials[0], &trials[1..], background);
        if let Some(index) = better {
            trials.swap(1, 1 + index);
        }
        trials[1 + usize::from(better.is_some())..].sort_by_key(|it| (it.deaths(), it.preference));
        let (played, better) = (trials[0].choice(), better.map(|_| trials[1].choice()));
        let view = moment.game.observation().clone();
        Finding {
            verdict,
            explanation: String::new(),
            diagnosis: match verdict {
                Judgement::Blunder => Diagnosis::Blunder,
                _ if played.survival >= LOST => Diagnosis::BadLuck,
                _ => Diagnosis::Hopeless,
            },
            step: moment.game.steps(),
            action_step: moment.game.steps() + 1,
            turn: view.turn,
            hp: view.hero.hp,
            played,
            best: better.filter(|_| verdict == Judgement::Blunder),
            better,
            times: None,
            lost_since: None,
            mistakes: Vec::new(),
            alternatives: trials[1..].iter().map(Trial::choice).collect(),
            futures: self.futures,
            horizon: self.horizon,
            follow_up: self.follow_up.name().to_owned(),
            examined: 1,
            death_step: death.step,
            cause: death.cause.clone(),
            game_hash: death.game_hash.clone(),
            note: moment.note.clone(),
            hindsight: has_hindsight(&moment.game),
            view,
        }
    }
}

/// Gives the mistakes that the horizon hides, and the first decision after which the hero was
/// doomed, if that was so where the walk ended.
fn trace_early_causes(
    search: &mut Search<'_>,
    walk: &Walk,
    is_unexplained: bool,
) -> Result<(Vec<Mistake>, Option<usize>), Error> {
    let mistakes = slow_harm::trace(search)?;
    let earliest = search.death.decisions.len() - walk.chances.len();
    if !mistakes.is_empty() || (earliest == 0 && !is_unexplained) {
        return Ok((mistakes, None));
    }
    let Some(loss) = lost_since::trace(search, earliest)? else { return Ok((mistakes, None)) };
    Ok((Vec::from_iter(loss.mistake), Some(loss.index)))
}

/// The mistake with the largest gain. Of those that are about as bad, the first is where the game
/// was lost. If all gains are small, it is the one that multiplied the risk most.
fn worst<'a>(mistakes: impl Iterator<Item = &'a Suspect> + Clone) -> Option<&'a Suspect> {
    let least = (mistakes.clone().map(Suspect::gain).fold(0.0, f64::max) - 0.02).max(LEAST_GAIN);
    let large = mistakes.clone().filter(|it| it.gain() >= least).min_by_key(|it| it.index);
    large.or_else(|| mistakes.max_by(|one, other| one.risk_ratio().total_cmp(&other.risk_ratio())))
}

/// The step to report of a game without a mistake: the last at which the hero's chances were good,
/// or else the first at which they were not, if that was long before the death.
fn turning_point(death: &Death, walk: &Walk, doomed_at: Option<usize>) -> usize {
    let lost = walk.chances.iter().take_while(|&&chance| chance < LOST).count();
    let is_long = lost >= LONG_LOST || lost == walk.chances.len() || doomed_at.is_some();
    death.last() - if is_long { lost.saturating_sub(1) } else { lost }
}
