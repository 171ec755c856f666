//! A first bot: it drinks when it is badly hurt, and otherwise hits whatever comes near.

use quaff_bots::protocol::{Action, Observation, Start};
use quaff_bots::{Client, Decision, Error, Session, catalog::ItemClass};

fn decide(seen: &Observation) -> Decision {
    let here = seen.hero.pos();
    let potion = seen.inventory.iter().find(|item| item.class == ItemClass::Potion);
    let foe = seen.monsters.iter().find(|monster| monster.pos().distance(here) == 1);
    match (potion.and_then(|potion| potion.slot), foe.and_then(|foe| here.line_to(foe.pos()))) {
        (Some(slot), _) if seen.hero.hp < 15 => Decision::new(Action::quaff(slot), "badly hurt"),
        (_, Some(dir)) => Action::Attack { dir }.into(),
        _ => Action::WAIT.into(),
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let url = std::env::var("QUAFF_URL").unwrap_or("ws://127.0.0.1:7878/v1".into());
    let mut session = Client::connect(&url)?.start(Start::new("emergency-healing", 42))?;
    let outcome = loop {
        if let Some(outcome) = session.observation().outcome.clone() {
            break outcome;
        }
        // A refusal changes nothing, so the same decision would be refused again.
        match session.act(&decide(session.observation())) {
            Err(Error::Refused(_)) => session.act(&Action::Search { count: None }.into())?,
            result => result?,
        }
    };
    println!("{} after {} steps: {}", outcome.ending, session.step(), outcome.cause);
    Ok(())
}
