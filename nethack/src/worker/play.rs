//! One game in a worker: turns each action into commands, and sees them through.

use std::collections::BTreeSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use quaff_protocol::scenario::{Goal, World};
use quaff_protocol::{
    Action, Attitude, Event, EventKind, Keystrokes, MAX_COUNT, Notice, Observation, Outcome, Pos,
    Scenario, Squares, Terminal,
};

use super::answers::Answers;
use super::orders::Order;
use super::sight::Sight;
use super::telling::{Heard, Teller, calls_for_attention};
use super::{ending, reveal, stage};
use crate::character::character;
use crate::legality;
use crate::nle::level::{self, LevelId};
use crate::nle::prompt::{Prompt, prompt};
use crate::nle::run::{Run, birthday};
use crate::nle::windows::{self, ESCAPE};
use crate::nle::{edit, hero};
use crate::requests::{Entry, Terms};

/// More prompts than this for one command mean that the game does not accept the answers.
const MOST_PROMPTS: u32 = 1000;
const MOST_EVENTS: usize = 10_000;

type Played<T = ()> = Result<T, String>;

pub(super) struct Play {
    run: Run,
    sight: Sight,
    teller: Teller,
    pub(super) steps: u32,
    pub(super) terms: Terms,
    world: World,
    is_drawn: bool,
    seed: u64,
    character: String,
    /// What has been shown and asked since the hero last looked around.
    heard: Vec<Heard>,
    /// Typed actions pick up only what they name. Raw keys get NLE's autopickup back.
    has_stopped_autopickup: bool,
    /// The levels that had a hostile monster when the hero was last there.
    hostile_levels: BTreeSet<LevelId>,
    /// The truth at the end, since the game then frees its memory.
    last_truth: Option<Observation>,
}

impl Play {
    pub(super) fn start(scenario: &Scenario, seed: u64, has_terminal: bool) -> Played<Self> {
        let (world, character) = (scenario.world(), character(&scenario.hero));
        let mut play = Self {
            run: Run::start(seed, &character, world.spawning, has_terminal),
            sight: Sight::new(&scenario.hero),
            teller: Teller::default(),
            steps: 0,
            terms: Terms::of(scenario),
            world,
            is_drawn: scenario.map.is_some(),
            seed,
            character,
            heard: Vec::new(),
            has_stopped_autopickup: false,
            hostile_levels: BTreeSet::new(),
            last_truth: None,
        };
        // No keys of an action's are pressed, and none of its answers are ready.
        let mut nothing = Order::bare(Action::WAIT, []);
        play.answer_prompts(&mut nothing)?;
        if stage::is_needed(scenario) {
            stage::stage(scenario, seed).map_err(|mistake| mistake.to_string())?;
            play.teller.begin_with(&scenario.hero);
            // A key that takes no time lets the game catch up, or a helpless hero wait.
            play.run.press(ESCAPE);
            play.answer_prompts(&mut nothing)?;
        }
        play.take_in(None);
        Ok(play)
    }

    pub(super) fn view(&self) -> &Observation {
        &self.sight.view
    }

    pub(super) fn digest(&self) -> u64 {
        self.run.digest()
    }

    /// An entry may come from a snapshot that someone has edited, so its action is checked.
    pub(super) fn replay(&mut self, entry: Entry) -> Played {
        match entry {
            Entry::Act(action) => {
                let refused = |why| format!("its step {} is refused: {why}", self.steps + 1);
                legality::check(self.view(), action).map_err(refused)?;
                return self.step(action);
            }
            Entry::Reseed(seed) => self.run.reseed(seed),
            Entry::Restart(terms) => (self.terms, self.steps) = (terms, 0),
        }
        Ok(())
    }

