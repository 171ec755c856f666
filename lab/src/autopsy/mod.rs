//! Finds the decision that lost a game.
//!
//! It goes in three stages, each on futures that the earlier ones have not seen. Walking back from
//! the death, it screens the legal actions of every dangerous step. It then measures the few most
//! promising steps again, to choose one. Last it tests that step's best action against the one
//! that was played. Only the last figures are reported, so selection cannot flatter them.

mod death;
mod effort;
mod export;
mod finding;
mod futures;

use std::cmp::Reverse;

use quaff_protocol::{Action, Condition};
use quaff_session::AnyGame;
use quaff_session::{LocalSession, Session};

use death::{Death, Moment};
use effort::Effort;
pub use finding::{Choice, Diagnosis, Finding};
use futures::{Futures, Trial, has_hindsight, without_secrets};

use crate::error::Error;
use crate::options::RunOptions;
use crate::player::Player;
use crate::{action_text, progress};

/// How many futures decide whether a step was dangerous.
const FIRST_LOOK: u64 = 32;
/// A step whose action survives this often is not to blame.
const SAFE: f64 = 0.95;
/// After this many safe steps in a row, what came before them cannot have lost the game.
const SAFE_RUN: usize = 6;
/// How many actions are tried at a step that gets no full screening.
const LIKELIEST: usize = 24;
/// How many of the most promising steps are measured again.
const SHORTLIST: usize = 4;
/// A smaller gain in survival is not worth the name of a mistake.
const LEAST_GAIN: f64 = 0.05;
/// The standard errors by which the gain must exceed 0. Luck does that once in 200 times.
const CRITICAL_Z: f64 = 2.576;

/// A search for the decision that caused a recorded death. It tries other actions in futures:
/// copies of the game in which everything that the hero did not know is drawn again. An engine
/// that cannot do that gives them new dice only, and the finding then has `hindsight`.
#[derive(Clone)]
#[non_exhaustive]
pub struct Autopsy {
    /// Plays on after each action that is tried. It begins without a memory of the game.
    pub follow_up: Player,
    /// How many turns the hero must stay alive. Default: 50.
    pub horizon: u32,
    /// How many futures each reported figure rests on. Default: 200.
    pub futures: u32,
    /// How many steps back from the death to look at most. Default: 100.
    pub back: usize,
    /// How the futures are run.
    pub conduct: RunOptions,
}

/// A step that may be to blame. The trials are of the played action and then of its rivals.
struct Suspect {
    /// How many steps before the last one it is.
    back: usize,
    trials: Vec<Trial>,
}

impl Suspect {
    fn gain(&self) -> f64 {
        self.trials.get(1).map_or(0.0, |best| best.survival() - self.trials[0].survival())
    }
}

impl Autopsy {
    /// An autopsy with the default settings.
    pub fn new(follow_up: Player) -> Self {
        Self { follow_up, horizon: 50, futures: 200, back: 100, conduct: RunOptions::default() }
    }

    /// Finds the decision that lost a game. `recording` is a file's content, plain or gzipped. It
    /// is an error if the hero did not die.
    pub fn examine(&self, recording: &[u8]) -> Result<Finding, Error> {
        if self.horizon == 0 || self.futures == 0 || self.back == 0 {
            return Err(Error::input("the horizon, the futures and the steps back are 1 or more"));
        }
        let death = Death::read(recording, self.back)?;
        let mut futures = Futures::new(&self.follow_up, self.horizon, &self.conduct);
        let last = death.moment(0)?;
        let effort = Effort::for_game(&last.game, self.back);
        let (mut suspects, examined) = self.walk_back(&death, &effort, &mut futures)?;
        suspects.sort_by(|one, other| other.gain().total_cmp(&one.gain()));
        suspects.retain(|suspect| suspect.gain() >= LEAST_GAIN);
        suspects.truncate(SHORTLIST);
        for suspect in &mut suspects {
            self.measure_afresh(&death.moment(suspect.back)?, suspect, &mut futures)?;
            put_best_first(&mut suspect.trials[1..]);
        }
        // Of steps that are about as bad, the first is where the game was lost.
        let worst = suspects.iter().map(Suspect::gain).fold(0.0, f64::max);
        suspects.retain(|suspect| suspect.gain() >= (worst - 0.02).max(LEAST_GAIN));
        let chosen = suspects.into_iter().max_by_key(|suspect| suspect.back);
        let is_suspected = chosen.is_some();
        let mut suspect = match chosen {
            Some(suspect) => suspect,
            None => Suspect {
                back: 0,
                trials: screen(&last, self.rivals(&last)?, &effort, &mut futures)?,
            },
        };
        let moment = death.moment(suspect.back)?;
        self.measure_afresh(&moment, &mut suspect, &mut futures)?;
        let is_confirmed =
            is_suspected && suspect.gain() >= LEAST_GAIN && is_significant(&suspect.trials);
        Ok(self.finding(&death, moment, &suspect, is_confirmed, examined))
    }

