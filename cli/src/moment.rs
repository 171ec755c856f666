//! What the hero knew at one step, in words.

use std::io::{self, Write};

use quaff_protocol::{Observation, Scenario, Task};

/// The map, the status, the messages, what is near, and the pack.
pub(crate) fn tell(step: u32, view: &Observation, out: &mut dyn Write) -> io::Result<()> {
    let mut task = Task::from(&Scenario::default());
    task.goal = None;
    write!(out, "Step {step}\n\n{}", view.describe_fully(&task))
}