    pub(super) fn step(&mut self, action: Action) -> Played {
        self.sight.view.events.clear();
        self.steps += 1;
        match action {
            Action::Keys { keys, raw: true } => self.press_raw(action, keys.as_bytes()),
            _ => self.get_ready().and_then(|()| self.perform(action))?,
        }
        if self.is_between_commands() {
            self.sight.list_items();
        }
        let view = &mut self.sight.view;
        if self.steps >= self.terms.max_steps {
            view.outcome.get_or_insert(Outcome::truncated(self.terms.max_steps, "steps"));
        }
        if view.events.len() > MOST_EVENTS {
            let (first, last) = (MOST_EVENTS / 2, view.events.len() - MOST_EVENTS / 2);
            let gap = EventKind::Notice { notice: Notice::EventsLeftOut };
            view.events.splice(first..=last, [Event::new(view.events[first].turn, gap)]);
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.view().outcome.is_some()
    }

    fn is_between_commands(&self) -> bool {
        !self.run.is_over() && prompt() == Prompt::Command
    }

    /// Closes what raw keys have left open, and turns autopickup off.
    fn get_ready(&mut self) -> Played {
        if !self.is_between_commands() {
            self.answer_prompts(&mut Order::bare(Action::WAIT, []))?;
            self.take_in(None);
        }
        if !self.is_over() && self.run.picks_up_by_itself() {
            self.switch_autopickup();
            self.has_stopped_autopickup = true;
        }
        Ok(())
    }

    fn switch_autopickup(&mut self) {
        self.run.press(b'@');
        windows::take_shown();
    }

    fn perform(&mut self, action: Action) -> Played {
        match action {
            _ if self.is_over() => {}
            Action::Wait { count } | Action::Search { count } => {
                for _ in 0..count.unwrap_or(1) {
                    if self.command(action)? {
                        break;
                    }
                }
            }
            Action::Travel { x, y } => self.travel(Pos::new(x, y))?,
            Action::Buy { .. } => {
                self.command(action)?;
                if !self.is_over() && self.view().inventory.iter().any(|item| item.unpaid) {
                    self.command(Action::Pay)?;
                }
            }
            Action::Keys { keys, .. } => self.press_keys(action, keys.as_bytes())?,
            _ => _ = self.command(action)?,
        }
        Ok(())
    }

    /// Gives one command. Returns whether anything came of it that a bot would want to react to.
    fn command(&mut self, action: Action) -> Played<bool> {
        let (mut order, told) = (Order::of(action, self.view()), self.view().events.len());
        let known = Vec::from_iter(self.view().monsters.iter().map(|monster| monster.id));
        self.run.take_time_passed();
        order.keys.iter().for_each(|&key| self.run.press(key));
        self.answer_prompts(&mut order)?;
        self.take_in(Some(&order));
        let view = self.view();
        let mut strangers = view.monsters.iter().filter(|it| it.attitude == Attitude::Hostile);
        Ok(self.is_over()
            || view.events[told..].iter().any(calls_for_attention)
            || strangers.any(|monster| !known.contains(&monster.id)))
    }

    fn travel(&mut self, end: Pos) -> Played {
        // The squares that the hero has failed to squeeze into.
        let mut narrow = Squares::EMPTY;
        let mut moves = Vec::new();
        for _ in 0..MAX_COUNT {
            let (view, from) = (self.view(), self.view().hero.pos());
            let is_open = |&dir: &_| {
                let monster = view.monster_at(from.step(dir));
                monster.is_none_or(|it| it.attitude == Attitude::Tame)
                    && view.trap_at(from.step(dir)).is_none()
                    && !view
                        .presences
                        .iter()
                        .flatten()
                        .any(|it| Pos::new(it.x, it.y) == from.step(dir))
                    && legality::check(view, Action::Move { dir }).is_ok()
            };
            if !moves.last().is_some_and(is_open) {
                moves = legality::route(view, end, &narrow).unwrap_or_default();
            }
            let Some(dir) = moves.pop() else { break };
            let turn = view.turn;
            let must_stop = self.command(Action::Move { dir })?;
            let (view, to) = (self.view(), from.step(dir));
            let is_stuck = view.hero.pos() == from && view.turn == turn && !self.is_over();
            if view.hero.pos() != to {
                moves.clear();
            }
            if must_stop && is_stuck && dir.is_diagonal() && !narrow.contains(to) {
                narrow.insert(to);
            } else if must_stop || ![from, to].contains(&view.hero.pos()) {
                break;
            }
        }
        Ok(())
    }

    fn press_keys(&mut self, action: Action, keys: &[u8]) -> Played {
        let mut order = Order::bare(action, []);
        for &key in keys {
            self.run.press(key);
            while !self.run.is_over() && prompt() == Prompt::More {
                self.run.press(b' ');
            }
            if self.run.is_over() || self.is_between_commands() {
                self.take_in(Some(&order));
            }
            if self.is_over() {
                return Ok(());
            }
        }
        if !self.is_between_commands() {
            self.answer_prompts(&mut order)?;
            self.take_in(Some(&order));
        }
        Ok(())
    }

    /// As a player of NLE does, who gets every prompt.
    fn press_raw(&mut self, action: Action, keys: &[u8]) {
        if self.has_stopped_autopickup && self.is_between_commands() {
            self.switch_autopickup();
            self.has_stopped_autopickup = false;
        }
        let order = Order::bare(action, []);
        for &key in keys {
            self.run.press(key);
            if self.run.is_over() || self.is_between_commands() {
                self.take_in(Some(&order));
            } else {
                // In the middle of a command the level may be half made, so only messages are told.
                self.hear();
                self.teller.tell_so_far(&order, &mut self.heard, &mut self.sight);
            }
            if self.is_over() {
                break;
            }
        }
    }

    fn hear(&mut self) {
        self.heard.extend(windows::take_shown().into_iter().map(Heard::Shown));
    }

    /// Goes on until the game wants the next command, or is over.
    fn answer_prompts(&mut self, order: &mut Order) -> Played {
        let (mut answers, mut prompts) = (Answers::new(order, &self.sight), 0);
        while !self.run.is_over() {
            let mut is_cursor_moved = false;
            let keys = match prompt() {
                Prompt::Command => break,
                Prompt::More => vec![b' '],
                prompt if prompts == MOST_PROMPTS => {
                    return Err(format!("NetHack is stuck at {prompt:?}"));
                }
                prompt => {
                    prompts += 1;
                    let shown = windows::take_shown();
                    let keys = answers.to(&prompt, &shown);
                    is_cursor_moved = prompt == Prompt::Square;
                    self.heard.extend(shown.into_iter().map(Heard::Shown));
                    keys.unwrap_or_else(|| {
                        self.heard.push(Heard::Declined(hero::turn(), prompt.wording()));
                        vec![ESCAPE]
                    })
                }
            };
            for key in keys {
                if is_cursor_moved {
                    // The game describes each square that its cursor passes.
                    windows::take_shown();
                }
                self.run.press(key);
            }
        }
        Ok(())
    }

    /// Looks around after a command, tells what happened, and ends the game if it is over.
    fn take_in(&mut self, order: Option<&Order>) {
        self.hear();
        if !self.run.has_exited() {
            let (took_time, is_over) = (self.run.take_time_passed(), self.run.is_over());
            self.teller.tell(order, took_time, is_over, &mut self.heard, &mut self.sight);
        }
        if self.run.is_over() {
            return self.finish();
        }
        if !self.world.teleport {
            edit::level::forbid_teleporting();
        }
        if self.run.is_in_explore_mode() {
            self.sight.view.outcome = Some(Outcome::quit().worded("switched to explore mode"));
        }
        self.sight.view.outcome =
            self.sight.view.outcome.take().or(self.reached_goal().map(Outcome::won));
    }

    /// Passes the game's closing screens, after which it writes its log.
    fn finish(&mut self) {
        self.last_truth = (!self.run.has_exited()).then(|| reveal::reveal(&self.sight));
        for _ in 0..MOST_PROMPTS {
            self.run.press(ESCAPE);
        }
        let (end, view) = (self.run.end(), &mut self.sight.view);
        view.score = end.score.unwrap_or(view.score);
        // A hero who was helpless when the time was up has lived long enough.
        let outlasted = self.outlasted().map(Outcome::won);
        let outcome = outlasted.unwrap_or_else(|| ending::outcome(&end, self.teller.helpless()));
        self.sight.view.outcome = Some(outcome);
    }

    fn outlasted(&self) -> Option<Goal> {
        let horizon = self.terms.horizon.map(|turns| Goal::Survive { turns });
        let is_past =
            |goal: &Goal| matches!(*goal, Goal::Survive { turns } if self.view().turn > turns);
        horizon.into_iter().chain(self.terms.goal).find(is_past)
    }

    fn reached_goal(&mut self) -> Option<Goal> {
        let is_reached = match self.terms.goal {
            Some(Goal::KillAll) => {
                self.hostile_levels.remove(&level::id());
                let has_foe = level::creatures().any(|it| it.attitude() == Attitude::Hostile);
                self.hostile_levels.extend(has_foe.then(level::id));
                self.hostile_levels.is_empty()
            }
            Some(Goal::ReachDepth { depth }) => self.view().depth >= depth,
            Some(Goal::MaxHp { at_least }) => i64::from(hero::own_max_hp()) >= at_least.into(),
            // A whole game is won only by ascending.
            Some(Goal::Amulet) => self.is_drawn && hero::has_amulet(),
            _ => false,
        };
        self.outlasted().or(self.terms.goal.filter(|_| is_reached))
    }

    pub(super) fn reveal(&self) -> Observation {
        let view = self.view();
        let mut truth = match self.is_between_commands() {
            true => reveal::reveal(&self.sight),
            false => self.last_truth.as_ref().unwrap_or(view).clone(),
        };
        (truth.score, truth.outcome) = (view.score, view.outcome.clone());
        truth
    }

    pub(super) fn terminal(&self) -> Terminal {
        let mut terminal = Terminal::default();
        let encoded = self.run.arrays().map(|(name, it)| (name.into(), BASE64_STANDARD.encode(it)));
        terminal.arrays = encoded.collect();
        terminal
    }

    pub(super) fn keystrokes(&self) -> Keystrokes {
        let (seed, keys) = (self.seed, self.run.pressed().to_vec());
        Keystrokes::new(seed, self.character.clone(), birthday(seed), keys)
    }
}
