//! Serves spectators, within a share of the machine that leaves the rest to the players.

use std::collections::VecDeque;
use std::future::pending;
use std::pin::pin;
use std::time::{Duration, Instant};

use futures_util::SinkExt;
use futures_util::future::{Either, select};
use quaff_protocol::spectator::Request;
use socket2::SockRef;
use tokio::sync::Semaphore;
use tokio::time::sleep;
use tokio_tungstenite::tungstenite::Error;

use super::messages::{Received, Receiver, Socket, queue};
use crate::adapters::binary_frame;
use crate::adapters::spectator::{self, Spectator};
use crate::hub::audience::WorkQueue;
use crate::threads::run_blocking;

/// What the system may hold for one spectator. Left to itself it takes megabytes, which the server
/// would have to make even for a spectator that never reads.
const SEND_BUFFER_BYTES: usize = 64 << 10;
/// A spectator that has caught up waits this long, so that the steps of a fast game share frames.
const PAUSE: Duration = Duration::from_millis(25);
/// While one request is being worked on, so many more are read, to notice if the client leaves.
const READ_AHEAD: usize = 16;
/// Work for spectators is followed by a rest of this many times its length.
const REST_FACTOR: u32 = 3;
/// A shorter rest is put off and added to the next, as timers are not finer than this.
const SHORTEST_REST: Duration = Duration::from_millis(4);
/// One very slow step must not leave its spectators waiting for several times as long again.
const LONGEST_REST: Duration = Duration::from_millis(100);

/// Bounds the threads and the processor time that all spectators together can take.
pub(super) struct SpectatorBudget {
    threads: Semaphore,
    /// For the requests that are about no game that is being followed yet.
    requests: WorkQueue,
}

impl SpectatorBudget {
    pub(super) fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // At least two, so that one slow game does not stop the spectators of the others.
        Self { threads: Semaphore::new((cores / 2).max(2)), requests: WorkQueue::default() }
    }

    /// Does one short piece of work when its turn comes. A queue uses one thread at a time.
    async fn run<T>(&self, queue: &WorkQueue, work: impl FnOnce() -> T) -> T {
        let mut rest_owed = queue.lock().await;
        let _thread = self.threads.acquire().await;
        // The rest is taken before the next work, so that cancelling this loses no result.
        if *rest_owed >= SHORTEST_REST {
            sleep(LONGEST_REST.min(*rest_owed)).await;
            *rest_owed = Duration::ZERO;
        }
        let began = Instant::now();
        let result = run_blocking(work);
        *rest_owed += began.elapsed() * REST_FACTOR;
        result
    }
}

/// Serves one spectator. All its work is done here, in short pieces, so none outlives it.
pub(super) async fn watch(
    socket: &mut Socket,
    mut spectator: Spectator,
    budget: &SpectatorBudget,
) -> Result<(), Error> {
    SockRef::from(socket.get_ref()).set_send_buffer_size(SEND_BUFFER_BYTES)?;
    let mut unanswered = VecDeque::new();
    loop {
        let mut frame = match unanswered.pop_front() {
            Some(request) => {
                let answer = pin!(answer(&mut spectator, request, budget));
                match select(pin!(read_ahead(socket, &mut unanswered)), answer).await {
                    Either::Left((left, _)) => return left,
                    Either::Right((frame, _)) => frame,
                }
            }
            None => {
                let news = pin!(news(&mut spectator, budget));
                match select(pin!(receive(socket)), news).await {
                    Either::Left((request, _)) => {
                        let Some(request) = request? else { return Ok(()) };
                        unanswered.push_back(request);
                        continue;
                    }
                    Either::Right((frame, _)) => frame,
                }
            }
        };
        queue(socket, &mut frame).await?;
        socket.flush().await?;
        tokio::task::yield_now().await;
    }
}

type Parsed = Result<Request, quaff_protocol::ErrorReply>;

/// The next request, or `None` if the client has left.
async fn receive(socket: &mut Socket) -> Result<Option<Parsed>, Error> {
    Ok(match Receiver::default().receive(socket).await? {
        Received::Text(frame) => Some(spectator::parse(&frame)),
        Received::Binary => Some(Err(binary_frame())),
        Received::Closed => None,
    })
}

/// Collects requests, and resolves when the client leaves.
async fn read_ahead(socket: &mut Socket, unanswered: &mut VecDeque<Parsed>) -> Result<(), Error> {
    while unanswered.len() < READ_AHEAD {
        let Some(request) = receive(socket).await? else { return Ok(()) };
        unanswered.push_back(request);
    }
    pending().await
}

async fn answer(spectator: &mut Spectator, request: Parsed, budget: &SpectatorBudget) -> Vec<u8> {
    let answered = match request {
        Ok(Request::List { .. }) => Ok(budget.run(&budget.requests, || spectator.list()).await),
        Ok(Request::Describe { session, .. }) => {
            Ok(budget.run(&budget.requests, || spectator.describe(session.as_deref())).await)
        }
        Ok(Request::Follow { session, from, .. }) => match spectator.follow(&session, from) {
            Ok(()) => Ok(news(spectator, budget).await),
            Err(error) => Err(error),
        },
        Ok(_) => Ok(spectator.unfollow()),
        Err(error) => Err(error),
    };
    answered.unwrap_or_else(spectator::refusal)
}

/// The next frame about the game that is followed. Nothing is lost if this is cancelled.
async fn news(spectator: &mut Spectator, budget: &SpectatorBudget) -> Vec<u8> {
    let Some(audience) = spectator.audience() else { return pending().await };
    loop {
        if let Some(step) = spectator.caught_up_at() {
            sleep(PAUSE).await;
            audience.wait_for_more_than(step).await;
        }
        if let Some(frame) = budget.run(&audience.work, || spectator.advance()).await {
            return frame;
        }
        tokio::task::yield_now().await;
    }
}
