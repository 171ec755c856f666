//! The tools that play a game.

use std::fs::{self, File};
use std::io::{BufWriter, Read, Write};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use quaff_protocol::internal::read_value;
use quaff_protocol::scenario::BUILT_IN;
use quaff_protocol::{ErrorReply, Rules, SYSTEM_PROMPT, Scenario, Seed, Start};
use quaff_session::Session;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::game::Moment;
use super::table::Games;
use crate::docs::section;
use crate::folder::Folder;
use crate::tool::{Answer, Arguments};

const LONGEST_NOTE: usize = 4000;

/// An error without its code, which would only distract a model.
fn plain(error: ErrorReply) -> anyhow::Error {
    anyhow!(error.message)
}

fn taught(title: &str) -> &'static str {
    section(SYSTEM_PROMPT, title).unwrap_or_default()
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(untagged, expecting = "expected the name or the file of a scenario, or an object")]
enum ScenarioChoice {
    Named(String),
    Inline(Map<String, Value>),
}

#[derive(Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct StartGame {
    #[schemars(description = scenario_description())]
    scenario: Option<ScenarioChoice>,
    /// The same seed and commands give the same game. Default: a random one.
    seed: Option<Seed>,
    /// "quaff" (the default) is quaff's own fast engine. "nethack" is the real NetHack 3.6.7.
    engine: Option<String>,
    /// The ruleset of the engine quaff. "faithful" plays like NetHack, and the others are a small game.
    rules: Option<Rules>,
    /// Such as "valkyrie" (the default, and the easiest), "wizard" or "random".
    role: Option<String>,
    /// Such as "human" or "dwarf".
    race: Option<String>,
    /// "lawful", "neutral" or "chaotic".
    alignment: Option<String>,
    /// The game ends after so many steps.
    max_steps: Option<u32>,
    /// A sealed game cannot be rewound, and keeps its seed and its recording until it is over.
    sealed: Option<bool>,
}

fn scenario_description() -> String {
    let names = Vec::from_iter(BUILT_IN.iter().map(|(name, _)| *name)).join(", ");
    format!(
        "Default: dungeon, a whole game. The others are short tasks. One of {names}; or a file or an object, as in quaff://docs/scenarios.md."
    )
}

impl Arguments for StartGame {
    const NAME: &str = "start_game";
    type Output = Moment;

    fn description() -> String {
        format!(
            "Starts a game of NetHack, and gives its handle and the first view. Play it with act.\n\n{}\n\n{}",
            taught("The view"),
            taught("How to survive")
        )
    }
}

impl StartGame {
    pub(crate) fn run(self, games: &mut Games) -> anyhow::Result<Answer> {
        let request = self.request(&games.folder)?;
        let handle =
            games.add(|| Session::start(&request, getrandom::u32()?.into()).map_err(plain))?;
        let watch = games.show(&handle);
        let (game, _) = games.find(&handle)?;
        let seed = game.session.public_seed().map(|Seed(seed)| format!("Seed: {seed}\n"));
        let about = &game.session.scenario().description;
        let about = (!about.is_empty()).then(|| format!("Scenario: {about}\n"));
        let opening = String::from_iter(seed.into_iter().chain(about));
        let mut moment = game.moment(opening + &game.view());
        moment.watch = watch;
        Ok(moment.into())
    }

    fn request(&self, folder: &Folder) -> anyhow::Result<Start> {
        let mut fields = json!(self);
        if let Some(ScenarioChoice::Named(name)) = &self.scenario
            && let Some(file) = folder.scenario_file(name)?
        {
            let read = || {
                let mut bytes = Vec::new();
                File::open(&file.absolute)?
                    .take(Scenario::LARGEST_FILE as u64 + 1)
                    .read_to_end(&mut bytes)?;
                anyhow::Ok(Scenario::from_file_bytes_for(
                    &bytes,
                    self.engine.as_deref(),
                    self.rules,
                )?)
            };
            fields["scenario"] = json!(read().with_context(|| format!("scenario: {name}"))?);
        }
        fields["legal_actions"] = true.into();
        fields.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, it| !it.is_null()));
        read_value(fields).map_err(plain)
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Act {
    /// The handle from start_game.
    game: String,
    /// One command, such as "explore", "north" or "quaff c".
    command: String,
    /// Why. It goes into the recording, and the user sees it in the viewer.
    note: Option<String>,
}

impl Arguments for Act {
    const NAME: &str = "act";
    type Output = Moment;

    fn description() -> String {
        let opening = "Gives the hero one command, and shows what came of it. A refused command changes nothing, and its error says what would work.";
        format!("{opening}\n\n{}", taught("Commands"))
    }
}

