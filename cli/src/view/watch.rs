//! `quaff play --watch`: shows a bot's game as it is played, at a pace that a person can follow.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, OnceLock};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Context;
use quaff_bots::{Client, Decision, RemoteSession, Session};
use quaff_lab::Forfeit;
use quaff_protocol::{Branch, Observation, Start};
use quaff_server::{Config, Server};
use quaff_viewer::ServerPage;
use serde_json::{Value, json};

/// How long a game waits for its page to be opened.
const PATIENCE: Duration = Duration::from_secs(10);
/// Time for the page to connect before the first step, and to get the last one.
const GRACE: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(crate) struct Watch {
    /// Show the game as it is played
    #[arg(long, value_name = "WHERE", num_args = 0..=1, default_missing_value = "browser")]
    watch: Option<Display>,
    /// Steps a second, while watching
    #[arg(long, value_name = "N", default_value_t = 8, requires = "watch")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    speed: u32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Display {
    Browser,
    Terminal,
}

pub(crate) struct Watcher {
    screen: Screen,
    pause: Duration,
    shown: Instant,
}

enum Screen {
    Browser(Box<Browser>),
    Terminal(Terminal),
    Off,
}

impl Watch {
    /// `request` is that of the game, with its seed. With `json`, stdout is kept for the report.
    pub(crate) fn begin(&self, bot: &str, request: &Start, json: bool) -> anyhow::Result<Watcher> {
        let screen = match self.watch {
            Some(Display::Browser) => Screen::Browser(Box::new(Browser::open(bot, request)?)),
            Some(Display::Terminal) => Screen::Terminal(Terminal::new(json)),
            None => Screen::Off,
        };
        Ok(Watcher { screen, pause: Duration::from_secs(1) / self.speed, shown: Instant::now() })
    }
}

/// A server's URL with the name under which its page lists the bot. A name already there wins.
pub(crate) fn named_url(url: &str, bot: &str) -> String {
    let separator = if url.contains('?') { '&' } else { '?' };
    let name: String = form_urlencoded::byte_serialize(bot.as_bytes()).collect();
    format!("{url}{separator}bot={name}")
}

impl Watcher {
    /// Shows a step when its time has come. The first observation has no decision. The game goes on
    /// if it cannot be shown.
    pub(crate) fn follow(&mut self, decision: Option<&Decision>, view: &Observation) {
        if matches!(self.screen, Screen::Off) {
            return;
        }
        if decision.is_some() {
            sleep(self.pause.saturating_sub(self.shown.elapsed()));
        }
        self.shown = Instant::now();
        let shown = match &mut self.screen {
            Screen::Browser(browser) => {
                decision.is_none_or(|decision| browser.show(decision, view))
            }
            Screen::Terminal(terminal) => terminal.show(decision, view).is_ok(),
            Screen::Off => true,
        };
        if !shown && let Screen::Browser(browser) = std::mem::replace(&mut self.screen, Screen::Off)
        {
            let _ = writeln!(
                crate::output::stderr(),
                "warning: the page cannot follow this server's rules"
            );
            browser.finish(None);
        }
    }

    /// Draws each step below the last from now on, so as not to wipe out what others have printed.
    pub(crate) fn share_terminal(&mut self) {
        if let Screen::Terminal(terminal) = &mut self.screen {
            terminal.redraws = false;
        }
    }

    /// Call this before printing anything else.
    pub(crate) fn finish(self, forfeit: Option<&Forfeit>) {
        match self.screen {
            Screen::Browser(browser) => browser.finish(forfeit),
            Screen::Terminal(mut terminal) => _ = terminal.out.write_all(b"\n\n"),
            Screen::Off => {}
        }
    }
}

/// The page follows a copy of the game, so the real one can be played anywhere.
struct Browser {
    copy: RemoteSession,
    forfeit: Arc<OnceLock<Value>>,
    /// It gets a message when the page has asked for the forfeit.
    forfeit_asked: Receiver<()>,
    was_visited: bool,
    server: Server,
}

impl Browser {
    fn open(bot: &str, request: &Start) -> anyhow::Result<Self> {
        let ((visit, visits), (ask, forfeit_asked)) = (sync_channel(1), sync_channel(1));
        let forfeit = Arc::<OnceLock<Value>>::default();
        let known_forfeit = Arc::clone(&forfeit);
        let page =
            ServerPage::default().on_visit(move || _ = visit.try_send(())).forfeit(move || {
                let _ = ask.try_send(());
                known_forfeit.get().cloned().unwrap_or_default()
            });
        let server = Server::start_with("127.0.0.1:0", Config::default().pages(page.pages()))
            .context("cannot serve the page")?;
        let copy = Client::connect(&named_url(&server.url(), bot))?.start(request.clone())?;
        let url = format!("http://{}/#live={}", server.address(), copy.name());
        writeln!(crate::output::stderr(), "watching at {url}")?;
        quaff_viewer::open_browser(&url);
        let was_visited = visits.recv_timeout(PATIENCE).is_ok();
        if was_visited {
            sleep(GRACE);
        }
        Ok(Self { copy, forfeit, forfeit_asked, was_visited, server })
    }

    /// Says whether the copy still agrees with the game.
    fn show(&mut self, decision: &Decision, view: &Observation) -> bool {
        self.copy.act(decision).is_ok() && self.copy.observation().hero == view.hero
    }

    /// Closes the copy while the server still runs, so that the page learns that no more will come.
    fn finish(self, forfeit: Option<&Forfeit>) {
        let _ = self.forfeit.set(json!(forfeit));
        let _ = self.copy.close();
        if forfeit.is_some() && self.was_visited {
            let _ = self.forfeit_asked.recv_timeout(PATIENCE / 2);
        }
        sleep(GRACE);
        drop(self.server);
    }
}

/// It draws over its own lines and changes no mode, so Ctrl-C leaves the terminal as it should be.
struct Terminal {
    out: Box<dyn Write + Send>,
    /// In a pipe or a file, one frame simply follows another.
    redraws: bool,
    color: bool,
    lines_drawn: usize,
    /// That of the last frame, which the next decision's marks belong to.
    level: Option<(u8, Option<Branch>)>,
}

impl Terminal {
    #[expect(clippy::disallowed_methods, reason = "it needs escapes, and `draw` lets in no others")]
    fn new(on_stderr: bool) -> Self {
        let (redraws, out): (_, Box<dyn Write + Send>) = if on_stderr {
            (io::stderr().is_terminal(), Box::new(io::stderr()))
        } else {
            (io::stdout().is_terminal(), Box::new(io::stdout()))
        };
        let color = redraws && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
        Self { out, redraws, color, lines_drawn: 0, level: None }
    }

    fn show(&mut self, decision: Option<&Decision>, view: &Observation) -> io::Result<()> {
        let color = self.color;
        let level = Some((view.depth, view.branch));
        let has_changed_level = std::mem::replace(&mut self.level, level) != level;
        let lines = match decision {
            Some(Decision { action, note, marks, .. }) => {
                let marks = if has_changed_level { &[] } else { &marks[..] };
                quaff_viewer::draw_with_marks(view, *action, note.as_deref(), marks, color)
            }
            None => quaff_viewer::draw_start(view, color),
        };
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
