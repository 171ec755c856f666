//! What the user allows the model.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

/// The settings of [`serve`](crate::serve).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The program and the first arguments that run the `quaff` command, for the lab's tools.
    pub command: Vec<OsString>,
    /// Files are read and written only under this folder. Default: the current one.
    pub dir: PathBuf,
    /// Whether a bot may be a shell command. Default: false.
    pub allow_exec: bool,
    /// The most games that are open at once.
    pub max_games: NonZero<usize>,
    /// Whether and how the user can watch the games.
    pub viewing: Viewing,
}

/// How the user gets to see the model's games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewing {
    /// No page is served.
    Off,
    /// Each game has an address on loopback, which the model is told.
    #[default]
    OnRequest,
    /// That address is also opened in the browser.
    Opened,
}

impl Options {
    /// The default of [`max_games`](Self::max_games).
    pub const DEFAULT_MAX_GAMES: NonZero<usize> = NonZero::new(16).unwrap();

    /// The defaults, for a `quaff` command that is run in this way.
    pub fn new(command: Vec<OsString>) -> Self {
        let (dir, max_games) = (".".into(), Self::DEFAULT_MAX_GAMES);
        Self { command, dir, allow_exec: false, max_games, viewing: Viewing::default() }
    }
}
