//! Keeps the game's files in memory, so that there is no folder to copy for a fork or to clean up.
//!
//! Each file is an anonymous one, held open under its name. A file that is opened for writing is
//! first replaced by a copy, so forks can share those that they do not change.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::os::fd::{AsRawFd, IntoRawFd};
use std::path::Path;
use std::ptr::null_mut;
use std::sync::OnceLock;

use rustix::fs::{MemfdFlags, memfd_create};

use super::address::Address;
use super::library::redirect;

/// What the game takes for its folder. It is on no disk.
pub(super) const FOLDER: &str = "/nethack/";
/// The game expects these to be there, though empty.
const AT_FIRST: [&str; 4] = ["perm", "record", "logfile", "xlogfile"];

thread_local! {
    static FILES: RefCell<BTreeMap<String, File>> = RefCell::default();
}

/// The address and the length of the game's archive of levels and texts.
static ARCHIVE: OnceLock<(usize, usize)> = OnceLock::new();

pub(super) fn take_over(archive: &Path) -> Result<(), String> {
    map_archive(archive).map_err(|cause| format!("{}: {cause}", archive.display()))?;
    for name in AT_FIRST {
        replace(&format!("{FOLDER}{name}"), &[]).map_err(|cause| cause.to_string())?;
    }
    redirect(c"open", open as _)?;
    redirect(c"creat", create as _)?;
    redirect(c"fopen", open_stream as _)?;
    redirect(c"unlink", remove as _)?;
    redirect(c"rename", rename as _)?;
    redirect(c"access", exists as _)?;
    redirect(c"chmod", exists as _)
}

/// What the game has written to one of its files.
pub(super) fn read(name: &str) -> io::Result<Vec<u8>> {
    fs::read(path_of(&format!("{FOLDER}{name}"))?)
}

fn map_archive(path: &Path) -> io::Result<()> {
    let file = File::open(path)?;
    let (length, descriptor) = (file.metadata()?.len() as usize, file.as_raw_fd());
    // SAFETY: it maps a whole file, for reading, at a place that the system chooses.
    match unsafe {
        libc::mmap(null_mut(), length, libc::PROT_READ, libc::MAP_PRIVATE, descriptor, 0)
    } {
        libc::MAP_FAILED => Err(io::Error::last_os_error()),
        start => Ok(_ = ARCHIVE.set((start as usize, length))),
    }
}

/// Opening this path gives a position of its own in the file, which a copied descriptor would not.
fn path_of(name: &str) -> io::Result<String> {
    let descriptor = FILES.with_borrow(|files| files.get(name).map(AsRawFd::as_raw_fd));
    let descriptor = descriptor.ok_or_else(|| io::Error::from_raw_os_error(libc::ENOENT))?;
    Ok(format!("/proc/self/fd/{descriptor}"))
}

fn replace(name: &str, content: &[u8]) -> io::Result<()> {
    let mut file = File::from(memfd_create("nethack", MemfdFlags::CLOEXEC)?);
    file.write_all(content)?;
    FILES.with_borrow_mut(|files| files.insert(name.to_owned(), file));
    Ok(())
}

fn open_named(name: &str, flags: c_int) -> io::Result<File> {
    let writes = flags & libc::O_ACCMODE != libc::O_RDONLY;
    match path_of(name) {
        Ok(_) if flags & libc::O_TRUNC != 0 => replace(name, &[])?,
        Ok(path) if writes => replace(name, &fs::read(path)?)?,
        Err(_) if flags & libc::O_CREAT != 0 => replace(name, &[])?,
        _ => {}
    }
    let appends = flags & libc::O_APPEND != 0;
    OpenOptions::new().read(true).write(writes).append(appends).open(path_of(name)?)
}

/// As C tells a failure.
fn status(result: io::Result<c_int>) -> c_int {
    result.unwrap_or_else(|cause| {
        // SAFETY: it is this thread's errno.
        unsafe { *libc::__errno_location() = cause.raw_os_error().unwrap_or(libc::EIO) };
        -1
    })
}

extern "C" fn open(name: Address, flags: c_int) -> c_int {
    status(open_named(&name.text(), flags).map(IntoRawFd::into_raw_fd))
}

extern "C" fn create(name: Address) -> c_int {
    open(name, libc::O_WRONLY | libc::O_CREAT | libc::O_TRUNC)
}

extern "C" fn open_stream(name: Address, mode: *const c_char) -> *mut libc::FILE {
    if let Some(&(start, length)) = ARCHIVE.get().filter(|_| name.text().ends_with("/nhdat")) {
        // SAFETY: the mapping is never undone, and is only read.
        return unsafe { libc::fmemopen(start as *mut c_void, length, c"r".as_ptr()) };
    }
    // SAFETY: the game passes a C string.
    let flags = match unsafe { CStr::from_ptr(mode) }.to_bytes() {
        [b'w', ..] => libc::O_RDWR | libc::O_CREAT | libc::O_TRUNC,
        [b'a', ..] => libc::O_RDWR | libc::O_CREAT | libc::O_APPEND,
        [.., b'+'] => libc::O_RDWR,
        _ => libc::O_RDONLY,
    };
    match open(name, flags) {
        -1 => null_mut(),
        // SAFETY: the descriptor is open, and the stream takes it over.
        descriptor => unsafe { libc::fdopen(descriptor, mode) },
    }
}

extern "C" fn exists(name: Address) -> c_int {
    status(path_of(&name.text()).map(|_| 0))
}

extern "C" fn remove(name: Address) -> c_int {
    let result = exists(name);
    FILES.with_borrow_mut(|files| files.remove(&name.text()));
    result
}

extern "C" fn rename(from: Address, to: Address) -> c_int {
    let result = exists(from);
    FILES.with_borrow_mut(|files| files.remove(&from.text()).map(|it| files.insert(to.text(), it)));
    result
}
