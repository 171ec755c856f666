//! The game as a value: what it holds, and how it begins.

use std::fmt::Display;
use std::sync::Arc;

use quaff_protocol::scenario::{Goal, ScenarioError, World};
use quaff_protocol::{Action, Delta, Observation, Outcome, Scenario, Task};

use crate::calendar::Calendar;
use crate::dungeon::Dungeon;
use crate::generate::{self, Census};
use crate::knowledge::{Appearances, Knowledge};
use crate::legality;
use crate::plan::Plan;
use crate::rng::{Purpose, Stream};
use crate::ruleset::Ruleset;
use crate::state::{Hero, Level};

/// One game. Equal scenarios, seeds and actions give equal games, on any machine.
#[derive(Clone)]
pub struct Game {
    pub(crate) scenario: Arc<Scenario>,
    /// The scenario whose dice made the game. It differs only where `scenario` begins mid-game.
    pub(crate) setting: Arc<Scenario>,
    pub(crate) rules: &'static Ruleset,
    pub(crate) world: World,
    pub(crate) goal: Option<Goal>,
    pub(crate) seed: u64,
    pub(crate) steps: u32,
    pub(crate) turn: u32,
    pub(crate) calendar: Calendar,
    /// The play stream.
    pub(crate) rng: Stream,
    pub(crate) appearances: Appearances,
    pub(crate) census: Census,
    pub(crate) hero: Hero,
    /// The level that the hero is on.
    pub(crate) level: Level,
    pub(crate) dungeon: Dungeon,
    pub(crate) knowledge: Knowledge,
}

impl Game {
    /// Rolls a scenario's dice and runs until the hero can first act.
    pub fn new(scenario: impl Into<Arc<Scenario>>, seed: u64) -> Result<Self, ScenarioError> {
        let scenario = scenario.into();
        let rules = Ruleset::named(scenario.rules)
            .ok_or_else(|| ScenarioError::new("rules", "this engine does not have that ruleset"))?;
        Self::with_ruleset(rules, scenario, seed)
    }

    /// As [`Game::new`], whichever ruleset the scenario names.
    pub(crate) fn with_ruleset(
        rules: &'static Ruleset,
        mut scenario: Arc<Scenario>,
        seed: u64,
    ) -> Result<Self, ScenarioError> {
        let content = rules.content;
        scenario.check_against(content)?;
        if let Some(origin) = &scenario.from {
            return Self::begin_from(&origin.snapshot, &scenario, seed);
        }
        if let Some(picked) = scenario.with_role_picked(seed) {
            return Self::with_ruleset(rules, Arc::new(picked), seed);
        }
        if scenario.goal != scenario.goal() || scenario.world.spawning.is_none() {
            scenario = Arc::new(scenario.with_defaults_filled());
        }
        let mut hero = generate::hero(&scenario.hero, rules, &mut Stream::new(seed, Purpose::Hero));
        let mut census = Census::default();
        let plan =
            rules.dungeon.is_full().then(|| Plan::roll(&mut Stream::new(seed, Purpose::Plan)));
        let level = generate::first_level(&scenario, rules, plan, seed, &mut hero, &mut census)?;
        let mut game = Self {
            rules,
            world: scenario.world(),
            goal: scenario.goal(),
            seed,
            steps: 0,
            turn: 1,
            calendar: if rules.hero.is_full() { Calendar::of(seed) } else { Calendar::default() },
            rng: Stream::new(seed, Purpose::Play),
            appearances: Appearances::shuffled(
                content,
                &scenario.appearances,
                &mut Stream::new(seed, Purpose::Appearances),
            ),
            census,
            knowledge: Knowledge::at_start(&scenario, rules, &hero, seed),
            hero,
            dungeon: Dungeon::starting_at(level.depth(), plan),
            level,
            setting: scenario.clone(),
            scenario,
        };
        game.begin();
        Ok(game)
    }

