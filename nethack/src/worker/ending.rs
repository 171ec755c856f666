//! The outcome of a game that NetHack has ended.

use quaff_catalog::{MonsterKind, Named};
use quaff_protocol::scenario::Goal;
use quaff_protocol::{Condition, Harm, Outcome};

use crate::nle::run::{End, Way};

/// Words of a cause of death, each with the harm that it means. The first that is found counts.
const HARMS: [(&str, Harm); 26] = [
    ("colliding with the ceiling", Harm::Ceiling),
    ("thrown potion", Harm::Bottle),
    ("alchemic blast", Harm::Alchemy),
    ("boiling potion", Harm::BurstPotion),
    ("shattered potion", Harm::BurstPotion),
    ("potion", Harm::BadPotion),
    ("rotted", Harm::FoodPoisoning),
    ("corpse", Harm::BadFood),
    ("spikes", Harm::Spikes),
    ("into a pit", Harm::Pit),
    ("bear trap", Harm::BearTrap),
    ("falling", Harm::FallingObject),
    ("kicking", Harm::Kick),
    ("sink", Harm::Sink),
    ("system shock", Harm::SystemShock),
    ("mounting", Harm::Saddle),
    ("explosion", Harm::Explosion),
    ("wand", Harm::Magic),
    ("bolt of", Harm::Magic),
    ("blast of", Harm::Magic),
    ("death ray", Harm::Magic),
    ("magic missile", Harm::Magic),
    ("arrow", Harm::Missile),
    ("dart", Harm::Missile),
    ("dagger", Harm::Missile),
    ("crossbow bolt", Harm::Missile),
];

pub(super) fn outcome(end: &End, helpless: Option<Condition>) -> Outcome {
    let cause = end.cause.split(", while ").next().unwrap_or_default();
    let by_words = HARMS.iter().find(|(words, _)| cause.contains(words)).map(|(_, harm)| *harm);
    let killer = killer(cause).filter(|_| !cause.contains("corpse") && !cause.contains(" meat"));
    let harm = match end.way {
        Way::Quit => return Outcome::quit(),
        Way::Escaped => return Outcome::escaped(),
        Way::Ascended => return Outcome::won(Goal::Amulet).worded("ascended"),
        Way::Died(Some(Harm::Poison)) if by_words.is_some() => by_words,
        Way::Died(harm) => harm.or(by_words).or(killer.map(|_| Harm::Attack)),
    };
    let helpless =
        end.cause.contains(", while ").then_some(helpless.unwrap_or(Condition::Helpless));
    Outcome::died(harm.unwrap_or(Harm::Other), killer, helpless).worded(&end.cause)
}

/// The species with the longest name among the words of a cause.
fn killer(cause: &str) -> Option<MonsterKind> {
    let words = format!(" {} ", cause.replace([',', ';', '\''], " "));
    let is_named = |kind: &MonsterKind| words.contains(&format!(" {} ", kind.name));
    MonsterKind::IN_ANY_GAME.iter().copied().filter(is_named).max_by_key(|kind| kind.name.len())
}
