//! Many connections, each with a game in which it tries a move every second.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use crate::client::{Reply, Walker, address, request_about, start};
use crate::echo::lean_config;
use crate::server_process::ServerProcess;

const SECOND: Duration = Duration::from_secs(1);
/// A reply that takes longer counts as an error.
const PATIENCE: Duration = Duration::from_secs(10);

struct Connection {
    socket: WebSocketStream<TcpStream>,
    /// The round trip of each request, refused or not.
    trips: Vec<Duration>,
}

impl Connection {
    async fn ask(&mut self, request: String) -> Result<Reply> {
        let sent = Instant::now();
        self.socket.send(request.into()).await?;
        let reply =
            timeout(PATIENCE, self.socket.next()).await?.context("the server hung up")??;
        self.trips.push(sent.elapsed());
        Reply::parse(reply.to_text()?)
    }

    async fn walker(&mut self, seed: u64) -> Result<Walker> {
        Ok(Walker::new(self.ask(start(&json!("dungeon"), seed)).await?, seed))
    }
}

struct Player {
    connection: Connection,
    walker: Walker,
    seed: u64,
}

impl Player {
    async fn join(url: &str, seed: u64) -> Result<Self> {
        let stream = TcpStream::connect(address(url)?).await?;
        stream.set_nodelay(true)?;
        let (socket, _) = client_async_with_config(url, stream, Some(lean_config())).await?;
        let mut connection = Connection { socket, trips: Vec::new() };
        let walker = connection.walker(seed).await?;
        connection.trips.clear();
        Ok(Self { connection, walker, seed })
    }

    /// Tries moves until one is accepted.
    async fn step(&mut self) -> Result<()> {
        loop {
            if self.walker.is_done() {
                self.connection.ask(request_about(&self.walker.session, "close")).await?;
                self.walker = self.connection.walker(self.seed).await?;
            }
            let reply = self.connection.ask(self.walker.next_act()).await?;
            self.walker.take_reply(&reply);
            if reply.is_step() {
                return Ok(());
            }
        }
    }

    /// It gives its connection back, so that no one hangs up while others still play.
    async fn play(mut self, first: Instant, seconds: u32) -> Result<Connection> {
        for second in 0..seconds {
            sleep_until(first + SECOND * second).await;
            self.step().await?;
        }
        Ok(self.connection)
    }
}

/// The steps are spread evenly over each second.
pub(crate) fn run(server: &ServerProcess, connections: u64, seconds: u32) -> Result<Value> {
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
                Ok(connection) => trips.extend(connection.trips),
                Err(_) => errors += 1,
            }
        }
        ensure!(!trips.is_empty(), "every connection failed");
        trips.sort_unstable();
        let steps = (connections - errors) as f64 * f64::from(seconds);
        let percentile = |n: usize| trips.get(trips.len() * n / 100).map(Duration::as_secs_f64);
        Ok(json!({
            "connections": connections,
            "errors": errors,
            "steps_per_second": steps / elapsed.as_secs_f64(),
            "peak_bytes": server.peak_bytes()?,
            "p50_seconds": percentile(50),
            "p99_seconds": percentile(99),
        }))
    })
}