    /// Steps, and the turns of a `survive` goal or a horizon, count from the snapshot's moment.
    fn begin_from(snapshot: &str, scenario: &Scenario, seed: u64) -> Result<Self, ScenarioError> {
        let mistake = |cause: &dyn Display| ScenarioError::new("from.snapshot", cause);
        let moment = Self::restore(snapshot).map_err(|cause| mistake(&cause))?;
        if moment.is_over() {
            return Err(mistake(&"its game has already ended"));
        }
        let rules = moment.setting.rules;
        if ![rules, Scenario::default().rules].contains(&scenario.rules) {
            return Err(ScenarioError::new("rules", format_args!("the snapshot's are {rules}")));
        }
        let mut game = moment.resample(seed);
        let (mut setting, mut scenario) = ((*game.setting).clone(), scenario.clone());
        setting.goal = match scenario.goal {
            Some(Goal::Survive { turns }) => Some(Goal::Survive { turns: turns + game.turn - 1 }),
            goal => goal.or(setting.goal),
        };
        let horizon = scenario.horizon.map(|turns| turns.saturating_add(game.turn - 1));
        setting.horizon = horizon.or(setting.horizon);
        (setting.max_steps, scenario.rules) = (scenario.max_steps, rules);
        (game.goal, game.steps) = (setting.goal, 0);
        (game.setting, game.scenario) = (Arc::new(setting), Arc::new(scenario));
        Ok(game)
    }

    fn begin(&mut self) {
        self.hero.aloft = self.has_lift();
        self.knowledge.felt = self.hero.announced_state();
        self.tell_the_date();
        self.look();
        self.touch_liquid();
        self.crash_on_sink();
        self.check_goal();
        if self.hero.helpless.is_some() {
            self.pass_time();
        }
        self.level.drop_departed();
        self.publish();
    }

    /// The same game with other dice. All that exists stays, hidden or not. Play, hallucination and
    /// the levels that are not yet made come from `seed`, which becomes the game's seed.
    pub fn reseed(&self, seed: u64) -> Self {
        let (scenario, rng) = (Arc::clone(&self.setting), Stream::new(seed, Purpose::Play));
        let mut child = Self { scenario, seed, rng, ..self.clone() };
        child.knowledge.hallucination = Stream::new(seed, Purpose::Hallucination);
        child
    }

    /// All that the hero knows now.
    #[inline]
    pub fn observation(&self) -> &Observation {
        &self.knowledge.view
    }

    /// What the last step changed in the observation.
    #[inline]
    pub fn delta(&self) -> Delta<'_> {
        self.knowledge.changes.delta(self.observation())
    }

    /// From now on, observations list the legal actions. This does not change the game.
    pub fn list_legal_actions(&mut self) {
        let mut actions = Vec::new();
        legality::list(self.observation(), &self.knowledge.walkable, &mut actions);
        self.knowledge.view.legal_actions = Some(actions);
    }

    /// Goes through the actions that an observation would list now. For a caller that has no use
    /// for the list itself, this is much faster.
    #[inline]
    pub fn for_each_legal_action(&self, visit: impl FnMut(Action)) {
        legality::for_each(self.observation(), &self.knowledge.walkable, visit);
    }

    /// How many actions have been accepted.
    pub fn steps(&self) -> u32 {
        self.steps
    }

    /// The [`revision`](crate::revision) of this game's ruleset.
    pub fn revision(&self) -> u32 {
        self.rules.revision
    }

    /// The seed from which all of this game's dice come.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The scenario that the game began from, with its defaults filled in.
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    /// What a bot is told about its job at the start, such as the goal.
    pub fn task(&self) -> Task {
        Task::from(&*self.setting)
    }

    /// A number for a bot's own dice, from which the game's seed cannot be worked out.
    pub fn bot_seed(&self) -> u32 {
        Stream::new(self.seed, Purpose::BotSeed).word()
    }

    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.observation().outcome.is_some()
    }

    /// The first ending stands.
    pub(crate) fn end(&mut self, outcome: Outcome) {
        self.knowledge.view.outcome.get_or_insert(outcome);
    }
}
