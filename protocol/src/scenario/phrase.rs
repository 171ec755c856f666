//! Items as players write them: "2 blessed potions of extra healing", "+0 helmet (worn)".

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use quaff_catalog::{Beatitude, ItemClass, ItemKind, MonsterKind, Named};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};

use crate::item::plural;

/// An item, uncursed and fully known unless the phrase says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub struct ItemPhrase {
    pub kind: ItemKind,
    pub count: u32,
    pub beatitude: Beatitude,
    pub enchantment: i8,
    pub species: Option<MonsterKind>,
    pub diluted: bool,
    pub unidentified: bool,
    pub worn: bool,
    pub wielded: bool,
}

impl ItemPhrase {
    pub const MAX_COUNT: u32 = 1_000_000;
    const MAX_ENCHANTMENT: i8 = 99;

    pub fn new(kind: ItemKind, count: u32, beatitude: Beatitude) -> Self {
        Self {
            kind,
            count,
            beatitude,
            enchantment: 0,
            species: None,
            diluted: false,
            unidentified: false,
            worn: false,
            wielded: false,
        }
    }

    /// Why there cannot be this many in one stack, if there cannot.
    pub(super) fn check_count(&self, count: u32) -> Result<(), String> {
        if !(1..=Self::MAX_COUNT).contains(&count) {
            return Err(format!("the count must be from 1 to {}", Self::MAX_COUNT));
        }
        if count > 1 && !self.kind.stacks {
            return Err(format!("{} do not stack; list each one", plural(self.kind.name)));
        }
        Ok(())
    }

    fn check(&self) -> Result<(), String> {
        let (kind, name) = (self.kind, self.kind.name);
        let wearable = matches!(kind.class, ItemClass::Armor | ItemClass::Ring);
        let faults = [
            (self.enchantment != 0 && !kind.enchantable, "cannot be enchanted"),
            (self.diluted && kind.class != ItemClass::Potion, "cannot be diluted"),
            (self.diluted && kind == ItemKind::PotionOfWater, "cannot be diluted"),
            (self.worn && !wearable, "cannot be worn"),
            (self.wielded && kind == ItemKind::GoldPiece, "cannot be wielded"),
            (
                kind == ItemKind::Corpse && self.species.is_none(),
                "needs a species: \"newt corpse\"",
            ),
        ];
        match faults.into_iter().find(|(applies, _)| *applies) {
            Some((_, fault)) => Err(format!("{name} {fault}")),
            None => self.check_count(self.count),
        }
    }
}

/// The words before an item's name.
#[derive(Default)]
struct Adjectives {
    count: Option<u32>,
    beatitude: Option<Beatitude>,
    enchantment: Option<i8>,
    diluted: bool,
    unidentified: bool,
}

fn once<T>(slot: &mut Option<T>, value: T, what: &str) -> Result<(), String> {
    slot.replace(value).map_or(Ok(()), |_| Err(format!("the {what} is given twice")))
}

impl Adjectives {
    /// Returns whether the word was one.
    fn take(&mut self, word: &str) -> Result<bool, String> {
        let is_number =
            |digits: &str| !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
        if let Some(beatitude) = Beatitude::from_id(word) {
            once(&mut self.beatitude, beatitude, "beatitude")?;
        } else if word.strip_prefix(['+', '-']).is_some_and(is_number) {
            let limit = ItemPhrase::MAX_ENCHANTMENT;
            let plus = word.parse().ok().filter(|plus| (-limit..=limit).contains(plus));
            let plus = plus.ok_or(format!("the enchantment must be from -{limit} to +{limit}"))?;
            once(&mut self.enchantment, plus, "enchantment")?;
        } else if is_number(word) {
            once(&mut self.count, word.parse().unwrap_or(u32::MAX), "count")?;
        } else {
            match word {
                "a" | "an" | "the" => once(&mut self.count, 1, "count")?,
                "diluted" => self.diluted = true,
                "unidentified" => self.unidentified = true,
                _ => return Ok(false),
            }
        }
        Ok(true)
    }
}

/// The kind and species that a name stands for. Holy water also settles the beatitude.
fn read_name(
    words: &[&str],
    beatitude: &mut Option<Beatitude>,
) -> Result<(ItemKind, Option<MonsterKind>), String> {
    let kind = match words {
        [] => return Err("the item's name is missing".into()),
        ["pair" | "pairs", "of", rest @ ..] if !rest.contains(&"of") => {
            return read_name(rest, beatitude);
        }
        ["potion" | "potions", "of", which @ ("holy" | "unholy"), "water"]
        | [which @ ("holy" | "unholy"), "water" | "waters"] => {
            let implied = if *which == "holy" { Beatitude::Blessed } else { Beatitude::Cursed };
            once(beatitude, implied, "beatitude")?;
            ItemKind::PotionOfWater
        }
        [species @ .., "corpse" | "corpses"] if !species.is_empty() => {
            let species = MonsterKind::parse(&species.join(" ")).map_err(|why| why.to_string())?;
            return Ok((ItemKind::Corpse, Some(species)));
        }
        ["water"] => ItemKind::PotionOfWater,
        ["gold" | "zorkmid" | "zorkmids"] => ItemKind::GoldPiece,
        _ => ItemKind::parse(&words.join(" ")).map_err(|why| why.to_string())?,
    };
    Ok((kind, None))
}

