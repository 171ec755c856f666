//! How a worker's process begins and ends.
//!
//! A worker is the same program, started again with a variable that makes it serve before its
//! `main` is reached. So any program that links this crate can play, with nothing else installed.
//! Where the crate is part of a shared library, as in Python, that library is preloaded.

#![allow(unsafe_code)]

use std::ffi::{CStr, OsStr, c_int, c_void};
use std::fs::File;
use std::io::{self, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process};

use super::serve::{Next, Server};
use crate::channel::Channel;
use crate::nle;

/// It holds the folder of NLE.
const VARIABLE: &str = "QUAFF_NETHACK_WORKER";
const NAME: &CStr = c"quaff-nethack";

#[used]
#[unsafe(link_section = ".init_array")]
static BEFORE_MAIN: extern "C" fn() = serve_if_worker;

/// Starts the first worker, and gives the socket on which it answers.
pub(crate) fn spawn(package: &Path) -> io::Result<(UnixStream, Child)> {
    // Naming it makes the linker keep it.
    let entry = *std::hint::black_box(&BEFORE_MAIN);
    if std::env::var_os(VARIABLE).is_some() {
        return Err(io::Error::other(format!("{VARIABLE} is set")));
    }
    let (ours, theirs) = UnixStream::pair()?;
    let mut command = Command::new("/proc/self/exe");
    command.arg0(OsStr::from_bytes(NAME.to_bytes())).env(VARIABLE, package);
    // In a group of their own, workers outlast a Ctrl-C until quaff has saved their games.
    command.process_group(0).stdin(OwnedFd::from(theirs)).stdout(Stdio::null());
    if let Some(library) = shared_library_of(entry as *const c_void) {
        // The loader takes no path that has a space in it, so it gets the open file.
        command.stdout(File::open(library)?).env("LD_PRELOAD", "/proc/self/fd/1");
    }
    Ok((ours, command.spawn()?))
}

/// `None` if this code is part of the program itself.
fn shared_library_of(code: *const c_void) -> Option<&'static OsStr> {
    let find = |address| {
        let mut found = MaybeUninit::<libc::Dl_info>::uninit();
        // SAFETY: it fills the struct in whenever it returns other than 0.
        unsafe { (libc::dladdr(address, found.as_mut_ptr()) != 0).then(|| found.assume_init()) }
    };
    // SAFETY: it has no preconditions.
    let program = find(unsafe { libc::getauxval(libc::AT_PHDR) } as *const c_void)?;
    let library = find(code).filter(|ours| ours.dli_fbase != program.dli_fbase)?;
    // SAFETY: the loader keeps the name for as long as this code is loaded.
    Some(OsStr::from_bytes(unsafe { CStr::from_ptr(library.dli_fname) }.to_bytes()))
}

/// Waits for the first worker, whose socket has been closed.
pub(crate) fn end(mut first: Child) {
    let _ = kill_process(Pid::from_child(&first), Signal::CONT);
    let _ = first.wait();
}

pub(crate) fn at_exit(work: extern "C" fn()) {
    // SAFETY: the function stays loaded, and does not unwind.
    unsafe { libc::atexit(work) };
}

extern "C" fn serve_if_worker() {
    let Some(package) = std::env::var_os(VARIABLE) else { return };
    let first = getpid();
    let _ = serve(Path::new(&package));
    if getpid() == first {
        end_other_workers();
    }
    // SAFETY: nothing is left to do, and the program's own exit handlers must not run.
    unsafe { libc::_exit(0) }
}

fn serve(package: &Path) -> io::Result<()> {
    let mut channel = Channel::new(io::stdin().as_fd().try_clone_to_owned()?.into());
    let nowhere = File::options().read(true).write(true).open("/dev/null")?;
    // NLE prints warnings that mean nothing to a user, so only panics keep the real standard error.
    let errors = File::from(io::stderr().as_fd().try_clone_to_owned()?);
    std::panic::set_hook(Box::new(move |panic| _ = writeln!(&errors, "NetHack's worker {panic}")));
    // SAFETY: these only change this process, which has one thread. The handler only reaps.
    unsafe {
        for standard in [0, 1, 2] {
            libc::dup2(std::os::fd::AsRawFd::as_raw_fd(&nowhere), standard);
        }
        libc::prctl(libc::PR_SET_NAME, NAME.as_ptr());
        libc::signal(libc::SIGCHLD, reap as *const () as libc::sighandler_t);
        libc::signal(libc::SIGTERM, libc::SIG_DFL);
        // A fork that outlives the game that it came from becomes this process's child.
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
    }
    let loaded = nle::load(package).map(|()| Server::default());
    channel.send(&loaded.as_ref().map(|_| std::process::id()), None)?;
    let mut server = loaded.map_err(io::Error::other)?;
    loop {
        // SAFETY: this process has one thread.
        let is_child = || unsafe { libc::fork() } == 0;
        if let Next::Fork(socket) = server.answer_one(&mut channel)?
            && is_child()
        {
            channel = Channel::new(socket.into());
            channel.send(&Ok::<_, ()>(std::process::id()), None)?;
        }
    }
}

extern "C" fn reap(_signal: c_int) {
    while let Ok(Some(_)) = rustix::process::wait(WaitOptions::NOHANG) {}
}

/// Most have seen their own sockets close. This ends those that hang, or are stopped.
fn end_other_workers() {
    // SAFETY: it changes only this process, so that it outlasts the signal to its group.
    unsafe { libc::signal(libc::SIGTERM, libc::SIG_IGN) };
    for signal in [Signal::TERM, Signal::CONT] {
        let _ = rustix::process::kill_process_group(getpid(), signal);
    }
    while rustix::io::retry_on_intr(|| rustix::process::wait(WaitOptions::empty())).is_ok() {}
}
