//! One game, and what is measured of it.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use anyhow::Result;
use quaff_bots::catalog::{Named, Role, Terrain};
use quaff_bots::protocol::scenario::{Goal, NETHACK_ENGINE};
use quaff_bots::protocol::{
    Actor, Attitude, ErrorCode, EventKind, Observation, Rules, Scenario, Start,
};
use quaff_bots::{Error, Session};
use quaff_session::LocalSession;
use serde_json::{Value, json};

use crate::variants;

const LAST_DEPTH: u8 = 12;
/// Far more than any of these bots needs, unless it is stuck.
const MOST_STEPS: u32 = 20_000;
/// The refusals in a row after which a bot counts as stuck.
const PATIENCE: u32 = 100;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Side {
    Faithful,
    Nethack,
}

pub(crate) struct Job {
    pub(crate) side: Side,
    pub(crate) bot: &'static str,
    pub(crate) scenario: &'static str,
    pub(crate) role: Option<Role>,
    pub(crate) seed: u64,
}

impl Job {
    fn request(&self) -> Result<Start> {
        let mut scenario = Scenario::built_in(self.scenario)?;
        if scenario.map.is_none() {
            (scenario.goal, scenario.max_steps) =
                (Some(Goal::ReachDepth { depth: LAST_DEPTH }), MOST_STEPS);
        }
        let mut start = Start::new(&scenario, self.seed);
        (start.role, start.rules) = (self.role, Some(Rules::Faithful));
        start.engine = (self.side == Side::Nethack).then(|| NETHACK_ENGINE.to_owned());
        start.legal_actions = Some(variants::needs_legal_actions(self.bot));
        Ok(start)
    }

    /// `None` for a drawn scenario that this side cannot stage.
    pub(crate) fn play(&self) -> Result<Option<Value>> {
        let mut session = match LocalSession::start(&self.request()?) {
            Err(Error::Refused(reply))
                if reply.code == ErrorCode::BadScenario && self.role.is_none() =>
            {
                return Ok(None);
            }
            started => started?,
        };
        let (mut bot, mut levels, mut refusals) = (variants::build(self.bot), BTreeMap::new(), 0);
        let mut tallies = BTreeMap::new();
        while session.observation().outcome.is_none() && refusals < PATIENCE {
            let view = session.observation();
            let level = (view.branch.map(Named::id), view.depth);
            if let Entry::Vacant(entry) = levels.entry(level) {
                entry.insert(census(&session.session().current().reveal()?));
            }
            let decision = bot.decide(&session);
            match session.act(&decision) {
                Ok(()) => refusals = 0,
                Err(Error::Refused(reply)) => {
                    refusals += 1;
                    bot.refused(&reply);
                    continue;
                }
                Err(error) => return Err(error.into()),
            }
            tally(session.observation(), &mut tallies);
        }
        let view = session.observation();
        Ok(Some(json!({
            "bot": self.bot,
            "scenario": self.scenario,
            "setting": if self.role == Some(Role::RANDOM) { "all roles" } else { "Valkyrie" },
            "role": view.hero.role,
            "seed": self.seed,
            "outcome": view.outcome,
            "deepest": levels.keys().map(|(_, depth)| *depth).fold(view.depth, u8::max),
            "level": view.hero.level,
            "turns": view.turn,
            "steps": session.step(),
            "score": view.score,
            "levels": Vec::from_iter(levels.into_values()),
            "tallies": tallies,
        })))
    }
}

/// What a level holds when the hero first comes to it. Gold and gems inside rock do not count.
fn census(truth: &Observation) -> Value {
    json!({
        "branch": truth.branch,
        "depth": truth.depth,
    "turn": truth.turn,
        "monsters": truth.monsters.iter().filter(|it| it.attitude != Attitude::Tame).count(),
        "objects": truth.objects.iter().filter(|it| it.pos().is_some_and(|pos| truth.map.at(pos).passable)).count(),
        "traps": truth.traps.len(),
    "corridors": truth.map.iter().filter(|(_, it)| *it == Terrain::Corridor).count(),
    })
}

/// Counts that help to find the rule behind a gap.
fn tally(view: &Observation, tallies: &mut BTreeMap<&'static str, i32>) {
    for event in &view.events {
        let name = match event.kind {
            EventKind::Attack { attacker: Actor::Hero, hit: true, .. } => "hits",
            EventKind::Attack { attacker: Actor::Hero, .. } => "misses",
            EventKind::Attack { target: Actor::Hero, missile: Some(_), .. } => "shot at",
            EventKind::Attack { target: Actor::Hero, hit: true, .. } => "hit",
            EventKind::Attack { target: Actor::Hero, .. } => "missed",
            EventKind::Killed { by: Some(Actor::Hero), .. } => "kills",
            EventKind::Killed { .. } => "other deaths",
            EventKind::Ate { finished: true, .. } => "meals",
            EventKind::TrapSprung { who: Actor::Hero, .. } => "traps",
            EventKind::Zapped { who: Actor::Monster { .. }, .. } => "zapped at",
            EventKind::PickedUp { .. } => "picked up",
            _ => continue,
        };
        *tallies.entry(name).or_default() += 1;
    }
}
