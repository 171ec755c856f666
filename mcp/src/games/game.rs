//! One open game, and how a moment of it is told.

use std::path::PathBuf;

use quaff_protocol::{Action, ErrorReply, Seed, TextCommand};
use quaff_session::Session;
use schemars::JsonSchema;
use serde::Serialize;

use super::viewer::Viewer;
use crate::tool::Answer;

pub(super) struct Game {
    pub(super) handle: String,
    pub(super) session: Session,
    /// The name of the copy that the viewer shows.
    pub(super) copy: Option<String>,
    /// The files that hold a recording of it, which a later one may replace.
    pub(super) saved: Vec<PathBuf>,
}

/// The state of a game.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Moment {
    /// The handle that the other tools take.
    game: String,
    /// How many actions have been taken.
    step: u32,
    turn: u32,
    depth: u8,
    hp: i32,
    max_hp: i32,
    x: i32,
    y: i32,
    /// Why a command of many steps stopped.
    pub(super) stopped: Option<String>,
    /// Null until the game is over.
    outcome: Option<Ending>,
    /// Null while the game is sealed.
    #[schemars(with = "Option<String>")]
    seed: Option<Seed>,
    /// The address at which the user can watch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) watch: Option<String>,
    /// The text view.
    text: String,
}

#[derive(Serialize, JsonSchema)]
struct Ending {
    /// won, died, escaped, quit or truncated.
    r#type: String,
    cause: String,
}

impl Game {
    /// Takes all the steps of a text command.
    pub(super) fn play(
        &mut self,
        command: &str,
        note: Option<&str>,
        mut viewer: Option<&mut Viewer>,
    ) -> Result<TextCommand, ErrorReply> {
        let task = self.session.current().task();
        let mut command = TextCommand::read(command, self.session.observation(), &task)?;
        while let Some(action) = command.next_action(self.session.observation()) {
            match self.session.act(action, note, None) {
                Ok(()) => self.show_step(action, note, viewer.as_deref_mut()),
                Err(error) => command.refused(error, self.session.observation())?,
            }
        }
        Ok(command)
    }

    fn show_step(&mut self, action: Action, note: Option<&str>, viewer: Option<&mut Viewer>) {
        let Some(viewer) = viewer else { return };
        // A copy that has missed a step would show another game from then on.
        if let Some(behind) = self.copy.take_if(|copy| !viewer.follow(copy, action, note)) {
            viewer.close(&behind);
        }
    }

    pub(super) fn view(&self) -> String {
        self.session.observation().describe(&self.session.current().task())
    }

    pub(super) fn moment(&self, text: String) -> Moment {
        let view = self.session.observation();
        let outcome = view.outcome.as_ref();
        Moment {
            game: self.handle.clone(),
            step: self.session.steps(),
            turn: view.turn,
            depth: view.depth,
            hp: view.hero.hp,
            max_hp: view.hero.max_hp,
            x: view.hero.x,
            y: view.hero.y,
            stopped: None,
            outcome: outcome
                .map(|it| Ending { r#type: it.ending.to_string(), cause: it.cause.clone() }),
            seed: self.session.public_seed(),
            watch: None,
            text,
        }
    }
}

impl From<Moment> for Answer {
    fn from(moment: Moment) -> Self {
        let Moment { game, step, text, watch, .. } = &moment;
        let watch = watch.iter().map(|url| format!(". The user can watch at {url}"));
        Self::new(format!("Game {game}, step {step}{}\n{text}", String::from_iter(watch)), &moment)
    }
}