    fn finding(
        &self,
        death: &Death,
        moment: Moment,
        suspect: &Suspect,
        is_confirmed: bool,
        examined: u32,
    ) -> Finding {
        let choice = |trial: &Trial| Choice { action: trial.action, survival: trial.survival() };
        let played = choice(&suspect.trials[0]);
        let mut alternatives: Vec<_> = suspect.trials[1..].iter().map(choice).collect();
        // The action that was put to the test stays first, even if another now edges it out.
        let best = alternatives.first().copied().filter(|_| is_confirmed);
        alternatives[usize::from(is_confirmed)..]
            .sort_by(|one, other| other.survival.total_cmp(&one.survival));
        let view = moment.game.observation().clone();
        Finding {
            diagnosis: match best {
                Some(_) => Diagnosis::Blunder,
                None if played.survival >= 0.5 => Diagnosis::BadLuck,
                None => Diagnosis::Hopeless,
            },
            step: moment.game.steps(),
            action_step: moment.game.steps() + 1,
            turn: view.turn,
            hp: view.hero.hp,
            played,
            best,
            alternatives,
            futures: self.futures,
            horizon: self.horizon,
            follow_up: self.follow_up.name().to_owned(),
            examined,
            death_step: death.step,
            cause: death.cause.clone(),
            game_hash: death.game_hash.clone(),
            hindsight: has_hindsight(&moment.game),
            note: moment.note,
            view,
        }
    }

    /// Gives the dangerous steps, and how many steps it looked at.
    fn walk_back(
        &self,
        death: &Death,
        effort: &Effort,
        futures: &mut Futures<'_>,
    ) -> Result<(Vec<Suspect>, u32), Error> {
        let bar = progress::bar(self.conduct.progress, 0, death.length() as u64, "steps at most");
        let (mut suspects, mut examined, mut safe_run) = (Vec::<Suspect>::new(), 0, 0);
        for back in 0..death.length() {
            let moment = &death.moment(back)?;
            let mut played = [Trial::of(moment.action)];
            futures.play(&moment.game, &mut played, FIRST_LOOK)?;
            let survival = played[0].survival();
            safe_run = if survival >= SAFE { safe_run + 1 } else { 0 };
            // No action can gain more than the played one loses. The slack is for the first look's noise.
            let to_beat = suspects.iter().map(Suspect::gain).fold(0.0, f64::max);
            if survival < SAFE && 1.0 - survival > to_beat - 0.2 {
                let mut rivals = self.rivals(moment)?;
                if let Some(later) =
                    suspects.last().filter(|_| suspects.len() >= effort.full_screenings)
                {
                    keep_likeliest(&mut rivals, later);
                }
                suspects.push(Suspect { back, trials: screen(moment, rivals, effort, futures)? });
            }
            examined += 1;
            bar.inc(1);
            if safe_run == SAFE_RUN || futures.played >= effort.budget {
                break;
            }
        }
        Ok((suspects, examined))
    }

    fn measure_afresh(
        &self,
        moment: &Moment,
        suspect: &mut Suspect,
        futures: &mut Futures<'_>,
    ) -> Result<(), Error> {
        suspect.trials.iter_mut().for_each(|trial| *trial = Trial::of(trial.action));
        futures.play(&moment.game, &mut suspect.trials, self.futures.into())
    }

