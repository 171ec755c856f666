//! Many connections, each with a game in which it tries a move every second.

use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use crate::echo::lean_config;
use crate::subject::Subject;
use crate::wire::{Reply, Walker, about, address, start};

const SECOND: Duration = Duration::from_secs(1);
/// A reply that takes longer counts as an error.
const PATIENCE: Duration = Duration::from_secs(10);

struct Player {
    socket: WebSocketStream<TcpStream>,
    walker: Walker,
    seed: u64,
}

async fn ask(socket: &mut WebSocketStream<TcpStream>, request: String) -> Result<Reply> {
    socket.send(request.into()).await?;
    let reply = timeout(PATIENCE, socket.next()).await?.context("the server hung up")??;
    Reply::parse(reply.to_text()?)
}

impl Player {
    async fn join(url: &str, seed: u64) -> Result<Self> {
        let stream = TcpStream::connect(address(url)?).await?;
        stream.set_nodelay(true)?;
        let (mut socket, _) = client_async_with_config(url, stream, Some(lean_config())).await?;
        let walker = Walker::new(ask(&mut socket, start(&json!("dungeon"), seed)).await?, seed);
        Ok(Self { socket, walker, seed })
    }

    /// Tries moves until one is accepted, and gives that one's round trip.
    async fn step(&mut self) -> Result<Duration> {
        loop {
            if self.walker.is_done() {
                ask(&mut self.socket, about(&self.walker.session, "close")).await?;
                let started = ask(&mut self.socket, start(&json!("dungeon"), self.seed)).await?;
                self.walker = Walker::new(started, self.seed);
            }
            let sent = Instant::now();
            let reply = ask(&mut self.socket, self.walker.next_act()).await?;
            self.walker.hear(&reply);
            if reply.is_step() {
                return Ok(sent.elapsed());
            }
        }
    }

    /// It gives itself back, so that no one hangs up while others still play.
    async fn play(mut self, first: Instant, seconds: u32) -> Result<(Self, Vec<Duration>)> {
        let mut trips = Vec::new();
        for second in 0..seconds {
            sleep_until(first + SECOND * second).await;
            trips.push(self.step().await?);
        }
        Ok((self, trips))
    }
}

/// The steps are spread evenly over each second.
pub(crate) fn run(server: &Subject, connections: u64, seconds: u32) -> Result<Value> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let mut players = Vec::new();
        for seed in 0..connections {
            let joined = Player::join(&server.url, seed).await;
            players.push(joined.with_context(|| format!("connection {seed} failed"))?);
        }
        let begun = Instant::now() + SECOND;
        let play = |player: Player| {
            let offset = SECOND.mul_f64(player.seed as f64 / connections as f64);
            tokio::spawn(player.play(begun + offset, seconds))
        };
        let tasks: Vec<_> = players.into_iter().map(play).collect();
        let results = futures_util::stream::iter(tasks).then(|task| task).collect::<Vec<_>>().await;
        let (elapsed, mut trips, mut errors) = (begun.elapsed(), Vec::new(), 0);
        for result in results {
            match result? {
                Ok((_, own)) => trips.extend(own),
                Err(_) => errors += 1,
            }
        }
        trips.sort_unstable();
        let percentile = |n: usize| trips.get(trips.len() * n / 100).map(Duration::as_secs_f64);
        Ok(json!({
            "errors": errors,
            "steps_per_second": trips.len() as f64 / elapsed.as_secs_f64(),
            "peak_bytes": server.peak_bytes()?,
            "p50_seconds": percentile(50),
            "p99_seconds": percentile(99),
        }))
    })
}
