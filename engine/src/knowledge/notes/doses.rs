//! What the hero can tell of how long each condition will last.

use quaff_catalog::{AttackEffect, Beatitude, BodySlot, Flag, Named, Potion, Spell, Trait};
use quaff_protocol::Rules;
use quaff_protocol::scenario::HeroSetup;
use quaff_protocol::{Actor, Condition, Event, EventKind, Failure, Notice, Observation};
use serde::{Deserialize, Serialize};

/// Further doses of a condition are not noted, so that a snapshot stays small enough to load.
const MOST_KEPT: usize = 50_000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Doses {
    /// Oldest first.
    pub(crate) taken: Vec<Dose>,
    /// Whether the hero can land at will; `None` if it depends on an unknown beatitude.
    pub(crate) control: Option<bool>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Dose {
    pub(crate) condition: Condition,
    pub(crate) turn: u32,
    pub(crate) length: Length,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Length {
    Between(u32, u32),
    /// As the condition's potion gives it.
    Potion(Option<Beatitude>),
    /// A further dose of illness cuts what is left.
    Shortening,
}

fn brought_by(potion: Potion) -> Option<Condition> {
    Some(match potion {
        Potion::Levitation => Condition::Levitating,
        Potion::Confusion => Condition::Confused,
        Potion::Blindness => Condition::Blind,
        Potion::Hallucination => Condition::Hallucinating,
        Potion::Speed => Condition::Hasted,
        _ => return None,
    })
}

/// How long it lasts from other causes than its potion. `None` if no timer is behind it.
fn usual_length(condition: Condition, view: &Observation) -> Option<Length> {
    use Condition::*;
    let is_sightless = view.worn(BodySlot::Eyes).is_some()
        || view.hero.form.is_some_and(|form| form.has(Flag::Eyeless));
    let (least, most) = match condition {
        Blind if !is_sightless => (1, 150),
        Invisible if !view.hero.traits.contains(Trait::Invisibility) => (31, 45),
        Confused | Stunned | Deaf => (1, 24),
        Hallucinating => (20, 99),
        Sick => (20, 19 + u32::from(view.hero.attributes.con).max(1)),
        FoodPoisoned | WoundedLegs => (10, 19),
        Vomiting => (10, 24),
        Hasted => (1, 5),
        DetectingMonsters => (21, 60),
        _ => return None,
    };
    Some(Length::Between(least, most))
}

impl Doses {
    pub(super) fn at_start(hero: &HeroSetup) -> Self {
        let timed =
            hero.conditions.iter().filter(|&(condition, _)| condition < Condition::Paralyzed);
        let dose =
            |(condition, turns)| Dose { condition, turn: 1, length: Length::Between(turns, turns) };
        Self { taken: timed.map(dose).collect(), control: Some(hero.levitation_control) }
    }

    pub(super) fn follow(&mut self, events: &[Event], view: &Observation, rules: Rules) {
        let mut touched_on = None;
        // The potion that this step began with, until its condition shows.
        let mut drunk = None;
        for event in events {
            let turn = event.turn;
            match event.kind {
                EventKind::Quaffed { who: Actor::Hero, item } => {
                    drunk = Some(item).filter(|item| item.kind.is_none());
                    if let Some(condition) = item.kind.and_then(|kind| brought_by(kind.potion?)) {
                        self.take(condition, turn, Length::Potion(item.beatitude));
                    }
                }
                EventKind::Cast { spell: Spell::Levitation, success: true } => {
                    self.take(Condition::Levitating, turn, Length::Potion(None));
                }
                EventKind::Attack {
                    attacker: Actor::Monster { kind, .. },
                    target: Actor::Hero,
                    missile: None,
                    hit: true,
                    ..
                } if kind.attacks.iter().any(|attack| attack.effect == AttackEffect::Disease) => {
                    let only_stuns =
                        touched_on.replace(turn) == Some(turn) && rules == Rules::Faithful;
                    if self.has(Condition::Sick) && !only_stuns {
                        self.take(Condition::Sick, turn, Length::Shortening);
                    }
                }
                EventKind::ConditionStarted { condition } => {
                    let is_its_potion = |&potion: &Potion| brought_by(potion) == Some(condition);
                    let potion = drunk.take().filter(|_| Potion::ALL.iter().any(is_its_potion));
                    let length = potion
                        .map(|item| Length::Potion(item.beatitude))
                        .or(usual_length(condition, view));
                    if let Some(length) =
                        length.filter(|_| potion.is_some() || !self.has(condition))
                    {
                        self.take(condition, turn, length);
                    }
                }
                // Levitation that is only blocked goes on running down.
                EventKind::ConditionEnded { condition: Condition::Levitating, .. }
                    if is_pinned(view) => {}
                EventKind::ConditionEnded { condition, .. } => self.end(condition),
                EventKind::Notice { notice: Notice::LevitationWaning } => {
                    self.settle_levitation(turn)
                }
                EventKind::ActionFailed { reason: Failure::StillAloft } => {
                    self.end(Condition::Levitating)
                }
                EventKind::ActionFailed { reason: Failure::NoControl } => {
                    self.control = Some(false)
                }
                _ => {}
            }
        }
    }

    /// Whether the doses of levitation can still be at work, even at their longest.
    pub(super) fn may_lift(&self, turn: u32) -> bool {
        const WARNING_TURNS: u32 = 5;
        let (mut end, mut last_taken) = (0_u32, 0);
        for dose in self.taken.iter().filter(|dose| dose.condition == Condition::Levitating) {
            let longest = match dose.length {
                Length::Between(_, most) => most,
                Length::Potion(known) => known.map_or(300, |known| known.pick([300, 150, 1])),
                Length::Shortening => 0,
            };
            (end, last_taken) = (end.max(dose.turn).saturating_add(longest), dose.turn);
        }
        // Had they alone held the hero up, a warning would have come near their end.
        let is_warning_due = end.saturating_sub(last_taken) > WARNING_TURNS;
        end.saturating_sub(turn) > if is_warning_due { WARNING_TURNS } else { 0 }
    }

    fn has(&self, condition: Condition) -> bool {
        self.taken.iter().any(|dose| dose.condition == condition)
    }

    fn take(&mut self, condition: Condition, turn: u32, length: Length) {
        if self.taken.len() < MOST_KEPT || !self.has(condition) {
            self.taken.push(Dose { condition, turn, length });
        }
        if let (Condition::Levitating, Length::Potion(beatitude)) = (condition, length) {
            let unsure = self.control.filter(|&has_it| has_it);
            self.control = beatitude
                .map_or(unsure, |known| known.pick([Some(true), self.control, Some(false)]));
        }
    }

    fn end(&mut self, condition: Condition) {
        self.taken.retain(|dose| dose.condition != condition);
        if condition == Condition::Levitating {
            self.control = Some(false);
        }
    }

    /// The first warning tells the timer exactly.
    fn settle_levitation(&mut self, turn: u32) {
        let first = self.taken.iter().find(|dose| dose.condition == Condition::Levitating);
        let control =
            self.control.unwrap_or(first.is_some_and(|dose| turn.saturating_sub(dose.turn) > 240));
        self.end(Condition::Levitating);
        self.take(Condition::Levitating, turn, Length::Between(5, 5));
        self.control = Some(control);
    }
}

fn is_pinned(view: &Observation) -> bool {
    !view.map.at(view.hero.pos()).is_land() || is_trapped_fast(view)
}

/// Whether the hero is caught in something that levitation cannot lift the hero out of.
pub(super) fn is_trapped_fast(view: &Observation) -> bool {
    let entrapments = [Condition::InBearTrap, Condition::InWeb, Condition::InLava];
    entrapments.into_iter().any(|entrapment| view.hero.is(entrapment))
}
