//! A game that is played by text commands.

use quaff_protocol::{Action, ErrorReply, Observation, Scenario, TextCommand};
use quaff_session::Session;
use serde_json::{Value, json};

pub(super) struct Scene {
    pub(super) session: Session,
    /// Those of the last command.
    pub(super) actions: Vec<Action>,
}

impl Scene {
    pub(super) fn new(scenario: Value) -> Self {
        let session = Session::new(Scenario::from_json(&scenario).unwrap(), 1).unwrap();
        Self { session, actions: Vec::new() }
    }

    /// A map on which the hero sees only the adjacent squares.
    pub(super) fn dark(map: &str) -> Self {
        Self::new(json!({ "map": map, "level": { "lit": false } }))
    }

    pub(super) fn view(&self) -> &Observation {
        self.session.observation()
    }

    pub(super) fn place(&self) -> (i32, i32) {
        (self.view().hero.x, self.view().hero.y)
    }

    pub(super) fn try_play(&mut self, command: &str) -> Result<String, ErrorReply> {
        let mut command = TextCommand::read(command, self.view(), &self.session.current().task())?;
        self.actions.clear();
        while let Some(action) = command.next_action(self.view()) {
            match self.session.act(action, None, None) {
                Ok(()) => self.actions.push(action),
                Err(error) => command.refused(error, self.view())?,
            }
        }
        Ok(command.text(self.view()))
    }

    /// Plays a command whose text must have `expected` in it.
    #[track_caller]
    pub(super) fn play(&mut self, command: &str, expected: &str) -> String {
        let text = self.try_play(command).unwrap();
        assert!(text.contains(expected), "{command} does not say {expected:?}:\n{text}");
        text
    }

    #[track_caller]
    pub(super) fn is_refused(&mut self, command: &str, expected: &str) {
        let steps = self.session.steps();
        let error = self.try_play(command).unwrap_err();
        assert!(error.message.contains(expected), "{command}: {error}");
        assert_eq!(self.session.steps(), steps);
    }
}
