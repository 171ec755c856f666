//! The bot that is tuned, and how it is given its values.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Map, Value};

use super::command::Template;
use super::space::{Parameter, Space};
use crate::error::Error;
use crate::eval::fingerprint::Fingerprint;
use crate::player::{EXEC, Player, sample};

pub(super) type Build = dyn Fn(&Map<String, Value>) -> Player + Send + Sync;

#[derive(Clone)]
pub(super) enum Subject {
    /// A command with blanks, or a built-in bot.
    Named(Player),
    Custom(String, Arc<Build>),
}

impl Subject {
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Named(player) => player.name(),
            Self::Custom(name, _) => name,
        }
    }

    /// Reads the parameters, and fails unless the bot takes all their values.
    pub(super) fn space(&self, written: &[String]) -> Result<Space, Error> {
        let Self::Named(player) = self else { return Space::read(written, None) };
        let base = player.name().split(':').next().unwrap_or_default();
        let built_in = player.command().is_none().then(|| sample(base)).transpose()?;
        let space = Space::read(written, built_in.map(|sample| sample.parameters))?;
        for Parameter { name, .. } in &space.parameters {
            if player.command().is_some_and(|it| Template::new(it).names().all(|own| own != name)) {
                return Err(Error::input(format_args!(
                    "the command has no {{{name}}} for --param {name} to replace"
                )));
            }
        }
        self.variants(&space).map(|_| space)
    }

    /// Of the files that any of its variants use, since a choice may name a file.
    pub(super) fn fingerprint(
        &self,
        space: &Space,
        outputs: &[PathBuf],
    ) -> Result<Fingerprint, Error> {
        let variants = self.variants(space)?;
        Ok(match Vec::from_iter(variants.iter().filter_map(Player::command)) {
            commands if commands.is_empty() => Fingerprint::of(self.name(), outputs),
            commands => Fingerprint::of(&format!("{EXEC}{}", commands.join("\n")), outputs),
        })
    }

    /// The bot with each choice, and with both ends of each range.
    fn variants(&self, space: &Space) -> Result<Vec<Player>, Error> {
        let mut variants = Vec::new();
        for (index, parameter) in space.parameters.iter().enumerate() {
            let mut point = vec![0; space.parameters.len()];
            for place in parameter.spread(if parameter.is_choice() { u64::MAX } else { 2 }) {
                point[index] = place;
                variants.push(self.player(space, &point)?);
            }
        }
        Ok(variants)
    }

    pub(super) fn player(&self, space: &Space, point: &[u64]) -> Result<Player, Error> {
        let (name, texts) = (self.name(), space.texts(point));
        match self {
            Self::Custom(_, build) => Ok(build(&space.values(point))),
            Self::Named(player) if player.command().is_some() => {
                Template::new(name).fill(&texts).map_err(Error::Input)?.parse()
            }
            Self::Named(_) => {
                let list =
                    Vec::from_iter(texts.iter().map(|(name, text)| format!("{name}={text}")));
                let joint = if name.contains(':') { ',' } else { ':' };
                format!("{name}{joint}{}", list.join(",")).parse()
            }
        }
    }
}
