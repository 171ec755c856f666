//! The tool `lookup`: what any player may know about a kind of monster, item, trap or spell.

use anyhow::ensure;
use quaff_catalog::{
    Appearance, Attack, AttackEffect, AttackMethod, Dice, Feature, Flag, ItemKind, ItemSpec,
    MonsterKind, Named, Species, Spell, TrapKind, UnknownName,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::docs::{page, section};
use crate::games::Games;
use crate::tool::{Answer, Arguments, shortened};

const LONGEST_NAME: usize = 200;
/// The most bytes that are quoted from the rules.
const LONGEST_RULE: usize = 2000;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lookup {
    /// Such as "floating eye", "potion of extra healing", "milky potion", "bear trap" or "Elbereth".
    name: String,
    /// A few figures differ between the engines. Default: the game that was started last.
    game: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Entry {
    /// Its identifier, as in observations.
    kind: String,
    /// monster, item, appearance, trap, spell or topic.
    sort: &'static str,
    /// Its row of the catalogue.
    facts: Map<String, Value>,
    text: String,
}

impl Arguments for Lookup {
    const NAME: &str = "lookup";
    const IS_READ_ONLY: bool = true;
    type Output = Entry;

    fn description() -> String {
        "Gives the public facts about a kind of monster, item, trap or spell: a monster's speed, attacks and corpse, or an item's figures and price. Look an unfamiliar monster up before you fight or eat it. It never tells what an unidentified item is.".into()
    }
}

impl Lookup {
    pub(crate) fn run(self, games: &mut Games) -> anyhow::Result<Answer> {
        ensure!(self.name.len() <= LONGEST_NAME, "name: it has more than {LONGEST_NAME} bytes");
        let session = match &self.game {
            Some(handle) => Some(games.session(handle)?),
            None => games.latest(),
        };
        let is_real = session
            .map(|it| it.scenario())
            .is_some_and(|it| it.is_for_nethack() || it.rules.content().has_nethack_values);
        let entry = names_in(&self.name)
            .iter()
            .find_map(|name| find(name, is_real))
            .or_else(|| topic(&self.name))
            .ok_or_else(|| {
                let known = ids::<MonsterKind>().chain(ids::<ItemKind>()).chain(ids::<TrapKind>());
                anyhow::anyhow!(
                    "name: {}",
                    UnknownName::among("monster or item", &self.name, known)
                )
            })?;
        Ok(Answer::new(entry.text.clone(), entry))
    }
}

fn ids<K: Named>() -> impl Iterator<Item = &'static str> + Clone {
    K::IN_ANY_GAME.iter().map(|kind| kind.id())
}

/// What a name may stand for, the likeliest first. The view says "2 blessed +1 darts (wielded)".
fn names_in(written: &str) -> Vec<String> {
    let written = written.split('(').next().unwrap_or_default().to_lowercase();
    let words = Vec::from_iter(written.split_whitespace());
    let is_adjective = |word: &&&str| {
        let known = "a an the blessed uncursed cursed diluted partly eaten very rusty pair of peaceful tame";
        word.parse::<i64>().is_ok() || known.split(' ').any(|known| known == **word)
    };
    let bare = words[words.iter().take_while(is_adjective).count()..].join(" ");
    let mut names = vec![words.join(" "), bare.trim_end_matches(" corpse").to_owned()];
    names.extend(
        ["potion", "scroll", "wand", "ring", "amulet"].map(|class| format!("{class} of {bare}")),
    );
    names
}

fn find(name: &str, is_real: bool) -> Option<Entry> {
    fn entry<K: Named>(kind: K, sort: &'static str, row: impl Serialize, text: String) -> Entry {
        let mut facts = json!(row).as_object().cloned().unwrap_or_default();
        facts.retain(|_, fact| !fact.is_null());
        Entry { kind: kind.id().into(), sort, facts, text }
    }
    if let Ok(kind) = MonsterKind::parse(name) {
        let row = if is_real { kind.in_nethack() } else { kind.row() };
        return Some(entry(
            kind,
            "monster",
            row,
            monster(row) + &rule(&format!("the {}", row.name), ""),
        ));
    }
    if let Ok(kind) = ItemKind::parse(name) {
        let row = if is_real { kind.in_nethack() } else { kind.row() };
        let effect = row.name.split_once(" of ").map_or(row.name, |(_, effect)| effect);
        return Some(entry(
            kind,
            "item",
            row,
            item(row) + &rule(effect, &format!("{}s", row.class)),
        ));
    }
    if let Ok(kind) = TrapKind::parse(name) {
        let passage = if kind.in_floor { "passes over it" } else { "does not avoid it" };
        let text = format!("{} (^): a trap. Levitation {passage}.", kind.name);
        return Some(entry(kind, "trap", kind.row(), text + &rule(kind.name, "The dungeon")));
    }
    if let Ok(spell) = Spell::parse(name) {
        let text = format!(
            "{}: a spell of level {}, which costs {} energy",
            spell.name, spell.level, spell.energy
        );
        return Some(entry(spell, "spell", spell.row(), text));
    }
    let is_named = |look: &&Appearance| {
        [name, name.trim_end_matches('s')].contains(&look.name.to_lowercase().as_str())
    };
    let look = *Appearance::IN_ANY_GAME.iter().find(is_named)?;
    let text = format!(
        "{}: the look of an item that is not identified yet. Most looks are shuffled in each game. Using the item, a scroll of identify or its price in a shop can tell what it is.",
        look.name
    );
    Some(entry(look, "appearance", look.row(), text))
}

/// A subject of the rules, such as "prayer" or "fountain".
fn topic(name: &str) -> Option<Entry> {
    let name = name.trim().to_lowercase();
    let headings = page("rules.md")?.lines().filter_map(|line| line.strip_prefix("## "));
    let is_about = |heading: &&str| {
        heading.to_lowercase().split(' ').any(|word| name.len() > 3 && word.starts_with(&name))
    };
    let of_chapter = headings.filter(is_about).map(|heading| rule(heading, ""));
    let text =
        [rule(&name, "The dungeon")].into_iter().chain(of_chapter).find(|it| !it.is_empty())?;
    Some(Entry { text: text.trim().into(), kind: name, sort: "topic", facts: Map::new() })
}

fn words(named: impl Named) -> String {
    named.id().replace('_', " ")
}

fn dice(all: &[Dice]) -> String {
    Vec::from_iter(all.iter().map(|dice| format!("{}d{}", dice.count, dice.sides))).join("+")
}

/// A line that is left out if it has no entries.
fn line(title: &str, entries: impl IntoIterator<Item = String>) -> String {
    let entries = Vec::from_iter(entries).join(", ");
    if entries.is_empty() { entries } else { format!("\n{title}: {entries}") }
}

fn attack(attack: &Attack) -> String {
    let method = match attack.method {
        AttackMethod::Passive => "passive, when you strike it:".to_owned(),
        method => words(method),
    };
    let damage = (attack.dice.max() > 0).then(|| dice(&[attack.dice]));
    let effect = (attack.effect != AttackEffect::Physical).then(|| words(attack.effect));
    Vec::from_iter([Some(method), damage, effect].into_iter().flatten()).join(" ")
}

fn monster(row: &Species) -> String {
    let Species { name, symbol, level, difficulty, speed, ac, size, nutrition, .. } = row;
    let dangers = [
        (row.has(Flag::Poisonous), "poisonous"),
        (row.has(Flag::Acidic), "acidic"),
        (row.has_feature(Feature::PetrifiesOnTouch), "turns you to stone"),
        (row.has_feature(Feature::DeadlyToEat), "deadly"),
        (row.has_feature(Feature::Lycanthrope), "gives lycanthropy"),
        (row.has(Flag::Domestic) && "df".contains(*symbol), "eating it angers all monsters"),
        (row.has_feature(Feature::NeverRots), "never rots"),
    ];
    let mut corpse = vec![format!("nutrition {nutrition}")];
    corpse.extend(dangers.iter().filter(|(applies, _)| *applies).map(|(_, it)| it.to_string()));
    corpse.extend(row.conveys.iter().map(|gift| format!("may give {}", words(gift))));
    if row.has(Flag::NoCorpse) {
        corpse = vec![if row.was.is_some() { "old, and unsafe to eat" } else { "none" }.into()];
    }
    let ignores_elbereth = *symbol == '@' || row.has_feature(Feature::IgnoresElbereth);
    let facts =
        row.flags.iter().map(words).chain(ignores_elbereth.then(|| "ignores Elbereth".into()));
    format!(
        "{name} ({symbol}): level {level}, difficulty {difficulty}, speed {speed} (yours is usually 12), AC {ac}, {size}"
    ) + &line("Attacks", row.attacks.iter().map(attack))
        + &line("Resists", row.resists.iter().map(words))
        + &line("Corpse", corpse)
        + &line("Also", facts)
}

fn item(row: &ItemSpec) -> String {
    let ItemSpec { name, class, weight, price, .. } = row;
    let weapon = row.weapon.map(|it| {
        format!(
            "{} damage, or {} to large monsters, {}",
            dice(it.small),
            dice(it.large),
            words(it.handling)
        )
    });
    let armor = row.armor.map(|it| format!("lowers AC by {}, worn as {}", it.ac, words(it.slot)));
    let food = row.food.map(|it| format!("nutrition {}, {} turns to eat", it.nutrition, it.turns));
    format!("{name} ({}): {}, weight {weight}, base price {price}", class.symbol(), words(*class))
        + &line("As a weapon", weapon)
        + &line("As armor", armor)
        + &line("As food", food)
        + &line("Gives its wearer", row.grants.map(words))
        + &line("Charges", row.charges.map(|[least, most]| format!("{least} to {most}")))
        + &line("Aim", row.aim.map(words))
        + &line("Found", row.usually_cursed.then(|| "usually cursed".into()))
}

/// What the rules say of a subject: its own section, or else its row of a table in `chapter`.
fn rule(subject: &str, chapter: &str) -> String {
    let rules = page("rules.md").unwrap_or_default();
    let is_about_subject = |row: &&str| {
        let first_cell = row.strip_prefix('|').and_then(|row| row.split('|').next());
        first_cell
            .is_some_and(|cell| cell.split(',').any(|it| it.trim().eq_ignore_ascii_case(subject)))
    };
    let own = section(rules, subject).filter(|_| ["", "potions"].contains(&chapter));
    let text = own.or_else(|| section(rules, chapter)?.lines().find(is_about_subject));
    line("From quaff://docs/rules.md", text.map(|text| shortened(text, LONGEST_RULE)))
}
