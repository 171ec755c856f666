//! The lab as a library, with bots in this process. `cli/tests/lab` has those that are commands.

mod autopsy;
mod autopsy_of_run;
mod compare;
mod contests;
mod deaths;
mod eval;
mod fingerprints;
mod folders;
mod planted_faults;
mod reports;
mod stored;
mod testing;
mod tune;

use std::num::NonZero;

use quaff_bots::{Bot, Decision, Session};
use quaff_lab::{Player, RunOptions, Setup};
use quaff_protocol::Scenario;

fn sample(name: &str) -> Player {
    name.parse().unwrap()
}

fn healing() -> Setup {
    Setup::built_in("emergency-healing").unwrap()
}

fn drawn(toml: &str) -> Setup {
    Setup::new("drawn.toml", Scenario::from_toml(toml).unwrap())
}

fn jobs(count: usize) -> RunOptions {
    let mut options = RunOptions::default();
    options.jobs = NonZero::new(count).unwrap();
    options
}

/// A sample bot, whose every decision goes through `change`.
fn altered(
    base: &str,
    change: impl Fn(&dyn Session, Decision) -> Decision + Copy + Send + Sync + 'static,
) -> Player {
    struct Altered<F>(Box<dyn Bot>, F);

    impl<F: Fn(&dyn Session, Decision) -> Decision> Bot for Altered<F> {
        fn decide(&mut self, session: &dyn Session) -> Decision {
            (self.1)(session, self.0.decide(session))
        }
    }

    let base = sample(base);
    Player::custom("altered", move || Box::new(Altered(base.bot().unwrap(), change)))
}
