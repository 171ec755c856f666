//! Answers quaff's requests.

use std::borrow::Cow;
use std::io;
use std::os::fd::OwnedFd;

use quaff_protocol::Observation;

use super::play::Play;
use super::telling;
use crate::changes::changes_between;
use crate::channel::Channel;
use crate::nle::self_test;
use crate::requests::{Moment, Request, Stepped};

pub(super) struct Server {
    play: Option<Play>,
    /// The observation as quaff has it.
    sent: Observation,
}

pub(super) enum Next {
    Request,
    /// The process is to fork, and the child to answer on this socket.
    Fork(OwnedFd),
}

impl Default for Server {
    fn default() -> Self {
        // Once, for all the forks.
        telling::prepare();
        Self { play: None, sent: Observation::default() }
    }
}

impl Server {
    pub(super) fn answer_one(&mut self, channel: &mut Channel) -> io::Result<Next> {
        let (request, socket) = channel.receive()?;
        // Each answer is of a type of its own.
        macro_rules! answer {
            ($result:expr) => {{
                let result: Result<_, String> = $result;
                channel.send(&result, None)?
            }};
        }
        match (request, &mut self.play) {
            (Request::Fork, _) => return Ok(socket.map_or(Next::Request, Next::Fork)),
            (Request::SelfTest, _) => answer!(self_test::run()),
            (Request::Start { scenario, seed, has_terminal }, play) => {
                answer!(Play::start(&scenario, seed, has_terminal).map(|it| *play = Some(it)));
            }
            (_, None) => answer!(Err::<(), _>("no game has been started".into())),
            (Request::Replay(entries), Some(play)) => {
                answer!(entries.iter().try_for_each(|&it| play.replay(it)).map(|()| play.digest()));
            }
            (Request::Step(action), Some(play)) => {
                let result = play.step(action);
                let changes = changes_between(&self.sent, play.view());
                let stepped = Stepped { delta: changes.delta(play.view()), digest: play.digest() };
                answer!(result.map(|()| &stepped));
                // While quaff reads the answer.
                self.sent.apply(stepped.delta);
            }
            (Request::Observe, Some(play)) => {
                self.sent.clone_from(play.view());
                let (observation, digest) = (Cow::Borrowed(&self.sent), play.digest());
                answer!(Ok(Moment { observation, steps: play.steps, terms: play.terms, digest }));
            }
            (Request::Reveal, Some(play)) => answer!(Ok(play.reveal())),
            (Request::Terminal, Some(play)) => answer!(Ok(play.terminal())),
            (Request::Keystrokes, Some(play)) => answer!(Ok(play.keystrokes())),
        }
        Ok(Next::Request)
    }
}
