//! What a command tells the `quaff mcp` that started it, beside its usual text.

use std::io::Write;

use serde_json::{Value, json};

#[derive(clap::Args)]
pub(crate) struct Parent {
    /// Write the progress and the JSON report to standard error, a line each
    #[arg(long, hide = true)]
    tell_parent: bool,
}

impl Parent {
    pub(crate) fn follow_progress(&self) {
        if self.tell_parent {
            quaff_lab::send_progress_to(|done, total, unit| {
                tell(&json!({ "progress": { "done": done, "total": total, "unit": unit } }));
            });
        }
    }

    pub(crate) fn report(&self, report: impl FnOnce() -> Value) {
        if self.tell_parent {
            tell(&json!({ "report": report() }));
        }
    }
}

fn tell(line: &Value) {
    // With the parent gone, no one waits for the result.
    if crate::output::stderr().write_all(format!("{line}\n").as_bytes()).is_err() {
        std::process::exit(2);
    }
}
