//! Checks that another server or bot keeps the protocol. The cases are data files, whose format
//! `docs/conformance.md` gives.
//!
//! ```
//! use quaff_lab::conform::Kit;
//!
//! let server = quaff_server::Server::start("127.0.0.1:0")?;
//! let report = Kit::built_in().only(&["seed_is_reported".into()])?.check_server(&server.url())?;
//! assert!(report.ok);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
mod breach;
mod case;
mod disruption;
mod disruptive_server;
mod pattern;
mod reply_types;
mod report;
mod server;
mod socket;
mod value;

use std::fs;
use std::num::NonZero;
use std::path::Path;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use quaff_protocol::MemoryLimit;
use serde_json::{Map, Value};

pub use breach::Breach;
pub use case::Case;
pub use report::{Checked, Grade, Report};

use crate::error::{Error, InFile};
use crate::open_files;
use crate::player::Player;
use crate::sync::lock;
use breach::NotPassed;
use case::File;

macro_rules! files {
    ($($name:literal)*) => {
        [$((concat!($name, ".json"), include_str!(concat!("../../conformance/", $name, ".json")))),*]
    };
}

const FILES: [(&str, &str); 15] = files![
    "scenarios" "messages" "start" "steps" "errors" "limits" "views" "batch" "resume" "fork"
    "sealed" "recording" "marks" "reference" "bots"
];

/// A set of cases, and how they are run.
#[derive(Clone)]
#[non_exhaustive]
pub struct Kit {
    /// How long a server may take over a reply, or a bot over a move. A bot has twice as long to
    /// ask for its game, and for its first move.
    pub timeout: Duration,
    /// How many cases run at once.
    pub jobs: NonZero<usize>,
    /// Features whose cases fail where they would be skipped.
    pub required: Vec<String>,
    /// The engine of the server that is checked. Default: the one that plays when none is named.
    pub engine: Option<String>,
    cases: Vec<Case>,
    definitions: Map<String, Value>,
}

impl Kit {
    /// The cases that come with quaff.
    pub fn built_in() -> Self {
        let mut kit = Self {
            timeout: Duration::from_secs(10),
            jobs: NonZero::<usize>::MIN.saturating_add(3),
            required: Vec::new(),
            engine: None,
            cases: Vec::new(),
            definitions: Map::new(),
        };
        for (name, text) in FILES {
            kit.add(text).unwrap_or_else(|mistake| panic!("the built-in {name}: {mistake}"));
        }
        kit
    }

    /// The cases of one file, or of a folder's `.json` files. They may use the built-in definitions.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let mut files = vec![path.to_owned()];
        if path.is_dir() {
            let entries = fs::read_dir(path).in_file(path)?.map(|entry| Ok(entry?.path()));
            files = entries.collect::<std::io::Result<_>>().in_file(path)?;
            files.retain(|file| file.extension().is_some_and(|extension| extension == "json"));
            files.sort();
        }
        let mut kit = Self { cases: Vec::new(), ..Self::built_in() };
        for file in files {
            let text = fs::File::open(&file).and_then(|file| MemoryLimit::INPUT.read_json(file));
            kit.add(&text.in_file(&file)?)
                .map_err(|mistake| Error::input(format_args!("{}: {mistake}", file.display())))?;
        }
        Ok(kit)
    }

    /// Writes the built-in files into a folder, and gives their names. An edited one is kept, and
    /// is an error.
    pub fn write_built_in(folder: &Path) -> Result<Vec<&'static str>, Error> {
        for (name, text) in FILES {
            let path = folder.join(name);
            if fs::read(&path).is_ok_and(|held| held != text.as_bytes()) {
                let path = path.display();
                return Err(Error::input(format_args!("{path} exists, and holds something else")));
            }
        }
        fs::create_dir_all(folder).in_file(folder)?;
        for (name, text) in FILES {
            fs::write(folder.join(name), text).in_file(&folder.join(name))?;
        }
        Ok(FILES.map(|(name, _)| name).into())
    }

    fn add(&mut self, text: &str) -> Result<(), String> {
        let file = File::read(text)?;
        self.definitions.extend(file.define);
        for case in file.cases {
            if self.cases.iter().any(|other| other.name == case.name) {
                return Err(format!("there are two cases named {}", case.name));
            }
            self.cases.push(case);
        }
        Ok(())
    }

    /// The cases, in the order in which they are reported.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// Keeps the cases that have one of these words as their name, statement or feature.
    pub fn only(mut self, words: &[String]) -> Result<Self, Error> {
        if let Some(word) = words.iter().find(|word| !self.cases.iter().any(|case| case.has(word)))
        {
            let names = self.cases.iter().map(|case| case.name.as_str());
            return Err(Error::input(quaff_catalog::UnknownName::among("case", word, names)));
        }
        self.cases.retain(|case| words.is_empty() || words.iter().any(|word| case.has(word)));
        Ok(self)
    }

    /// Runs the cases for servers against `url`. A failed case is part of the report; it is an
    /// error only if the server cannot be reached at all.
    pub fn check_server(&self, url: &str) -> Result<Report, Error> {
        let cases = self.chosen("a server", |case| case.game.is_none())?;
        let mut server = server::ServerUnderTest::greet(url, self.timeout, &self.definitions)?;
        self.engine.iter().try_for_each(|engine| server.choose_engine(engine))?;
        Ok(Report::new(socket::shown(url), self.run_all(&cases, |case| server.run(case))))
    }

    /// Runs the cases for bots. A failed case is part of the report; it is an error only if the bot
    /// cannot be run at all.
    pub fn check_bot(&self, player: &Player) -> Result<Report, Error> {
        let cases = self.chosen("a bot", |case| case.game.is_some())?;
        let bot = bot::BotUnderTest::new(player, self.timeout, &self.definitions);
        // The first runs alone, to spare the wait for a bot that never plays.
        let mut results = self.run_all(&cases[..1], |case| bot.run(case));
        results.extend(self.run_all(&cases[1..], |case| bot.run(case)));
        bot.finish()?;
        Ok(Report::new(player.name(), results))
    }

    fn chosen(&self, subject: &str, fits: fn(&Case) -> bool) -> Result<Vec<&Case>, Error> {
        let cases: Vec<_> = self.cases.iter().filter(|case| fits(case)).collect();
        if cases.is_empty() {
            return Err(Error::input(format_args!("none of these cases is for {subject}")));
        }
        let is_known = |feature: &&String| cases.iter().any(|case| case.features.contains(feature));
        match self.required.iter().find(|feature| !is_known(feature)) {
            Some(feature) => Err(Error::input(format_args!("no case has the feature {feature}"))),
            None => Ok(cases),
        }
    }

    fn run_all(
        &self,
        cases: &[&Case],
        run: impl Fn(&Case) -> Result<(), NotPassed> + Sync,
    ) -> Vec<Checked> {
        let (queue, results) = (Mutex::new(cases.iter().enumerate()), Mutex::new(Vec::new()));
        let next = || lock(&queue).next();
        thread::scope(|scope| {
            for _ in 0..open_files::served_jobs(self.jobs).min(cases.len()) {
                scope.spawn(|| {
                    while let Some((place, case)) = next() {
                        let began = Instant::now();
                        let result = run(case).map_err(|stop| stop.demanding(&self.required));
                        lock(&results).push((place, Checked::new(case, result, began.elapsed())));
                    }
                });
            }
        });
        let mut results = std::mem::take(&mut *lock(&results));
        results.sort_by_key(|(place, _)| *place);
        results.into_iter().map(|(_, checked)| checked).collect()
    }
}
