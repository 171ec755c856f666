//! The progress bar.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// It is told how much is done, how much there is in all, and of what.
type Listener = fn(u64, u64, &str);

static LISTENER: OnceLock<Listener> = OnceLock::new();
/// The lengths of the bars so far, since the listener gets one count for the whole process.
static EARLIER: AtomicU64 = AtomicU64::new(0);
const PERIOD: Duration = Duration::from_millis(250);

/// From now on, this process draws no bar, and calls `listener` a few times a second instead.
pub fn send_progress_to(listener: Listener) {
    let _ = LISTENER.set(listener);
}

/// A bar on standard error, drawn only if it is wanted and that is a terminal.
pub(crate) fn bar(wanted: bool, done: u64, total: u64, unit: &'static str) -> ProgressBar {
    if !wanted {
        return ProgressBar::hidden();
    }
    if let Some(&listener) = LISTENER.get() {
        return listened_to(listener, done, total, unit);
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, about {eta} left");
    let bar = ProgressBar::new(total)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_message(unit)
        .with_position(done)
        .with_finish(ProgressFinish::AndClear);
    bar.reset_eta();
    bar
}

fn listened_to(listener: Listener, done: u64, total: u64, unit: &'static str) -> ProgressBar {
    let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
    bar.set_position(done);
    let (earlier, weak) = (EARLIER.fetch_add(total, Ordering::Relaxed), bar.downgrade());
    let tell =
        move |done| listener(earlier.saturating_add(done), earlier.saturating_add(total), unit);
    tell(done);
    // Without this thread, the work goes on unreported.
    let _ = thread::Builder::new().name("quaff-progress".into()).spawn(move || {
        while let Some(done) = weak.upgrade().map(|bar| bar.position()) {
            tell(done);
            thread::sleep(PERIOD);
        }
    });
    bar
}
