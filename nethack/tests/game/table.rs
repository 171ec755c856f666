//! A game that is played and read in JSON.

use std::sync::Arc;

use quaff_nethack::Game;
use quaff_protocol::{Action, Scenario};
use serde_json::{Value, json};

pub(crate) struct Table(pub(crate) Game);

/// A room of 7 by 3 squares. The hero is at (3, 2), and `east` is the map's symbol beside them.
pub(crate) fn room(east: char) -> String {
    format!("---------\n|.......|\n|..@{east}...|\n|.......|\n---------")
}

pub(crate) fn scenario(mut fields: Value) -> Scenario {
    fields["engine"] = json!("nethack");
    serde_json::from_value(fields).unwrap()
}

/// Whether `value` has all that `wanted` has.
pub(crate) fn fits(value: &Value, wanted: &Value) -> bool {
    match wanted {
        Value::Object(fields) => fields.iter().all(|(name, it)| fits(&value[name], it)),
        _ => value == wanted,
    }
}

impl Table {
    #[track_caller]
    pub(crate) fn seeded(mut fields: Value, seed: u64) -> Self {
        if fields["map"].is_null() {
            fields["map"] = json!(room('.'));
        }
        Self(Game::start(Arc::new(scenario(fields)), seed).unwrap())
    }

    #[track_caller]
    pub(crate) fn new(fields: Value) -> Self {
        Self::seeded(fields, 1)
    }

    #[track_caller]
    pub(crate) fn carrying(inventory: &[&str]) -> Self {
        Self::new(json!({ "hero": { "max_hp": 90, "inventory": inventory } }))
    }

    pub(crate) fn view(&self) -> Value {
        serde_json::to_value(self.0.observation()).unwrap()
    }

    /// Takes a command such as "move e", or an action in JSON. No prompt may be left unforeseen.
    #[track_caller]
    pub(crate) fn act(&mut self, command: &str) -> &mut Self {
        self.try_to(command);
        assert!(
            self.find(&json!({ "type": "prompt_declined" })).is_none(),
            "{}",
            self.view()["events"]
        );
        self
    }

    #[track_caller]
    pub(crate) fn try_to(&mut self, command: &str) -> &mut Self {
        let action = match command.starts_with('{') {
            true => serde_json::from_str(command).unwrap(),
            false => Action::from_command(command).unwrap(),
        };
        self.0.step(action).unwrap_or_else(|error| panic!("{command}: {error:?}"));
        self
    }

    pub(crate) fn find(&self, wanted: &Value) -> Option<Value> {
        self.view()["events"].as_array().unwrap().iter().find(|it| fits(it, wanted)).cloned()
    }

    #[track_caller]
    pub(crate) fn tells(&mut self, wanted: Value) -> &mut Self {
        assert!(self.find(&wanted).is_some(), "no {wanted} in {}", self.view()["events"]);
        self
    }

    #[track_caller]
    pub(crate) fn says(&mut self, words: &str) -> &mut Self {
        let events = &self.0.observation().events;
        assert!(
            events.iter().any(|it| it.to_string().contains(words)),
            "{}",
            self.view()["events"]
        );
        self
    }

    /// Compares the part of the observation at a JSON pointer.
    #[track_caller]
    pub(crate) fn shows(&mut self, pointer: &str, wanted: Value) -> &mut Self {
        let view = self.view();
        let found = view.pointer(pointer).unwrap_or(&Value::Null);
        assert!(
            fits(found, &wanted),
            "{pointer} is {found}, not {wanted}, after {}",
            view["events"]
        );
        self
    }

    /// Repeats a command until it brings an event.
    #[track_caller]
    pub(crate) fn until(&mut self, command: &str, wanted: Value) -> Value {
        for _ in 0..200 {
            if let Some(event) = self.act(command).find(&wanted) {
                return event;
            }
        }
        panic!("{command} never brought {wanted}; last came {}", self.view()["events"]);
    }
}
