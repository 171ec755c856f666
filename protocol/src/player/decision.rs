//! What a bot answers an observation with.

use std::borrow::Cow;

use crate::{Act, Action, Counters, Mark};

/// An action, and the reason for it that goes into the recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// What the hero is to do.
    pub action: Action,
    /// Why.
    pub note: Option<Cow<'static, str>>,
    /// Figures that the bot reports about itself.
    pub counters: Option<Counters>,
    /// Squares to draw on the map that the bot is answering, such as its path.
    pub marks: Vec<Mark>,
}

impl Decision {
    /// An action with a note.
    pub fn new(action: Action, note: impl Into<Cow<'static, str>>) -> Self {
        Self { action, note: Some(note.into()), counters: None, marks: Vec::new() }
    }

    /// The decision that a request carries.
    pub fn of_act(Act { action, note, counters, marks, .. }: Act) -> Self {
        Self { action, note: note.map(Cow::Owned), counters, marks: marks.unwrap_or_default() }
    }

    /// Adds a figure that the bot reports about itself, such as the nodes that it searched.
    #[must_use]
    pub fn count(mut self, name: impl Into<String>, value: impl Into<serde_json::Number>) -> Self {
        self.counters.get_or_insert_default().insert(name.into(), value.into());
        self
    }

    /// Adds squares for the viewer to draw on the map.
    #[must_use]
    pub fn mark(mut self, marks: impl IntoIterator<Item = Mark>) -> Self {
        self.marks.extend(marks);
        self
    }
}

impl From<Action> for Decision {
    fn from(action: Action) -> Self {
        Self { action, note: None, counters: None, marks: Vec::new() }
    }
}
