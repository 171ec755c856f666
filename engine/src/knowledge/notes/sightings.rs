//! What the hero remembers of each monster met.

use quaff_catalog::{Magic, MonsterKind};
use quaff_protocol::{
    Actor, Attitude, Condition, Deed, Event, EventKind, Intent, MonsterCondition, Observation, Pos,
    Scenario,
};
use serde::{Deserialize, Serialize};

use crate::level_id::LevelId;
use crate::state::{Pool, SmallSet, is_default};

/// Above the most monsters that a scenario can place.
const MOST_KEPT: usize = 400;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Sightings {
    /// In order of id.
    pub(crate) met: Vec<Sighting>,
    /// Monsters that the hero killed on the first level without seeing them.
    pub(crate) unseen_kills: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Sighting {
    pub(crate) id: u32,
    /// `None` if it was only ever hallucinated.
    pub(crate) kind: Option<MonsterKind>,
    /// Where it was first seen, if it may be one of the scenario's.
    pub(crate) origin: Option<Pos>,
    #[serde(rename = "depth")]
    pub(crate) level: LevelId,
    pub(crate) pos: Pos,
    pub(crate) attitude: Attitude,
    pub(crate) conditions: SmallSet<MonsterCondition>,
    /// The last turn on which it was seen able to move.
    pub(crate) last_free: u32,
    /// What a stethoscope told.
    pub(crate) hp: Option<Pool>,
    /// The blows that it took since it was whole or examined.
    pub(crate) blows: u8,
    /// The things that it drank, read or threw.
    pub(crate) used: u8,
    pub(crate) hasted: bool,
    pub(crate) gone: bool,
    /// In a game that does not show who sleeps, the turn since which it has not been seen to act.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) idle_since: Option<u32>,
}

impl Sightings {
    fn of(
        &mut self,
        id: u32,
        kind: MonsterKind,
        pos: Pos,
        view: &Observation,
        scenario: &Scenario,
    ) -> &mut Sighting {
        let index = self.met.binary_search_by_key(&id, |met| met.id).unwrap_or_else(|index| {
            let level = LevelId::shown_in(view);
            let is_native = level == LevelId::first_of(scenario) && !scenario.monsters.is_empty();
            let new = Sighting {
                id,
                kind: None,
                origin: is_native.then_some(pos),
                level,
                pos,
                attitude: Attitude::Hostile,
                conditions: SmallSet::EMPTY,
                last_free: view.turn,
                hp: None,
                blows: 0,
                used: 0,
                hasted: false,
                gone: false,
                idle_since: view.branch.map(|_| view.turn),
            };
            self.met.insert(index, new);
            index
        });
        let met = &mut self.met[index];
        if !view.hero.is(Condition::Hallucinating) {
            met.kind = Some(kind);
        }
        met
    }

    #[inline]
    pub(super) fn look(&mut self, view: &Observation, scenario: &Scenario) {
        for seen in &view.monsters {
            let met = self.of(seen.id, seen.kind, seen.pos(), view, scenario);
            if !met.conditions.contains(MonsterCondition::Immobile) {
                met.last_free = view.turn;
            }
            met.idle_since.take_if(|_| met.pos != seen.pos());
            (met.level, met.pos, met.gone) = (LevelId::shown_in(view), seen.pos(), false);
            (met.attitude, met.conditions) = (seen.attitude, seen.conditions.into());
        }
    }

    pub(super) fn follow(&mut self, events: &[Event], view: &Observation, scenario: &Scenario) {
        let mut any_gone = false;
        for event in events {
            let subject = match event.kind {
                EventKind::Attack { target, hit: true, intent: Intent::Harm, .. }
                | EventKind::MagicHit { target, resisted: false, .. } => target,
                EventKind::Killed { victim, .. } => victim,
                EventKind::Healed { who, .. }
                | EventKind::Examined { who, .. }
                | EventKind::MonsterDid { who, .. }
                | EventKind::Quaffed { who, .. }
                | EventKind::Threw { who, .. }
                | EventKind::Read { who, .. } => who,
                _ => continue,
            };
            let Actor::Monster { id, kind } = subject else {
                let is_kill = matches!(event.kind, EventKind::Killed { victim: Actor::Unseen, .. });
                let is_first_level = LevelId::shown_in(view) == LevelId::first_of(scenario);
                self.unseen_kills += u32::from(is_kill && is_first_level);
                continue;
            };
            let met = self.of(id, kind, view.hero.pos(), view, scenario);
            met.follow(&event.kind);
            any_gone |= met.gone;
        }
        if any_gone {
            let has_room = self.met.len() < MOST_KEPT;
            self.met.retain(|met| !met.gone || (met.origin.is_some() && has_room));
        }
    }
}

impl Sighting {
    fn follow(&mut self, event: &EventKind) {
        self.idle_since = None;
        match *event {
            EventKind::Attack { missile: Some(missile), .. } if missile.handling().is_none() => {}
            EventKind::Attack { .. } => self.blows = self.blows.saturating_add(1),
            EventKind::MagicHit { magic, .. } if magic != Magic::Sleep => {
                self.blows = self.blows.saturating_add(2)
            }
            EventKind::Healed { .. } => {
                (self.blows, self.hp) = (0, self.hp.map(|hp| Pool::full(hp.max)))
            }
            EventKind::Examined { hp, max_hp, .. } => {
                (self.blows, self.hp) = (0, Some(Pool { now: hp, max: max_hp }))
            }
            EventKind::Quaffed { .. } | EventKind::Threw { .. } | EventKind::Read { .. } => {
                self.used = self.used.saturating_add(1)
            }
            EventKind::MonsterDid { deed: Deed::SpedUp, .. } => self.hasted = true,
            EventKind::MonsterDid { deed: Deed::TurnedInvisible, .. } => {
                self.conditions.insert(MonsterCondition::Invisible)
            }
            EventKind::MonsterDid { deed: Deed::Transformed, .. } => {
                (self.blows, self.hp) = (0, None)
            }
            EventKind::Killed { .. }
            | EventKind::MonsterDid {
                deed: Deed::Vanished | Deed::Escaped | Deed::Exploded, ..
            } => self.gone = true,
            _ => {}
        }
    }
}
