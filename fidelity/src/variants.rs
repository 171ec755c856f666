//! Ten bots made from the sample strategies, by leaving some out or adding some.

use quaff_bots::strategies::*;
use quaff_bots::{Bot, Decision, Random, Session, Strategist, samples};

pub(crate) const NAMES: [&str; 10] = [
    "random", "pacifist", "diver", "clumsy", "restless", "fasting", "explorer", "devout", "wary",
    "survivor",
];

/// Takes a random action at every tenth step.
struct Clumsy(Strategist, Random);

impl Bot for Clumsy {
    fn decide(&mut self, session: &dyn Session) -> Decision {
        let sound = self.0.decide(session);
        if session.step() % 10 == 9 { self.1.decide(session) } else { sound }
    }

    fn refused(&mut self, error: &quaff_bots::protocol::ErrorReply) {
        self.0.refused(error);
    }
}

pub(crate) fn needs_legal_actions(name: &str) -> bool {
    matches!(name, "random" | "clumsy")
}

fn with(
    bot: Strategist,
    is_wanted: bool,
    strategy: impl quaff_bots::Strategy + 'static,
) -> Strategist {
    if is_wanted { bot.then(strategy) } else { bot }
}

pub(crate) fn build(name: &str) -> Box<dyn Bot> {
    match name {
        "random" => Box::new(samples::random()),
        "clumsy" => Box::new(Clumsy(samples::explorer(), samples::random())),
        "explorer" => Box::new(samples::explorer()),
        "survivor" => Box::new(samples::survivor()),
        "devout" => Box::new(samples::explorer().first(Pray)),
        "wary" => {
            Box::new(samples::explorer().first(Elbereth::default()).first(Pray).first(Retreat))
        }
        _ => {
            let bot = with(Strategist::default(), name != "pacifist", Fight::default());
            let bot = with(bot.then(SettleBill), name != "fasting", Eat::default());
            let bot = with(bot, !matches!(name, "restless" | "diver"), Rest::default());
            let bot = with(bot, name == "diver", Descend).then(Collect::default());
            let roaming = bot.then(TurnBack).then(Explore).then(Descend).then(TakeRisks);
            Box::new(roaming.then(FindSecrets::default()))
        }
    }
}
