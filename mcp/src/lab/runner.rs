//! Sees a call to one of the lab's tools through.

use std::ffi::OsString;

use anyhow::{Context, ensure};
use rmcp::RoleServer;
use rmcp::model::JsonObject;
use rmcp::service::RequestContext;
use tokio::process::Command;
use tokio::sync::{Mutex, Semaphore};

use super::checks::Checks;
use super::child;
use super::job::Job;
use crate::folder::Folder;
use crate::options::Options;
use crate::tool::Answer;

/// Each call uses every core, so further ones wait.
const MOST_AT_ONCE: usize = 4;
const LONGEST_ARGUMENT: usize = 10_000;

pub(crate) struct Lab {
    command: Vec<OsString>,
    checks: Checks,
    places: Semaphore,
    /// Held while a call picks and takes its output's name.
    preparing: Mutex<()>,
}

impl Lab {
    pub(crate) fn new(options: &Options, folder: Folder) -> Self {
        Self {
            command: options.command.clone(),
            checks: Checks { folder, allow_exec: options.allow_exec },
            places: Semaphore::new(MOST_AT_ONCE),
            preparing: Mutex::new(()),
        }
    }

    pub(crate) async fn run<J: Job>(
        &self,
        given: JsonObject,
        request: &RequestContext<RoleServer>,
    ) -> anyhow::Result<Answer> {
        for (field, value) in &given {
            let text = value.to_string();
            ensure!(
                text.len() <= LONGEST_ARGUMENT,
                "{field}: it has more than {LONGEST_ARGUMENT} bytes"
            );
            ensure!(
                !value.as_str().is_some_and(|it| it.contains('\0')),
                "{field}: it has a null character"
            );
        }
        let (mut job, checks) = (J::read(given)?, self.checks.clone());
        let place = request.ct.run_until_cancelled(self.places.acquire()).await;
        let _place = place.context("the call was cancelled")??;
        let (job, arguments) = {
            let _alone = self.preparing.lock().await;
            tokio::task::spawn_blocking(move || {
                job.prepare(&checks).map(|arguments| (job, arguments))
            })
            .await??
        };
        let (program, first) = self.command.split_first().context("the lab's command is empty")?;
        let mut command = Command::new(program);
        command.args(first).args(arguments).current_dir(self.checks.folder.root());
        let report = child::run(command, request).await.inspect_err(|_| job.clean_up())?;
        let (text, data) = job.sum_up(report)?;
        Ok(Answer::new(text, data))
    }
}
