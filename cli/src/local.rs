use quaff_bots::{Decision, Error};
use quaff_protocol::{Observation, Start, Task};
use quaff_server::Session;

/// A bot's handle on a game in this process: the server's own session, without the socket.
pub struct LocalSession {
    session: Session,
    task: Task,
}

impl LocalSession {
    /// A request without a seed gets seed 0.
    pub fn start(request: &Start) -> Result<Self, Error> {
        let session = Session::start(request, 0)?;
        Ok(Self { task: session.game().task(), session })
    }
}

impl quaff_bots::Session for LocalSession {
    fn observation(&self) -> &Observation {
        self.session.game().observation()
    }

    fn task(&self) -> &Task {
        &self.task
    }

    fn bot_seed(&self) -> u32 {
        self.session.game().bot_seed()
    }

    fn step(&self) -> u32 {
        self.session.game().steps()
    }

    fn act(&mut self, decision: &Decision) -> Result<(), Error> {
        Ok(self.session.act(decision.action, decision.note.as_deref(), None)?)
    }

    fn recording_page(&mut self, from: u32) -> Result<(String, Option<u32>), Error> {
        Ok(self.session.recording_page(from)?)
    }
}
