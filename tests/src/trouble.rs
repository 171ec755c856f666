use std::sync::Mutex;

use quaff_protocol::Action;
use quaff_server::Faults;

/// A disk that fills up and an engine that fails, on request.
#[derive(Default)]
pub struct Trouble {
    /// `None` is without end.
    room: Mutex<Option<usize>>,
    fatal: Mutex<Option<Action>>,
}

impl Trouble {
    pub fn leave_room(&self, bytes: Option<usize>) {
        *self.room.lock().unwrap() = bytes;
    }

    pub fn panic_at(&self, action: Action) {
        *self.fatal.lock().unwrap() = Some(action);
    }
}

impl Faults for Trouble {
    fn after_step(&self, action: Action) {
        let fatal = *self.fatal.lock().unwrap();
        assert!(fatal != Some(action), "a planted fault");
    }

    fn room(&self, wanted: usize) -> usize {
        self.room.lock().unwrap().as_mut().map_or(wanted, |room| {
            let granted = wanted.min(*room);
            *room -= granted;
            granted
        })
    }
}
