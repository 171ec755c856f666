//! A bot that tries its moves out in forks before it makes them.

use std::cell::Cell;

use quaff_catalog::{ItemClass, Spell};
use quaff_protocol::{Action, Dir, Ending, ErrorReply, Observation, Task};

use crate::dice::Dice;
use crate::parameters::Settings;
use crate::toolkit::danger::mark_fight;
use crate::toolkit::{Threat, foes, hostiles, throw_line};
use crate::{Bot, Decision, Error, Session, Situation, Strategist};

/// The most steps for which a future is played.
const HORIZON: u32 = 30;
/// The futures in which the guide's own choice must do well for the search to be skipped.
const FIRST_FUTURES: usize = 8;
/// How many futures the candidates have had after each round, and how many of them stay in.
const ROUNDS: [(usize, usize); 3] = [(8, 4), (20, 2), (48, 1)];
/// A game may cost this many futures, and one more for every few steps, since forks are slow.
const BUDGET: u32 = 2000;
const STEPS_PER_FUTURE: u32 = 2;
/// A future without a death is worth at least this.
const ALIVE: f32 = 0.6;

/// A bot that follows another, its guide, but looks for a better action when it is in danger.
///
/// It tries each candidate in several futures. A future is a fork of the game with the hidden facts
/// redrawn, in which the guide plays on after the candidate. If one does clearly better than the
/// guide's own choice, that is played. Where forks are refused, it plays as the guide does.
pub struct Lookahead {
    guide: Strategist,
    build: fn() -> Strategist,
    may_fork: bool,
    /// The futures played so far.
    spent: Cell<u32>,
}

struct Candidate {
    action: Action,
    /// One for each future. All candidates meet the same futures, so luck largely cancels out.
    scores: Vec<f32>,
}

impl Candidate {
    fn total(&self) -> f32 {
        self.scores.iter().sum()
    }

    /// Whether its lead over another is well over one standard error.
    fn clearly_beats(&self, other: &Self) -> bool {
        let leads = self.scores.iter().zip(&other.scores).map(|(ours, theirs)| ours - theirs);
        let (sum, squares) = leads.fold((0.0, 0.0), |(sum, squares), x| (sum + x, squares + x * x));
        sum > 0.02 * self.scores.len() as f32 && sum * sum > 1.5 * squares
    }
}

impl Lookahead {
    /// `guide` builds the bot to follow. It is called again for each future.
    pub fn new(guide: fn() -> Strategist) -> Self {
        Self { guide: guide(), build: guide, may_fork: true, spent: Cell::new(0) }
    }

    pub(crate) fn with(self, settings: Settings) -> Self {
        Self { guide: self.guide.with(settings), ..self }
    }

    /// Plays one future, and scores it from 0 (dead) to 1 (won). `None` if the action is illegal.
    fn play_out(
        &self,
        session: &dyn Session,
        seed: u64,
        first: Action,
    ) -> Result<Option<f32>, Error> {
        let mut fork = session.fork(Some(seed))?;
        self.spent.set(self.spent.get() + 1);
        let mut bot = (self.build)().remembering(&self.guide);
        bot.commit(fork.observation(), first);
        if fork.act(&first.into()).is_err() {
            return Ok(None);
        }
        for _ in 0..HORIZON {
            let view = fork.observation();
            if view.outcome.is_some()
                || (hostiles(view).next().is_none() && view.turn > session.observation().turn + 5)
            {
                break;
            }
            let action = bot.decide(&*fork).action;
            if fork.act(&action.into()).is_err() {
                break;
            }
        }
        Ok(Some(score(fork.observation())))
    }

    /// Gives a candidate more futures. Returns whether it is legal.
    fn extend(
        &self,
        session: &dyn Session,
        seeds: &[u64],
        candidate: &mut Candidate,
    ) -> Result<bool, Error> {
        for &seed in &seeds[candidate.scores.len()..] {
            let Some(score) = self.play_out(session, seed, candidate.action)? else {
                return Ok(false);
            };
            candidate.scores.push(score);
        }
        Ok(true)
    }

