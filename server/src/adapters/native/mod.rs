//! quaff's own protocol: a request frame in, a reply frame out.

mod batch_writer;
mod fast_reader;

use std::sync::Arc;

use quaff_protocol::{Act, ErrorReply, Rejected, Request};
use quaff_session::internal::append_json;
use serde_json::Value;

use self::batch_writer::BatchWriter;
use self::fast_reader::PlainFrame;
use super::{Adapter, binary_frame};
use crate::Hub;
use crate::handler::{Handler, Reply};
use crate::limits::{self, LARGE_FRAME_BYTES, Outline, exceeded};
use crate::threads::{TIME_SLICE, run_blocking, run_blocking_if};

/// One client's view of a [`Hub`]. Dropping it leaves its sessions to be resumed, or to expire.
pub struct Connection {
    handler: Handler,
    /// Kept between batches, so that they need not allocate.
    reply_starts: Vec<usize>,
}

type Parsed<'a> = Result<Request, Box<Rejected<'a>>>;

impl Hub {
    /// Opens a connection. `query` is that of the client's URL, for a [`Runner`](crate::Runner).
    pub fn connect(self: &Arc<Self>, query: &str) -> Connection {
        Connection { handler: Handler::new(self.clone(), query), reply_starts: Vec::new() }
    }
}

impl Adapter for Connection {
    fn answer_text(&mut self, frame: &str, out: &mut Vec<u8>) {
        self.handle_text(frame, out);
    }

    fn answer_binary(&mut self, out: &mut Vec<u8>) {
        self.handle_binary(out);
    }
}

impl Connection {
    /// Appends the one reply to a text frame to `out`, as UTF-8. All that the reply acknowledges is
    /// in the journal by then.
    pub fn handle_text(&mut self, frame: &str, out: &mut Vec<u8>) {
        self.handler.begin_message();
        let mut spare = None;
        match fast_reader::read_within(frame, self.handler.limits()) {
            Some(PlainFrame::Lone(act)) => {
                let act = act.into_act(&mut spare);
                write(&mut self.handler, address(act), out, |handler, respond| {
                    handler.act(act, respond)
                });
            }
            Some(PlainFrame::Batch { id, acts }) => {
                self.answer_batch(id.as_ref(), acts.into_iter(), out, |batch, act| {
                    batch.add_act(act.into_act(&mut spare));
                });
            }
            None => {
                run_blocking_if(frame.len() > LARGE_FRAME_BYTES, || self.answer_any(frame, out));
            }
        }
    }

    /// Appends the reply to a binary frame to `out`.
    pub fn handle_binary(&mut self, out: &mut Vec<u8>) {
        refuse(&mut self.handler, &binary_frame(), (None, None), out);
    }

    #[inline(never)]
    fn answer_any(&mut self, frame: &str, out: &mut Vec<u8>) {
        let handler = &mut self.handler;
        if let Err(error) = limits::check_frame(frame, handler.limits()) {
            let (id, session) = Outline::of(frame).address();
            return refuse(handler, &error, (id.as_ref(), session.as_deref()), out);
        }
        match Request::parse(frame) {
            Ok(Request::Batch { id, requests }) => {
                self.answer_batch(id.as_ref(), requests.into_iter().map(Ok), out, add_parsed);
            }
            Ok(request) => write(handler, request.address(), out, |handler, respond| {
                handler.handle(&request, respond)
            }),
            Err(rejected) => match &rejected.batch {
                Some(parts) => {
                    let requests = parts.iter().map(|part| Request::parse(part));
                    self.answer_batch(rejected.id.as_ref(), requests, out, add_parsed);
                }
                None => refuse_unread(handler, &rejected, out),
            },
        }
    }

    fn answer_batch<R>(
        &mut self,
        id: Option<&Value>,
        mut requests: impl ExactSizeIterator<Item = R>,
        out: &mut Vec<u8>,
        mut add: impl FnMut(&mut Batch<'_>, R),
    ) {
        let handler = &mut self.handler;
        if let Err(error) = limits::check_batch(requests.len(), handler.limits()) {
            return refuse(handler, &error, (id, None), out);
        }
        let mut batch = Batch { handler, writer: BatchWriter::begin(out, &mut self.reply_starts) };
        while batch.handler.time_on_message() < TIME_SLICE
            && let Some(request) = requests.next()
        {
            add(&mut batch, request);
        }
        if requests.len() > 0 {
            run_blocking(|| requests.for_each(|request| add(&mut batch, request)));
        }
        batch.save_steps();
        batch.writer.finish(id);
    }
}

/// A batch that is being run. Its steps are saved together, in one write for each session.
struct Batch<'a> {
    handler: &'a mut Handler,
    writer: BatchWriter<'a>,
}

fn add_parsed(batch: &mut Batch<'_>, request: Parsed<'_>) {
    match request {
        Ok(Request::Act(act)) => batch.add_act(&act),
        Ok(request) => batch.add_other(&request),
        Err(rejected) => refuse_unread(batch.handler, &rejected, batch.writer.next_reply().1),
    }
}

impl Batch<'_> {
    fn add_act(&mut self, act: &Act) {
        let room = self.check_room();
        let (number, out) = self.writer.next_reply();
        write(self.handler, address(act), out, |handler, respond| {
            room.and_then(|()| handler.act_without_saving(act, number, respond))
        });
    }

    fn add_other(&mut self, request: &Request) {
        // It must not show or copy a step that may yet be taken back.
        self.save_steps();
        let room = self.check_room();
        write(self.handler, request.address(), self.writer.next_reply().1, |handler, respond| {
            room.and_then(|()| handler.handle(request, respond))
        });
    }

    fn check_room(&self) -> Result<(), ErrorReply> {
        let limit = self.handler.limits().unsent_bytes;
        if self.writer.bytes() > limit as usize {
            let what = "this request was not run, as the batch's replies are too long";
            return Err(exceeded(what, "unsent_bytes", limit));
        }
        Ok(())
    }

    fn save_steps(&mut self) {
        let retractions = self.handler.save_steps();
        for retraction in &retractions {
            self.handler.note_refusal(&retraction.error, Some(&retraction.session));
        }
        self.writer.retract(&retractions);
    }
}

/// The `id` and `session` that a reply echoes.
type Address<'a> = (Option<&'a Value>, Option<&'a str>);

fn address(act: &Act) -> Address<'_> {
    (act.id.as_ref(), Some(&act.session))
}

/// Appends the reply that `handle` gives, or else its error.
#[inline]
fn write(
    handler: &mut Handler,
    address: Address<'_>,
    out: &mut Vec<u8>,
    handle: impl FnOnce(&mut Handler, &mut dyn FnMut(&Reply<'_>)) -> Result<(), ErrorReply>,
) {
    let start = out.len();
    if let Err(error) = handle(handler, &mut |reply| append_reply(out, reply)) {
        out.truncate(start);
        refuse(handler, &error, address, out);
    }
}

/// Not inlined, so that the serializer is compiled once.
#[inline(never)]
fn append_reply(out: &mut Vec<u8>, reply: &Reply<'_>) {
    append_json(out, reply);
}

fn refuse(handler: &mut Handler, error: &ErrorReply, address: Address<'_>, out: &mut Vec<u8>) {
    handler.note_refusal(error, address.1);
    append_reply(out, &Reply::error(error, address.0, address.1));
}

fn refuse_unread(handler: &mut Handler, rejected: &Rejected<'_>, out: &mut Vec<u8>) {
    refuse(handler, &rejected.error, (rejected.id.as_ref(), rejected.session.as_deref()), out);
}
