//! `quaff play --watch`: shows a bot's game as it is played, at a pace that a person can follow.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Context;
use quaff_bots::{Client, Decision, RemoteSession, Session};
use quaff_protocol::{Observation, Start};
use quaff_server::{Config, Server};

/// How long a game waits for its page to be opened.
const PATIENCE: Duration = Duration::from_secs(10);
/// Time for the page to connect before the first step, and to get the last one.
const GRACE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(crate) struct Watch {
    /// Show the game as it is played
    #[arg(long, value_name = "WHERE", num_args = 0..=1, default_missing_value = "browser")]
    watch: Option<Place>,
    /// Steps a second, while watching
    #[arg(long, value_name = "N", default_value_t = 8, requires = "watch")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    speed: u32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Place {
    Browser,
    Terminal,
}

pub(crate) struct Watcher {
    screen: Screen,
    pause: Duration,
    shown: Instant,
}

enum Screen {
    /// The page follows a copy of the game, so the real one can be played anywhere.
    Browser {
        copy: Box<RemoteSession>,
        _server: Server,
    },
    Terminal(Terminal),
    Off,
}

impl Watch {
    /// `request` is that of the game, with its seed. With `json`, stdout is kept for the report.
    pub(crate) fn begin(&self, request: &Start, json: bool) -> anyhow::Result<Watcher> {
        let screen = match self.watch {
            Some(Place::Browser) => open_page(request)?,
            Some(Place::Terminal) => Screen::Terminal(Terminal::new(json)),
            None => Screen::Off,
        };
        Ok(Watcher { screen, pause: Duration::from_secs(1) / self.speed, shown: Instant::now() })
    }
}

fn open_page(request: &Start) -> anyhow::Result<Screen> {
    let (visit, visits) = mpsc::sync_channel(1);
    let pages = quaff_viewer::live_pages(move || _ = visit.try_send(()));
    let server = Server::start_with("127.0.0.1:0", Config::default().pages(pages))
        .context("cannot serve the page")?;
    let copy = Box::new(Client::connect(&server.url())?.start(request.clone())?);
    let url = format!("http://{}/#live={}", server.address(), copy.name());
    writeln!(io::stderr(), "watching at {url}")?;
    quaff_viewer::open_browser(&url);
    if visits.recv_timeout(PATIENCE).is_ok() {
        sleep(GRACE);
    }
    Ok(Screen::Browser { copy, _server: server })
}

impl Watcher {
    /// Shows a step when its time has come. The game goes on if it cannot be shown.
    pub(crate) fn follow(&mut self, decision: &Decision, view: &Observation) {
        if !matches!(self.screen, Screen::Off) {
            sleep(self.pause.saturating_sub(self.shown.elapsed()));
            self.shown = Instant::now();
        }
        let shown = match &mut self.screen {
            Screen::Browser { copy, .. } => {
                copy.act(decision).is_ok() && copy.observation().hero == view.hero
            }
            Screen::Terminal(terminal) => terminal.show(decision, view).is_ok(),
            Screen::Off => return,
        };
        if !shown
            && matches!(std::mem::replace(&mut self.screen, Screen::Off), Screen::Browser { .. })
        {
            let _ = writeln!(io::stderr(), "warning: the page cannot follow this server's rules");
        }
    }

    /// Call this before printing anything else.
    pub(crate) fn finish(self) {
        match self.screen {
            Screen::Browser { .. } => sleep(GRACE),
            Screen::Terminal(mut terminal) => _ = terminal.out.write_all(b"\n\n"),
            Screen::Off => {}
        }
    }
}

/// It draws over its own lines and changes no mode, so Ctrl-C leaves the terminal as it should be.
struct Terminal {
    out: Box<dyn Write + Send>,
    /// In a pipe or a file, one frame simply follows another.
    redraws: bool,
    lines_drawn: usize,
}

impl Terminal {
    fn new(on_stderr: bool) -> Self {
        let (redraws, out): (_, Box<dyn Write + Send>) = if on_stderr {
            (io::stderr().is_terminal(), Box::new(io::stderr()))
        } else {
            (io::stdout().is_terminal(), Box::new(io::stdout()))
        };
        Self { out, redraws, lines_drawn: 0 }
    }

    fn show(&mut self, decision: &Decision, view: &Observation) -> io::Result<()> {
        let color = self.redraws && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
        let lines = quaff_viewer::draw(view, decision.action, decision.note.as_deref(), color);
        let frame = if self.redraws {
            let back = match self.lines_drawn {
                0 => String::new(),
                drawn => format!("\r\x1b[{}A", drawn - 1),
            };
            // Wrapping is off for the frame, so that a narrow window keeps the count of lines right.
            format!("{back}\x1b[?7l\x1b[K{}\x1b[?7h", lines.join("\n\x1b[K"))
        } else {
            lines.join("\n") + "\n"
        };
        self.lines_drawn = lines.len();
        self.out.write_all(frame.as_bytes())?;
        self.out.flush()
    }
}
