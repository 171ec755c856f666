//! A `quaff` command as a child process, which reports its progress and can be cancelled.
//!
//! In a process of its own, the lab cannot write into the protocol's stream, and its search for
//! bots' stray processes cannot hit those of another call.

use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, bail};
use rmcp::RoleServer;
use rmcp::model::ProgressNotificationParam;
use rmcp::service::RequestContext;
use serde::Deserialize;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::process::{Child, ChildStderr, Command};

use super::job::Report;

/// How long a cancelled command gets to end its bots.
const GRACE: Duration = Duration::from_secs(2);

/// A line that `--tell-parent` writes to standard error.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Told {
    Progress { done: u64, total: u64, unit: String },
    Report(Value),
}

pub(super) async fn run(
    mut command: Command,
    request: &RequestContext<RoleServer>,
) -> anyhow::Result<Report> {
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).kill_on_drop(true);
    let mut child = command.spawn().context("cannot run the lab")?;
    let (mut stdout, stderr) =
        child.stdout.take().zip(child.stderr.take()).context("the lab has no pipes")?;
    let mut text = String::new();
    let reading =
        async { tokio::try_join!(stdout.read_to_string(&mut text), listen(stderr, request)) };
    let Some(heard) = request.ct.run_until_cancelled(reading).await else {
        end(child).await;
        bail!("the call was cancelled");
    };
    let ((_, (json, complaint)), status) = (heard?, child.wait().await?);
    match json {
        // A check that failed, such as a test, has status 1 and is an ordinary result.
        Some(json) if matches!(status.code(), Some(0 | 1)) => Ok(Report { text, json }),
        _ => match complaint.split_once("error: ") {
            // The usage that follows is for people at a terminal.
            Some((_, cause)) => {
                bail!("{}", cause.split("\n\nFor more").next().unwrap_or(cause).trim())
            }
            None => bail!("the lab ended with {status}: {complaint}"),
        },
    }
}

/// Passes the progress on. Gives the report, and all else that was written.
async fn listen(
    stderr: ChildStderr,
    request: &RequestContext<RoleServer>,
) -> std::io::Result<(Option<Value>, String)> {
    let (mut lines, mut report, mut rest) = (BufReader::new(stderr).lines(), None, String::new());
    let mut last_done = None;
    while let Some(line) = lines.next_line().await? {
        match serde_json::from_str(&line) {
            Ok(Told::Report(json)) => report = Some(json),
            // The protocol demands that progress grow with each notification.
            Ok(Told::Progress { done, .. }) if Some(done) <= last_done => {}
            Ok(Told::Progress { done, total, unit }) => {
                last_done = Some(done);
                let Some(token) = request.meta.get_progress_token() else { continue };
                let progress =
                    ProgressNotificationParam::new(token, done as f64).with_total(total as f64);
                let progress = progress.with_message(format!("{done} of {total} {unit}"));
                // A client that has left will cancel the call.
                let _ = request.peer.notify_progress(progress).await;
            }
            Err(_) => rest += &format!("{line}\n"),
        }
    }
    Ok((report, rest))
}

/// Asked to end, the lab also ends the processes that have left their bot's group.
async fn end(mut child: Child) {
    #[cfg(unix)]
    if let Some(pid) = child.id().and_then(|id| rustix::process::Pid::from_raw(id as i32)) {
        let _ = rustix::process::kill_process(pid, rustix::process::Signal::TERM);
    }
    if tokio::time::timeout(GRACE, child.wait()).await.is_err() {
        let _ = child.kill().await;
    }
}
