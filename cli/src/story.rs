//! A game in brief: the potions used and why, and how it ended.

use std::io::{self, Write};

use quaff_bots::Decision;
use quaff_protocol::{Actor, EventKind, Observation};
use serde::Serialize;

/// How many of the last step's messages are shown.
const LAST_MESSAGES: usize = 6;

#[derive(Default)]
pub(crate) struct Story {
    potions: Vec<PotionUse>,
}

#[derive(Serialize)]
pub(crate) struct PotionUse {
    turn: u32,
    depth: u8,
    /// "drank", "threw" or "swung".
    how: &'static str,
    potion: String,
    why: Option<String>,
    result: String,
}

impl Story {
    pub(crate) fn follow(&mut self, decision: &Decision, view: &Observation) {
        let mut struck = false;
        let used = view.events.iter().enumerate().find_map(|(index, event)| {
            let (how, item) = match event.kind {
                EventKind::Quaffed { who: Actor::Hero, item } => ("drank", item),
                EventKind::Threw { who: Actor::Hero, item } => ("threw", item),
                EventKind::PotionHit { item, .. } if struck => ("swung", item),
                ref other => {
                    struck =
                        matches!(other, EventKind::Attack { attacker: Actor::Hero, hit: true, .. });
                    return None;
                }
            };
            (item.class == quaff_catalog::ItemClass::Potion).then_some((index, how, item))
        });
        let Some((index, how, item)) = used else { return };
        // What the monsters then do is no part of the potion's story.
        let own = view.events[index + 1..].iter().take_while(|event| {
            !matches!(event.kind, EventKind::Attack { attacker, .. } if attacker != Actor::Hero)
        });
        self.potions.push(PotionUse {
            turn: view.events[index].turn,
            depth: view.depth,
            how,
            potion: item.to_string(),
            why: decision.note.as_deref().map(String::from),
            result: texts(own).join(" "),
        });
    }

    pub(crate) fn potions(&self) -> &[PotionUse] {
        &self.potions
    }

    pub(crate) fn tell(&self, end: &Observation, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Potions:{}", if self.potions.is_empty() { " none used" } else { "" })?;
        for PotionUse { turn, depth, how, potion, why, result } in &self.potions {
            writeln!(out, "  Turn {turn}, depth {depth}: {how} {potion}")?;
            if let Some(why) = why {
                writeln!(out, "    why:  {why}")?;
            }
            if !result.is_empty() {
                writeln!(out, "    then: {result}")?;
            }
        }
        writeln!(out, "\n{}\n", end.screen())?;
        let messages = texts(end.events.iter());
        if !messages.is_empty() {
            writeln!(
                out,
                "{}",
                messages[messages.len().saturating_sub(LAST_MESSAGES)..].join(" ")
            )?;
        }
        Ok(())
    }
}

fn texts<'a>(events: impl Iterator<Item = &'a quaff_protocol::Event>) -> Vec<String> {
    events.map(ToString::to_string).filter(|text| !text.is_empty()).collect()
}
