//! Gets the recording of a run's game: from the folder, or by playing the game again.

use std::fs;
use std::path::PathBuf;

use super::store::{RECORDING, Store, write_whole};
use crate::error::{Error, InFile};
use crate::eval::{Row, StoredRun};
use crate::options::RunOptions;
use crate::player::Player;
use crate::setup::{Setup, fingerprint};

pub(super) struct Recordings<'a> {
    run: &'a StoredRun,
    store: &'a Store,
    /// What it takes to play a game again, or why none can be.
    means: Result<(Player, Setup), String>,
}

impl<'a> Recordings<'a> {
    /// A folder may be a stranger's, so a command in it is run only if it is given as `player`.
    pub(super) fn new(run: &'a StoredRun, store: &'a Store, player: Option<&Player>) -> Self {
        let own = || match run.bot().parse::<Player>() {
            Ok(player) if player.command().is_none() => Ok(player),
            Ok(_) => Err("its bot is a command, which is run only with --play-again".to_owned()),
            Err(_) => Err("its bot is not a built-in one".to_owned()),
        };
        let player = player.cloned().map_or_else(own, Ok);
        let means = player.and_then(|it| Ok((it, run.setup().map_err(|why| why.to_string())?)));
        Self { run, store, means }
    }

    /// Where the recording is, or would be after the game was played again.
    pub(super) fn path(&self, row: &Row) -> PathBuf {
        self.run.recording(row).unwrap_or_else(|| self.store.path(row.seed, RECORDING))
    }

    pub(super) fn read(&self, row: &Row) -> Result<Vec<u8>, Error> {
        let path = self.path(row);
        fs::read(&path).in_file(&path)
    }

    /// Tells this game from any other that the folder has had under its seed.
    pub(super) fn digest(&self, row: &Row, recording: &[u8]) -> String {
        let game = serde_json::json!([self.run.bot(), self.run.scenario(), row]).to_string();
        format!("{:016x}", fingerprint(&[game.as_bytes(), recording]))
    }

    /// The inner error says why there is none, in words that are the same for all such games.
    pub(super) fn obtain(
        &self,
        row: &Row,
        options: &RunOptions,
    ) -> Result<Result<Vec<u8>, String>, Error> {
        if let Some(path) = self.run.recording(row) {
            return Ok(fs::read(path).map_err(|why| format!("its recording cannot be read: {why}")));
        }
        let not_kept = |why: &str| Ok(Err(format!("its recording was not kept, and {why}")));
        let (player, setup) = match &self.means {
            Ok(means) => means,
            Err(why) => return not_kept(why),
        };
        let played = player.play(setup, row.played_seed(), options, None)?;
        let view = played.view();
        let cause = view.outcome.as_ref().map(|outcome| &outcome.cause);
        if (cause, view.turn, view.score, played.session.steps())
            != (Some(&row.cause), row.turns, row.score, row.steps)
        {
            return not_kept("it went another way when it was played again");
        }
        let recording = played.recording().map_err(Error::input)?;
        write_whole(&self.store.path(row.seed, RECORDING), &recording)?;
        Ok(Ok(recording))
    }
}