impl FromStr for ItemPhrase {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let lower = written.trim().to_lowercase();
        let bracketed = lower.strip_suffix(')').and_then(|open| open.rsplit_once('('));
        let (body, usage) = bracketed.unwrap_or((&lower, ""));
        let (worn, wielded) = match usage.trim() {
            "" => (false, false),
            "worn" | "being worn" | "on left hand" | "on right hand" => (true, false),
            "wielded" | "weapon in hand" | "weapon in hands" => (false, true),
            other => return Err(format!("unknown use ({other}); write (worn) or (wielded)")),
        };
        let words: Vec<&str> = body.split_whitespace().collect();
        let mut said = Adjectives::default();
        let mut name = words.as_slice();
        while let [word, rest @ ..] = name
            && said.take(word)?
        {
            name = rest;
        }
        let (kind, species) = read_name(name, &mut said.beatitude)?;
        let phrase = Self {
            kind,
            count: said.count.unwrap_or(1),
            beatitude: said.beatitude.unwrap_or(Beatitude::Uncursed),
            enchantment: said.enchantment.unwrap_or(0),
            species,
            diluted: said.diluted,
            unidentified: said.unidentified,
            worn,
            wielded,
        };
        phrase.check().map(|()| phrase)
    }
}

impl TryFrom<String> for ItemPhrase {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        written.parse()
    }
}

/// The one canonical spelling.
impl fmt::Display for ItemPhrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.kind.name;
        let words = [
            (self.count != 1).then(|| self.count.to_string()),
            self.unidentified.then(|| "unidentified".into()),
            Some(self.beatitude.to_string()),
            self.diluted.then(|| "diluted".into()),
            self.kind.enchantable.then(|| format!("{:+}", self.enchantment)),
            self.species.map(|species| species.name.into()),
            Some(if self.count == 1 { name.into() } else { plural(name) }),
            self.worn.then(|| "(worn)".into()),
            self.wielded.then(|| "(wielded)".into()),
        ];
        f.write_str(&words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

impl Serialize for ItemPhrase {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl JsonSchema for ItemPhrase {
    fn schema_name() -> Cow<'static, str> {
        "ItemPhrase".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "examples": ["2 blessed potions of extra healing"] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn canonical(written: &str) -> String {
        written.parse::<ItemPhrase>().map_or_else(|why| why, |phrase| phrase.to_string())
    }

    #[test]
    fn phrases_are_read_as_players_write_them() {
        for (written, meant) in [
            ("A Potion of Extra Healing", "uncursed potion of extra healing"),
            ("3 holy waters", "3 blessed potions of water"),
            ("-1 cursed pair of Levitation Boots (worn)", "cursed -1 levitation boots (worn)"),
            ("ring of hunger (on left hand)", "uncursed ring of hunger (worn)"),
            ("leather armour", "uncursed +0 leather armor"),
            ("an unidentified Woodland-elf corpse", "unidentified uncursed Woodland-elf corpse"),
        ] {
            assert_eq!(canonical(written), meant);
        }
    }

    #[test]
    fn every_kind_reads_back_from_its_canonical_phrase() {
        for &kind in ItemKind::ALL {
            let mut phrase = ItemPhrase::new(kind, 1 + u32::from(kind.stacks), Beatitude::Cursed);
            phrase.species = (kind == ItemKind::Corpse).then_some(MonsterKind::Nurse);
            assert_eq!(phrase.to_string().parse(), Ok(phrase));
        }
    }

    #[test]
    fn a_senseless_phrase_is_refused_with_its_cause() {
        for (written, cause) in [
            ("blessed cursed dagger", "the beatitude is given twice"),
            ("+2 apple", "apple cannot be enchanted"),
            ("dagger (worn)", "dagger cannot be worn"),
            ("2 helmets", "helmets do not stack; list each one"),
            ("0 darts", "the count must be from 1 to 1000000"),
            ("+999 dart", "the enchantment must be from -99 to +99"),
            ("blessed", "the item's name is missing"),
        ] {
            assert_eq!(canonical(written), cause);
        }
    }
}
