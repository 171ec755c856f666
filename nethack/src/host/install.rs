//! Finds the user's copy of NLE.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

const VERSION: &str = "1.3.0";
/// How long the interpreter may take to say where NLE is.
const PATIENCE: Duration = Duration::from_secs(20);

/// Prints the version and the folder, without the cost of importing the package. The current
/// folder is left out, since a checkout of NLE there is not the installed one.
const LOCATE: &str = "import sys
sys.path = [folder for folder in sys.path if folder]
import importlib.metadata, importlib.util
spec = importlib.util.find_spec('nle')
if spec and spec.origin:
    print(importlib.metadata.version('nle'), spec.submodule_search_locations[0])";

static OWN_PYTHON: OnceLock<PathBuf> = OnceLock::new();

/// Names the interpreter in which to look for NLE when `QUAFF_PYTHON` is not set.
pub fn use_python(interpreter: PathBuf) {
    OWN_PYTHON.get_or_init(|| interpreter);
}

fn python() -> OsString {
    let named = std::env::var_os("QUAFF_PYTHON").filter(|name| !name.is_empty());
    named.or_else(|| Some(OWN_PYTHON.get()?.into())).unwrap_or_else(|| "python3".into())
}

/// Adds to a cause the command that puts it right.
pub(super) fn with_advice(cause: impl std::fmt::Display) -> String {
    let python = python().to_string_lossy().into_owned();
    format!(
        "the engine nethack needs NLE {VERSION}, but {cause}. Run `{python} -m pip install \
         nle=={VERSION}` (which `pip install 'quaff[nethack]'` does too), or set QUAFF_PYTHON to \
         an interpreter that has it"
    )
}

fn output_in_time(command: &mut Command) -> io::Result<Output> {
    let command = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let (mut child, start) = (command.spawn()?, Instant::now());
    while child.try_wait()?.is_none() {
        if start.elapsed() > PATIENCE {
            child.kill().and_then(|()| child.wait())?;
            return Err(io::ErrorKind::TimedOut.into());
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    child.wait_with_output()
}

/// The folder of the package `nle`.
pub(super) fn find() -> Result<PathBuf, String> {
    let python = python();
    let name = python.to_string_lossy();
    let output = output_in_time(Command::new(&python).args(["-c", LOCATE]));
    let output = output.map_err(|cause| format!("{name} cannot be run ({cause})"))?;
    let [printed, errors] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    match printed.lines().last().and_then(|line| line.split_once(' ')) {
        Some((VERSION, folder)) => Ok(folder.into()),
        Some((other, _)) => Err(format!("{name} has NLE {other}")),
        None if output.status.success() => Err(format!("{name} does not have it")),
        None => {
            Err(format!("{name} could not look for it ({})", errors.lines().last().unwrap_or("")))
        }
    }
}
