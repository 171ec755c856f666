//! `quaff play`: one game of a bot, with its story and its recording.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, bail};
use quaff_bots::{Bot, Client, Decision, Session, play_watched};
use quaff_lab::text::printable;
use quaff_lab::{Debugging, Forfeit, Player, Setup, Watcher};
use quaff_protocol::{Observation, Seed, Start};
use quaff_server::Server;
use quaff_session::LocalSession;
use serde_json::json;

use crate::draft::Draft;
use crate::lab::flags::{Game, TimeoutFlags, with_reaper};
use crate::pause::{DebugFlags, Pauses};
use crate::story::Story;
use crate::view::{Watch, named_url};
use crate::{Format, Status, print_json};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A built-in bot (see `quaff list`), or exec:COMMAND
    #[arg(long)]
    bot: Player,
    #[command(flatten)]
    game: Game,
    /// Default: a random one, which is printed
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Play on this server, not on an embedded one
    #[arg(long)]
    url: Option<String>,
    /// Play without a socket
    #[arg(long, conflicts_with = "url")]
    in_process: bool,
    /// Keep the seed and the true state from the bot, as `quaff eval` does
    #[arg(long)]
    sealed: bool,
    /// Forbid all forks
    #[arg(long, conflicts_with = "url")]
    no_forks: bool,
    /// Save the recording; a name ending in .gz is compressed
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    timeouts: TimeoutFlags,
    #[command(flatten)]
    debug: DebugFlags,
    #[command(flatten)]
    watch: Watch,
    #[command(flatten)]
    format: Format,
}

/// A game that is over, or that its bot has forfeited.
struct Ended {
    session: Box<dyn Session>,
    forfeit: Option<Forfeit>,
    /// The session needs it for the recording.
    _embedded: Option<Server>,
}

pub(crate) fn run(options: &Options, out: &mut dyn Write) -> anyhow::Result<Status> {
    let seed = match options.seed {
        Some(Seed(seed)) => seed,
        None => getrandom::u32().context("cannot pick a seed; give --seed")?.into(),
    };
    let mut setup = options.game.setup()?;
    (setup.sealed, setup.forks) = (options.sealed, !options.no_forks);
    if options.url.is_none() {
        setup.check_engine()?;
    }
    let draft = options.record.as_deref().map(Draft::begin).transpose()?;
    let mut story = Story::default();
    let mut screen = options.watch.begin(
        options.bot.name(),
        &request(options, &setup, seed),
        options.format.json,
    )?;
    let debugging = options.debug.begin(options.format.json);
    if debugging.is_some() {
        screen.share_terminal();
    }
    let mut pauses = debugging.as_deref().map(Pauses::new);
    let mut watch = |decision: Option<&Decision>, view: &Observation| {
        if let Some(decision) = decision {
            story.follow(decision, view);
        }
        screen.follow(decision, view);
        if let Some(pauses) = &mut pauses {
            pauses.follow(decision.is_some(), view);
        }
    };
    let ended = play(options, &setup, seed, debugging.clone(), &mut watch);
    screen.finish(ended.as_ref().ok().and_then(|ended| ended.forfeit.as_ref()));
    let mut ended = ended?;
    if let Some(draft) = draft {
        draft.finish(|file| write_recording(&mut ended, file))?;
    }
    report(options, seed, &ended, &story, out)?;
    out.flush()?;
    if let Some(pauses) = pauses {
        pauses.finish(ended.session.observation())?;
    }
    Ok(if ended.forfeit.is_some() { Status::CheckFailed } else { Status::Fine })
}

fn write_recording(ended: &mut Ended, file: &mut dyn Write) -> anyhow::Result<()> {
    let Some(forfeit) = &ended.forfeit else { return Ok(ended.session.write_recording(file)?) };
    let mut text = Vec::new();
    ended.session.write_recording(&mut text)?;
    forfeit.add_to_recording(&mut text)?;
    Ok(file.write_all(&text)?)
}

fn play(
    options: &Options,
    setup: &Setup,
    seed: u64,
    debugging: Option<Arc<Debugging>>,
    watch: Watcher<'_>,
) -> anyhow::Result<Ended> {
    // A debugger that attaches to this process would stop the embedded server along with the bot.
    let is_local =
        options.in_process || options.no_forks || (debugging.is_some() && options.url.is_none());
    match (options.bot.bot(), &options.url) {
        (Some(mut bot), url) if !is_local => {
            let url = url.as_deref().map(|url| named_url(url, options.bot.name()));
            return play_over_socket(
                &mut *bot,
                url.as_deref(),
                request(options, setup, seed),
                watch,
            );
        }
        (None, Some(_)) => bail!(
            "an exec: bot plays on the embedded server; for another, run it with QUAFF_URL set"
        ),
        (None, _) if options.in_process => {
            bail!("an exec: bot needs a socket, so --in-process cannot be given")
        }
        _ => {}
    }
    let mut limits = options.timeouts.options();
    limits.debugging = debugging;
    let played =
        with_reaper(&[&options.bot], || options.bot.play(setup, seed, &limits, Some(watch)))?;
    let session = Box::new(LocalSession::from(played.session));
    Ok(Ended { session, forfeit: played.forfeit, _embedded: None })
}

fn play_over_socket(
    bot: &mut dyn Bot,
    url: Option<&str>,
    request: Start,
    watch: Watcher<'_>,
) -> anyhow::Result<Ended> {
    let (url, embedded) = match url {
        Some(url) => (url.to_owned(), None),
        None => {
            let server =
                Server::start("127.0.0.1:0").context("cannot start the embedded server")?;
            (server.url(), Some(server))
        }
    };
    let mut session = Client::connect(&url)?.start(request)?;
    watch(None, session.observation());
    play_watched(bot, &mut session, |decision, view| watch(Some(decision), view))?;
    Ok(Ended { session: Box::new(session), forfeit: None, _embedded: embedded })
}

fn request(options: &Options, setup: &Setup, seed: u64) -> Start {
    let mut request = Start::new(&**setup.scenario(), seed);
    request.engine.clone_from(&options.game.choices.engine);
    request.sealed = setup.sealed.then_some(true);
    request
}

fn report(
    options: &Options,
    seed: u64,
    ended: &Ended,
    story: &Story,
    out: &mut dyn Write,
) -> anyhow::Result<()> {
    let (view, steps) = (ended.session.observation(), ended.session.step());
    let (bot, scenario) = (options.bot.name(), &options.game.scenario);
    if options.format.json {
        let mut report = json!({
            "bot": bot, "scenario": scenario, "seed": Seed(seed), "outcome": view.outcome, "steps": steps,
            "turns": view.turn, "depth": view.depth, "score": view.score, "potions": story.potions(),
        });
        if let Some(forfeit) = &ended.forfeit {
            report["forfeit"] = json!(forfeit);
        }
        return print_json(out, &report).map(drop);
    }
    writeln!(out, "{bot} plays {scenario} as a {}, seed {seed}\n", view.hero.role.name)?;
    story.tell(view, out)?;
    let outcome = match (&ended.forfeit, &view.outcome) {
        (Some(forfeit), _) => format!("{} ({})", forfeit.fault, printable(&forfeit.cause)),
        (None, Some(outcome)) => format!("{} ({})", outcome.ending, outcome.cause),
        (None, None) => "unfinished".into(),
    };
    writeln!(out, "Outcome: {outcome} on turn {}, after {steps} steps", view.turn)?;
    if let Some(path) = &options.record {
        writeln!(out, "Recorded in {}", path.display())?;
    }
    Ok(())
}