impl Act {
    pub(crate) fn run(self, games: &mut Games) -> anyhow::Result<Answer> {
        let note = self.note.as_deref();
        ensure!(
            note.is_none_or(|it| it.len() <= LONGEST_NOTE),
            "note: it has more than {LONGEST_NOTE} bytes"
        );
        let (game, viewer) = games.find(&self.game)?;
        let command = game.play(&self.command, note, viewer).map_err(|error| {
            match game.session.is_over() {
                true => {
                    anyhow!("{}. You can rewind it, save_recording, or start_game", error.message)
                }
                false => plain(error),
            }
        })?;
        let mut moment = game.moment(command.text(game.session.observation()));
        moment.stopped = command.stopped().map(String::from);
        Ok(moment.into())
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Look {
    /// The handle from start_game.
    game: String,
}

impl Arguments for Look {
    const NAME: &str = "look";
    const IS_READ_ONLY: bool = true;
    type Output = Moment;

    fn description() -> String {
        "Shows all that the hero knows: the whole map of the level, every known monster, item and place, the pack, the attributes, and all useful commands. It takes no game time.".into()
    }
}

impl Look {
    pub(crate) fn run(self, games: &mut Games) -> anyhow::Result<Answer> {
        let (game, viewer) = games.find(&self.game)?;
        let session = &game.session;
        let mut moment =
            game.moment(session.observation().describe_fully(&session.current().task()));
        moment.watch = viewer.zip(game.copy.as_ref()).map(|(viewer, copy)| viewer.url(copy));
        Ok(moment.into())
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rewind {
    /// The handle from start_game.
    game: String,
    /// A step that an earlier answer named. 0 is the beginning.
    step: u32,
}

impl Arguments for Rewind {
    const NAME: &str = "rewind";
    type Output = Moment;

    fn description() -> String {
        "Takes a game back to an earlier step, even after a death. The later steps are forgotten, so save_recording first to keep them. The same commands then have the same results, so try others. A sealed game refuses it.".into()
    }
}

impl Rewind {
    pub(crate) fn run(self, games: &mut Games) -> anyhow::Result<Answer> {
        let session = &mut games.find(&self.game)?.0.session;
        ensure!(!session.was_sealed(), "the game was started sealed, so it cannot be rewound");
        let (step, first, last) = (self.step, session.timeline().log.first(), session.steps());
        ensure!(
            (first..=last).contains(&step),
            "step: there is no step {step}; the game has steps {first} to {last}"
        );
        *session = session.rewound(step).map_err(plain)?;
        let watch = games.show(&self.game);
        let (game, _) = games.find(&self.game)?;
        // Those files hold steps that the game no longer has.
        game.saved.clear();
        let mut moment = game.moment(game.view());
        moment.watch = watch;
        Ok(moment.into())
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SaveRecording {
    /// The handle from start_game.
    game: String,
    /// A new file, such as "game.jsonl". One that ends in .gz is compressed. Default: a new file in quaff-out.
    path: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Saved {
    /// The file that was written.
    path: String,
    steps: u32,
}

impl Arguments for SaveRecording {
    const NAME: &str = "save_recording";
    type Output = Saved;

    fn description() -> String {
        "Writes the game so far to a file, for show_step, autopsy and the user's `quaff view`. The game goes on.".into()
    }
}

impl SaveRecording {
    pub(crate) fn run(self, games: &mut Games) -> anyhow::Result<Answer> {
        let folder = games.folder.clone();
        let (game, _) = games.find(&self.game)?;
        ensure!(
            !game.session.is_sealed(),
            "the game is sealed, so there is no recording until it ends"
        );
        let file = match &self.path {
            Some(path) => folder.resolve("path", path)?,
            None => folder.unused("game", ".jsonl")?,
        };
        let is_free = !file.absolute.exists() || game.saved.contains(&file.absolute);
        ensure!(is_free, "path: {} exists already; choose another name", file.relative);
        write(&game.session, &file.absolute)
            .with_context(|| format!("path: cannot write {}", file.relative))?;
        let (path, steps) = (file.absolute.display().to_string(), game.session.steps());
        game.saved.push(file.absolute);
        Ok(Answer::new(format!("Saved steps 0 to {steps} in {path}"), Saved { path, steps }))
    }
}

/// The file appears whole or not at all.
fn write(session: &Session, path: &Path) -> anyhow::Result<()> {
    let parent = path.parent().context("it has no folder")?;
    fs::create_dir_all(parent)?;
    // Made like any other file, so that it gets the usual permissions.
    let draft = tempfile::Builder::new().make_in(parent, |name| File::create_new(name))?;
    let mut out = BufWriter::new(draft.as_file());
    if path.extension().is_some_and(|extension| extension == "gz") {
        let mut compressed = GzEncoder::new(&mut out, Compression::default());
        session.write_recording(&mut compressed)?;
        compressed.finish()?;
    } else {
        session.write_recording(&mut out)?;
    }
    out.flush()?;
    drop(out);
    draft.persist(path)?;
    Ok(())
}