    /// The other legal actions, the likeliest first.
    fn rivals(&self, Moment { game, action: played, .. }: &Moment) -> Result<Vec<Action>, Error> {
        let mut game = without_secrets(game)?;
        game.list_legal_actions().map_err(Error::Game)?;
        let view = game.observation();
        let is_pointless = |action: &Action| match action {
            Action::Throw { dir, .. } if !view.hero.is(Condition::Blind) => {
                dir.dir().is_some_and(|dir| {
                    !view
                        .monsters
                        .iter()
                        .any(|monster| view.hero.pos().line_to(monster.pos()) == Some(dir))
                })
            }
            // These take no time, so they would only get the credit for the follow-up's next move.
            Action::Quiver { .. } | Action::Enhance { .. } => true,
            _ => false,
        };
        let mut rivals = view.legal_actions.clone().unwrap_or_default();
        rivals.retain(|action| !is_pointless(action));
        rivals.sort_by_key(|action| match action {
            Action::Quaff { .. } | Action::Pray | Action::Engrave { .. } => 0,
            Action::Move { .. } | Action::Ascend | Action::Descend | Action::Wait { .. } => 1,
            Action::Eat { .. } | Action::Read { .. } => 2,
            Action::Zap { .. }
            | Action::Cast { .. }
            | Action::Apply { .. }
            | Action::Fire { .. } => 3,
            _ => 4,
        });
        rivals.splice(..0, self.own_choice(&game));
        let mut known = vec![action_text::plainly(*played, view)];
        rivals.retain(|&action| {
            let action = action_text::plainly(action, view);
            let is_new = !known.contains(&action);
            known.push(action);
            is_new
        });
        Ok(rivals)
    }

    fn own_choice(&self, game: &AnyGame) -> Option<Action> {
        let session = LocalSession::from(Session::from(game.clone()).sealed(true));
        let action = self.follow_up.bot()?.decide(&session).action;
        game.clone().step(action).is_ok().then_some(action)
    }
}

/// Successive halving: the more promising an action, the more futures it gets.
fn screen(
    moment: &Moment,
    rivals: Vec<Action>,
    effort: &Effort,
    futures: &mut Futures<'_>,
) -> Result<Vec<Trial>, Error> {
    let actions = [moment.action].into_iter().chain(rivals).take(effort.most_actions);
    let mut trials: Vec<_> = actions.map(Trial::of).collect();
    // An action that wastes a move ties with the rescue that the follow-up makes next, so the
    // follow-up's own choice is kept to the end and wins a tie.
    let favored = trials.len().min(2);
    for (count, kept) in effort.rounds {
        futures.play(&moment.game, &mut trials, count)?;
        rank(&mut trials[favored..]);
        trials.truncate(favored + kept);
        if effort.gives_up_early && !trials.iter().any(|trial| trial.survived.contains(&true)) {
            trials.truncate(favored + effort.rounds[2].1);
            break;
        }
    }
    put_best_first(&mut trials[1..]);
    Ok(trials)
}

/// Keeps the likeliest actions, and those that did well at the next step.
fn keep_likeliest(rivals: &mut Vec<Action>, later: &Suspect) {
    let rest = rivals.split_off(LIKELIEST.min(rivals.len()));
    let did_well = |action: &Action| later.trials.iter().any(|trial| trial.action == *action);
    rivals.extend(rest.into_iter().filter(did_well));
}

/// Puts the best first, unless the first is nearly as good.
fn put_best_first(rivals: &mut [Trial]) {
    let best = rivals.iter().map(Trial::survival).fold(0.0, f64::max);
    if rivals.first().is_some_and(|favorite| favorite.survival() < best - LEAST_GAIN) {
        rank(rivals);
    }
}

/// The best first, and equal ones as they were.
fn rank(trials: &mut [Trial]) {
    trials.sort_by_key(|trial| Reverse(trial.survived.iter().filter(|&&alive| alive).count()));
}

/// McNemar's test of the second trial against the first, which met the same futures.
fn is_significant(trials: &[Trial]) -> bool {
    let pairs = || trials[0].survived.iter().zip(&trials[1].survived);
    let saved = pairs().filter(|(played, best)| best > played).count() as f64;
    let lost = pairs().filter(|(played, best)| best < played).count() as f64;
    saved - lost - 1.0 >= CRITICAL_Z * (saved + lost).sqrt()
}