    /// Successive halving: the weaker candidates drop out, so most futures go to the best few.
    fn search(&self, session: &dyn Session, usual: Action) -> Result<Option<Decision>, Error> {
        let mut dice = Dice::for_step(session);
        let seeds: [u64; ROUNDS[2].0] = std::array::from_fn(|_| dice.word() >> 11);
        let enter = |action| Candidate { action, scores: Vec::new() };
        let mut incumbent = enter(usual);
        let is_legal = self.extend(session, &seeds[..FIRST_FUTURES], &mut incumbent)?;
        if !is_legal || incumbent.scores.iter().all(|&score| score >= ALIVE) {
            return Ok(None);
        }
        let situation = self.guide.situation(session.observation(), session.task());
        let mut rivals: Vec<_> =
            options(&situation).into_iter().filter(|&it| it != usual).map(enter).collect();
        for (count, kept) in ROUNDS {
            for candidate in rivals.iter_mut().chain([&mut incumbent]) {
                self.extend(session, &seeds[..count], candidate)?;
            }
            rivals.retain(|rival| rival.scores.len() == count && rival.total() > incumbent.total());
            rivals.sort_by(|a, b| b.total().total_cmp(&a.total()));
            rivals.truncate(kept);
            if rivals.is_empty() {
                return Ok(None);
            }
        }
        Ok(rivals.pop().filter(|best| best.clearly_beats(&incumbent)).map(|best| {
            let lives = |it: &Candidate| it.scores.iter().filter(|&&score| score > 0.0).count();
            let (ours, theirs, of) = (lives(&best), lives(&incumbent), best.scores.len());
            let note =
                format!("this lives in {ours} of {of} futures, and the usual move in {theirs}");
            let mut decision = Decision::new(best.action, note);
            mark_fight(session.observation(), &mut decision);
            decision
        }))
    }
}

/// Between death and victory, what counts is HP, potions in hand and few foes.
fn score(view: &Observation) -> f32 {
    if let Some(outcome) = &view.outcome {
        return f32::from(outcome.ending == Ending::Won);
    }
    let health = view.hero.hp as f32 / view.hero.max_hp.max(1) as f32;
    let potions = view.inventory.iter().filter(|item| item.class == ItemClass::Potion);
    let stock = potions.map(|item| item.count as f32).sum::<f32>().min(10.0) / 10.0;
    let peril = (Threat::within(view, 5).mean / view.hero.hp.max(1) as f32).min(1.0);
    ALIVE + 0.15 * health + 0.1 * stock + 0.1 * (1.0 - peril) - if peril == 1.0 { 0.3 } else { 0.0 }
}

/// The actions that could matter in a fight. The fork weeds out the illegal ones.
fn options(situation: &Situation<'_>) -> Vec<Action> {
    let (view, here) = (situation.view, situation.view.hero.pos());
    let mut actions = vec![Action::WAIT, Action::ELBERETH];
    if situation.memory.faith.chance(view) > 0.0 {
        actions.push(Action::Pray);
    }
    if view.depth > 1 {
        actions.push(Action::Ascend);
    }
    actions.push(Action::Descend);
    // Moving into a hostile monster attacks it.
    let is_open = |dir: &Dir| {
        view.map.at(here.step(*dir)).is_land() || view.monster_at(here.step(*dir)).is_some()
    };
    actions.extend(Dir::all().filter(is_open).map(|dir| Action::Move { dir }));
    let nearest = hostiles(view)
        .filter_map(|foe| Some((foe.pos().distance(here), throw_line(view, here, foe.pos())?)));
    let aim = nearest.min_by_key(|(distance, _)| *distance).map(|(_, dir)| dir.into());
    actions.extend(
        view.hero.spells.iter().map(|(spell, _)| Action::Cast {
            spell,
            dir: aim.filter(|_| spell == Spell::ForceBolt),
        }),
    );
    for (item, stack) in view.inventory.iter().filter_map(|stack| Some((stack.slot?, stack))) {
        match stack.class {
            ItemClass::Potion => {
                actions.push(Action::quaff(item));
                actions.extend(
                    aim.filter(|_| stack.kind.is_some()).map(|dir| Action::Throw { item, dir }),
                );
            }
            ItemClass::Scroll => actions.push(Action::read(item)),
            ItemClass::Wand => actions.extend(aim.map(|dir| Action::zap(item, Some(dir)))),
            ItemClass::Food if stack.tin.is_some() => actions.push(Action::eat(item)),
            _ => {}
        }
    }
    actions
}

fn is_in_danger(view: &Observation) -> bool {
    foes(view).next().is_some() && Threat::within(view, 5).unlucky(2.0) >= view.hero.hp as f32
}

impl Bot for Lookahead {
    fn decide(&mut self, session: &dyn Session) -> Decision {
        let view = session.observation();
        let mut decision = self.guide.consult(view, session.task());
        let can_afford = self.spent.get() < BUDGET + session.step() / STEPS_PER_FUTURE;
        let is_sitting_it_out = matches!(decision.action, Action::Search { .. });
        if self.may_fork && can_afford && !is_sitting_it_out && is_in_danger(view) {
            match self.search(session, decision.action) {
                Ok(better) => {
                    decision = better.unwrap_or(decision).count("futures", self.spent.get())
                }
                Err(_) => self.may_fork = false,
            }
        }
        self.guide.commit(view, decision.action);
        decision
    }

    fn refused(&mut self, error: &ErrorReply) {
        self.guide.refused(error);
    }

    fn recall(&mut self, view: &Observation, task: &Task, action: Action) {
        self.guide.recall(view, task, action);
    }
}
