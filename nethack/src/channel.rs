//! A socket between quaff and a worker. It carries lines of JSON, each side speaking in turn.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

const ROOM_FOR_SOCKET: usize = rustix::cmsg_space!(ScmRights(1));

pub(crate) struct Channel {
    pub(crate) socket: UnixStream,
    line: Vec<u8>,
}

impl Channel {
    pub(crate) fn new(socket: UnixStream) -> Self {
        Self { socket, line: Vec::new() }
    }

    /// `attached` is a socket for the other side to have.
    pub(crate) fn send(
        &mut self,
        message: &impl Serialize,
        attached: Option<BorrowedFd<'_>>,
    ) -> io::Result<()> {
        self.line.clear();
        serde_json::to_writer(&mut self.line, message)?;
        self.line.push(b'\n');
        let mut room = [MaybeUninit::uninit(); ROOM_FOR_SOCKET];
        let mut extra = SendAncillaryBuffer::new(&mut room);
        if attached.is_some() {
            extra.push(SendAncillaryMessage::ScmRights(attached.as_slice()));
        }
        let mut rest = &self.line[..];
        while !rest.is_empty() {
            let part = [IoSlice::new(rest)];
            let sent =
                retry_on_intr(|| sendmsg(&self.socket, &part, &mut extra, SendFlags::NOSIGNAL))?;
            extra.clear();
            rest = &rest[sent..];
        }
        Ok(())
    }

    /// The next message, and the socket that came with it, if any.
    pub(crate) fn receive<T: DeserializeOwned>(&mut self) -> io::Result<(T, Option<OwnedFd>)> {
        let (mut attached, mut part) = (None, [0; 8192]);
        self.line.clear();
        while self.line.last() != Some(&b'\n') {
            let mut room = [MaybeUninit::uninit(); ROOM_FOR_SOCKET];
            let mut extra = RecvAncillaryBuffer::new(&mut room);
            let received = retry_on_intr(|| {
                recvmsg(
                    &self.socket,
                    &mut [IoSliceMut::new(&mut part)],
                    &mut extra,
                    RecvFlags::empty(),
                )
            })?;
            if received.bytes == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            self.line.extend_from_slice(&part[..received.bytes]);
            if let Some(RecvAncillaryMessage::ScmRights(mut sockets)) = extra.drain().next() {
                attached = sockets.next();
            }
        }
        Ok((serde_json::from_slice(&self.line)?, attached))
    }
}
