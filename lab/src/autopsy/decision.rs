//! What an autopsy keeps of each step of a game.

use std::mem::{Discriminant, discriminant};

use quaff_catalog::MonsterKind;
use quaff_protocol::{Action, Attitude, Condition, EventKind, Hunger, Notice, Observation};

use super::notes::NoteGrouping;
use crate::action_text::plainly;

/// The conditions that kill unless they are cured, with their names.
pub(super) const AFFLICTIONS: [(Condition, &str); 5] = [
    (Condition::FoodPoisoned, "food poisoning"),
    (Condition::Sick, "illness"),
    (Condition::Stoning, "turning to stone"),
    (Condition::Sliming, "turning to slime"),
    (Condition::Strangled, "strangling"),
];

/// What matters of an observation long after it.
#[derive(Clone, Copy)]
pub(super) struct State {
    pub(super) turn: u32,
    pub(super) hunger: Hunger,
    /// The first of [`AFFLICTIONS`] that the hero has.
    pub(super) affliction: Option<&'static str>,
    /// Whether the last action showed the hero's god to be angry.
    pub(super) met_anger: bool,
    /// Whether no hostile monster is close.
    pub(super) is_calm: bool,
}

impl State {
    pub(super) fn of(view: &Observation) -> Self {
        let affliction = AFFLICTIONS.iter().find(|(condition, _)| view.hero.is(*condition));
        let mut events = view.events.iter().map(|event| &event.kind);
        let mut hostiles = view.monsters.iter().filter(|it| it.attitude == Attitude::Hostile);
        Self {
            turn: view.turn,
            hunger: view.hero.hunger,
            affliction: affliction.map(|&(_, name)| name),
            met_anger: events
                .any(|it| matches!(it, EventKind::Notice { notice: Notice::GodAngry })),
            is_calm: hostiles.all(|monster| monster.pos().distance(view.hero.pos()) > 2),
        }
    }
}

/// An action, with the state that it answered.
pub(super) struct Decision {
    pub(super) state: State,
    pub(super) action: Action,
    pub(super) note: Option<String>,
    kind: Discriminant<Action>,
    target: Option<MonsterKind>,
}

impl Decision {
    pub(super) fn new(view: &Observation, action: Action, note: Option<String>) -> Self {
        let plain = plainly(action, view);
        let target = match plain {
            Action::Attack { dir } => view.monster_at(view.hero.pos().step(dir)).map(|it| it.kind),
            _ => None,
        };
        Self { state: State::of(view), action, note, kind: discriminant(&plain), target }
    }

    /// The same for all the notes of one rule of the bot.
    pub(super) fn rule(&self) -> Option<String> {
        self.note.as_deref().map(|note| NoteGrouping::Similar.shape(note).key())
    }

    /// Whether the same rule chose the same kind of action, against the same kind of monster.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.kind, self.target) == (other.kind, other.target)
            && (self.note == other.note || self.rule() == other.rule())
    }
}
