//! A server that is being measured.

use std::collections::HashMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::iter::successors;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result};
use tempfile::TempDir;

/// It listens on loopback, on a free port, until it is dropped.
pub(crate) struct ServerProcess {
    process: Child,
    pub(crate) url: String,
    _data: Option<TempDir>,
}

impl ServerProcess {
    pub(crate) fn quaff(program: &Path, data: Option<TempDir>) -> Result<Self> {
        let mut command = Command::new(program);
        command.args(["serve", "--listen", "127.0.0.1:0"]).env("RUST_LOG", "warn");
        // So that an hour's expiries fit into a run.
        command.args(["--max-abandoned-seconds", "1"]);
        if let Some(folder) = &data {
            command.arg("--data").arg(folder.path());
        }
        Self::start(&mut command, data)
    }

    pub(crate) fn echo(reply_bytes: usize) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        Self::start(command.arg("echo").arg(reply_bytes.to_string()), None)
    }

    fn start(command: &mut Command, data: Option<TempDir>) -> Result<Self> {
        let process = command.stdout(Stdio::piped()).spawn();
        let process = process.with_context(|| format!("cannot run {:?}", command.get_program()))?;
        let mut subject = Self { process, url: String::new(), _data: data };
        let mut line = String::new();
        let output = subject.process.stdout.take().context("the server has no output")?;
        BufReader::new(output).read_line(&mut line)?;
        let url = line.trim().strip_prefix("listening on ");
        subject.url = url.context("the server did not say where it listens")?.to_owned();
        Ok(subject)
    }

    fn read(&self, file: &str) -> Result<String> {
        let path = format!("/proc/{}/{file}", self.process.id());
        fs::read_to_string(&path).with_context(|| format!("cannot read {path}"))
    }

    /// In user space and in the kernel, on all its threads.
    #[cfg(target_os = "linux")]
    fn cpu_seconds(&self) -> Result<f64> {
        let process = nix::unistd::Pid::from_raw(self.process.id().try_into()?);
        let spent = nix::time::clock_getcpuclockid(process)?.now()?;
        Ok(std::time::Duration::from(spent).as_secs_f64())
    }

    #[cfg(not(target_os = "linux"))]
    fn cpu_seconds(&self) -> Result<f64> {
        anyhow::bail!("reading the CPU time of a server needs Linux")
    }

    /// What `work` gives, and the seconds of CPU that the server spent meanwhile.
    pub(crate) fn cost<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
        let before = self.cpu_seconds()?;
        Ok((work()?, self.cpu_seconds()? - before))
    }

    pub(crate) fn resident_bytes(&self) -> Result<u64> {
        self.status_bytes("VmRSS:")
    }

    pub(crate) fn peak_bytes(&self) -> Result<u64> {
        self.status_bytes("VmHWM:")
    }

    pub(crate) fn threads(&self) -> Result<usize> {
        Ok(fs::read_dir(format!("/proc/{}/task", self.process.id()))?.count())
    }

    fn status_bytes(&self, key: &str) -> Result<u64> {
        figure(&self.read("status")?, key).with_context(|| format!("status has no {key}"))
    }

    /// The memory that the processes below the server share with no other process, added up.
    pub(crate) fn workers_private_bytes(&self) -> Result<u64> {
        // A process may end while it is read, and then counts for nothing.
        let read = |id: u64, file| fs::read_to_string(format!("/proc/{id}/{file}")).ok();
        let ids = fs::read_dir("/proc")?
            .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        let parents: HashMap<u64, u64> =
            ids.filter_map(|id| Some((id, figure(&read(id, "status")?, "PPid:")?))).collect();
        let is_worker = |id: &&u64| {
            let mut ancestors = successors(parents.get(id), |parent| parents.get(parent));
            ancestors.any(|&ancestor| ancestor == u64::from(self.process.id()))
        };
        let private_bytes = |&id: &u64| {
            let sizes = read(id, "smaps_rollup")?;
            Some(figure(&sizes, "Private_Clean:")? + figure(&sizes, "Private_Dirty:")?)
        };
        Ok(parents.keys().filter(is_worker).filter_map(private_bytes).sum())
    }
}

/// The number after a key in a file of /proc. A size is given in bytes.
fn figure(text: &str, key: &str) -> Option<u64> {
    let value = text.lines().find_map(|line| line.strip_prefix(key))?;
    let (number, unit) = value.strip_suffix("kB").map_or((value, 1), |number| (number, 1024));
    Some(number.trim().parse::<u64>().ok()? * unit)
}

impl Drop for ServerProcess {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
