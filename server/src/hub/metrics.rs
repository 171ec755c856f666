//! Counters for `/metrics`, in Prometheus's text format.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use quaff_catalog::Named;
use quaff_protocol::{Ending, ErrorCode};
use quaff_session::REVISION;

#[derive(Default)]
pub(crate) struct Counter(AtomicU64);

impl Counter {
    pub(crate) fn add(&self, amount: u64) {
        self.0.fetch_add(amount, Relaxed);
    }

    fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

#[derive(Default)]
pub(crate) struct Metrics {
    pub(crate) messages: Counter,
    pub(crate) steps: Counter,
    pub(crate) started: Counter,
    pub(crate) expired: Counter,
    pub(crate) panics: Counter,
    pub(crate) storage_failures: Counter,
    pub(crate) http_refusals: Counter,
    errors: [Counter; ErrorCode::ALL.len()],
    finished: [Counter; Ending::ALL.len()],
}

/// The figures that are read off, not counted.
pub(crate) struct Gauges {
    pub(crate) connections: usize,
    pub(crate) sessions: usize,
    pub(crate) abandoned: usize,
}

fn labelled<T: Named>(label: &str, counters: &[Counter]) -> Vec<(String, u64)> {
    let sample =
        |value: &T| (format!("{{{label}=\"{}\"}}", value.id()), counters[value.index()].get());
    T::ALL.iter().map(sample).collect()
}

impl Metrics {
    pub(crate) fn error(&self, code: ErrorCode) {
        self.errors.get(code.index()).inspect(|errors| errors.add(1));
    }

    pub(crate) fn finished(&self, ending: Ending) {
        self.finished[ending.index()].add(1);
    }

    pub(crate) fn render(&self, gauges: &Gauges) -> String {
        let plain = |value| vec![(String::new(), value)];
        let build =
            format!("{{version=\"{}\",revision=\"{REVISION}\"}}", env!("CARGO_PKG_VERSION"));
        let families = [
            ("build_info", "The release and the revision of its rules.", vec![(build, 1)]),
            ("connections", "Open WebSocket connections.", plain(gauges.connections as u64)),
            ("sessions", "Sessions in memory.", plain(gauges.sessions as u64)),
            (
                "sessions_abandoned",
                "Sessions without a connection.",
                plain(gauges.abandoned as u64),
            ),
            ("messages_total", "Messages answered. A batch is one.", plain(self.messages.get())),
            ("steps_total", "Actions accepted.", plain(self.steps.get())),
            ("sessions_started_total", "Starts and forks.", plain(self.started.get())),
            ("sessions_expired_total", "Abandoned sessions dropped.", plain(self.expired.get())),
            (
                "games_finished_total",
                "Games that ended.",
                labelled::<Ending>("outcome", &self.finished),
            ),
            ("errors_total", "Error replies.", labelled::<ErrorCode>("code", &self.errors)),
            ("http_refusals_total", "HTTP requests refused.", plain(self.http_refusals.get())),
            ("panics_total", "Games ended by a fault of the server.", plain(self.panics.get())),
            ("storage_failures_total", "Failed writes.", plain(self.storage_failures.get())),
        ];
        let mut text = String::new();
        for (name, help, samples) in families {
            let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
            text += &format!("# HELP quaff_{name} {help}\n# TYPE quaff_{name} {kind}\n");
            for (labels, value) in samples {
                text += &format!("quaff_{name}{labels} {value}\n");
            }
        }
        text
    }
}
