//! The text view: an observation in words, for language models.

use quaff_catalog::{Named, Terrain};
use serde_json::{Value, json};

use crate::{Action, HEIGHT, Hero, Item, Monster, Observation, Pos, Task, WIDTH};

/// A long list is cut to its nearest or latest entries.
const LONGEST_LIST: usize = 30;

impl Observation {
    /// The screen, then a line or a list for each thing that the hero knows.
    pub fn describe(&self, task: &Task) -> String {
        let here = self.hero.pos();
        let mut text = format!(
            "{}\nYou are the @ at {}, on {}. The top row shown is y={}; x grows east and y south.\n",
            self.screen(),
            coordinates(here),
            words(self.map.at(here).id()),
            self.top_row(),
        );
        text += &format!("You have: {}\n", self.hero_details());
        if let Some(goal) = task.goal {
            text += &format!("Goal: {}\n", in_words(&json!(goal)));
        }
        let told = self.events.iter().map(ToString::to_string).filter(|told| !told.is_empty());
        let mut told: Vec<_> = told.collect();
        let untold = told.len().saturating_sub(LONGEST_LIST);
        told.splice(..untold, (untold > 0).then(|| format!("({untold} earlier)")));
        section(&mut text, "Events", told);
        let monsters = self.monsters.iter().map(|monster| (monster.pos(), creature(monster)));
        section(&mut text, "Monsters", nearest(here, monsters));
        let presences = self.presences.iter().flatten().map(|presence| match presence.warning {
            Some(level) => (presence.pos(), format!("warning of level {level}")),
            None => (presence.pos(), "something unseen".to_owned()),
        });
        section(&mut text, "Unseen", nearest(here, presences));
        let objects = self.objects.iter();
        let objects = objects
            .filter_map(|item| Some((item.pos()?, format!("object {}: {}", item.id, thing(item)))));
        section(&mut text, "On the floor", nearest(here, objects));
        section(&mut text, "Places", nearest(here, self.places()));
        let carried = self.inventory.iter();
        let carried = carried.filter_map(|item| Some(format!("{} - {}", item.slot?, thing(item))));
        section(&mut text, "Inventory", carried.collect());
        match (&self.outcome, &self.legal_actions) {
            (Some(outcome), _) => {
                text += &format!("The game is over: {} ({})\n", outcome.ending, outcome.cause)
            }
            (None, Some(legal)) => text += &format!("You can: {}\n", Action::menu(legal)),
            (None, None) => {}
        }
        text
    }

    /// What the status line leaves out of the hero.
    fn hero_details(&self) -> String {
        const SHOWN: [&str; 10] = [
            "x",
            "y",
            "hp",
            "max_hp",
            "ac",
            "level",
            "role",
            "hunger",
            "encumbrance",
            "conditions",
        ];
        let (hero, blank) = (json!(self.hero), json!(Hero::default()));
        let fields = hero.as_object().into_iter().flatten();
        let notable = fields.filter(|(key, value)| {
            !SHOWN.contains(&key.as_str()) && (value.is_string() || blank[key] != **value)
        });
        let told =
            notable.map(|(key, value)| format!("{key} {}", value.to_string().replace('"', "")));
        told.collect::<Vec<_>>().join(", ")
    }

    fn places(&self) -> impl Iterator<Item = (Pos, String)> {
        let squares = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Pos::new(x, y)));
        let terrain = squares.map(|pos| (pos, self.map.at(pos)));
        let features = terrain.filter(|(_, terrain)| is_landmark(*terrain));
        let traps =
            self.traps.iter().map(|trap| (trap.pos(), format!("trap: {}", words(trap.kind.id()))));
        features.map(|(pos, terrain)| (pos, words(terrain.id()))).chain(traps)
    }
}

/// Terrain that comes in single squares, unlike walls, floors and pools.
fn is_landmark(terrain: Terrain) -> bool {
    "<>+',{_KG0\\".contains(terrain.symbol)
}

fn section(text: &mut String, title: &str, entries: Vec<String>) {
    if !entries.is_empty() {
        *text += &format!("{title}:\n  {}\n", entries.join("\n  "));
    }
}

fn nearest(here: Pos, things: impl Iterator<Item = (Pos, String)>) -> Vec<String> {
    let mut things: Vec<_> = things.collect();
    things.sort_by_key(|(pos, _)| (pos.x - here.x).abs().max((pos.y - here.y).abs()));
    let more = things.len().saturating_sub(LONGEST_LIST);
    let shown = things.iter().take(LONGEST_LIST);
    let shown = shown
        .map(|(pos, name)| format!("{name} at {}, {}", coordinates(*pos), bearing(here, *pos)));
    shown.chain((more > 0).then(|| format!("({more} farther away)"))).collect()
}

fn coordinates(Pos { x, y }: Pos) -> String {
    format!("({x}, {y})")
}

fn bearing(from: Pos, to: Pos) -> String {
    let leg = |length: i32, back, forth| {
        (length != 0).then(|| format!("{} {}", length.abs(), if length < 0 { back } else { forth }))
    };
    let legs = [leg(to.y - from.y, "north", "south"), leg(to.x - from.x, "west", "east")];
    let legs: Vec<_> = legs.into_iter().flatten().collect();
    if legs.is_empty() { "here".to_owned() } else { legs.join(" and ") }
}

fn creature(monster: &Monster) -> String {
    let states =
        [monster.attitude.id()].into_iter().chain(monster.conditions.iter().map(Named::id));
    let states = states.collect::<Vec<_>>().join(", ");
    format!("{} {} ({states})", monster.kind.symbol, monster.kind.name)
}

fn thing(item: &Item) -> String {
    let remarks = [
        item.wielded.then(|| " (wielded)".to_owned()),
        item.worn.map(|_| " (worn)".to_owned()),
        item.quivered.then(|| " (in quiver)".to_owned()),
        item.unpaid.then(|| " (unpaid)".to_owned()),
        item.charges.map(|charges| format!(" ({charges} charges)")),
        item.price.map(|price| format!(" (costs {price})")),
    ];
    item.to_string() + &remarks.into_iter().flatten().collect::<String>()
}

fn words(id: &str) -> String {
    id.replace('_', " ")
}

/// A goal, such as "survive (turns 100)".
fn in_words(tagged: &Value) -> String {
    let fields = tagged.as_object().into_iter().flatten().filter(|(key, _)| *key != "type");
    let fields = fields.map(|(key, value)| format!(" ({} {value})", words(key)));
    words(tagged["type"].as_str().unwrap_or_default()) + &fields.collect::<String>()
}
