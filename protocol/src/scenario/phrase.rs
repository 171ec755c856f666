//! Items as players write them: "2 blessed potions of extra healing", "+0 helmet (worn)".

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use quaff_catalog::{Beatitude, ItemClass, ItemKind, MonsterKind, Named, Tin};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};

use crate::observation::item::{plural, wear_and_tear};

/// An item, uncursed and fully known unless the phrase says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
#[non_exhaustive]
pub struct ItemPhrase {
    /// What it is.
    pub kind: ItemKind,
    /// The number of pieces in the stack.
    pub count: u32,
    /// Whether it is blessed, uncursed or cursed.
    pub beatitude: Beatitude,
    /// Its bonus, such as the 2 of a +2 dart.
    pub enchantment: i8,
    /// Whose corpse it is, or whose meat is in the tin.
    pub species: Option<MonsterKind>,
    /// Whether it is a potion that has been watered down.
    pub diluted: bool,
    /// Whether the hero knows only what it looks like.
    pub unidentified: bool,
    /// Whether its owner is wearing it.
    pub worn: bool,
    /// Whether it is in its owner's hands.
    pub wielded: bool,
    /// Whether it is a weapon coated with poison.
    pub poisoned: bool,
    /// Whether it is burning.
    pub lit: bool,
    /// How far it has rusted or rotted, from 0 to 3.
    pub erosion: u8,
    /// How many times it can be used. Without it, the most that a new one can.
    pub charges: Option<u8>,
    /// What sort of tin it is.
    pub tin: Option<Tin>,
}

impl ItemPhrase {
    /// The most pieces in one stack.
    pub const MAX_COUNT: u32 = 1_000_000;
    const MAX_ENCHANTMENT: i8 = 99;
    /// In bytes. A phrase with every word that it can have takes about 150.
    const LONGEST: usize = 1000;

    /// A stack with no other adjectives.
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
            poisoned: false,
            lit: false,
            erosion: 0,
            charges: None,
            tin: None,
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
        let wearable = kind.body_slot().is_some() || kind.class == ItemClass::Ring;
        let burns = matches!(kind, ItemKind::OilLamp | ItemKind::PotionOfOil);
        let faults = [
            (self.enchantment != 0 && !kind.enchantable, "cannot be enchanted"),
            (self.diluted && kind.class != ItemClass::Potion, "cannot be diluted"),
            (self.diluted && kind == ItemKind::PotionOfWater, "cannot be diluted"),
            (self.worn && !wearable, "cannot be worn"),
            (self.poisoned && !kind.poisonable, "cannot be poisoned"),
            (self.lit && !burns, "cannot be lit"),
            (self.erosion > 0 && !(kind.is_weapon() || kind.armor.is_some()), "cannot erode"),
            (self.charges.is_some() && kind.charges.is_none(), "has no charges"),
            (self.tin.is_some() && kind != ItemKind::Tin, "cannot be homemade"),
            (self.tin == Some(Tin::Homemade) && self.species.is_none(), "is homemade only of meat"),
            (kind == ItemKind::Tin && self.tin.is_none(), "needs contents: \"tin of newt meat\""),
            (self.worn && self.wielded, "cannot be both worn and wielded"),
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
    poisoned: bool,
    lit: bool,
    homemade: bool,
    /// The steps that "very" or "thoroughly" adds to the word after it.
    degree: Option<u8>,
    eroded: Option<()>,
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
                "poisoned" => self.poisoned = true,
                "lit" => self.lit = true,
                "homemade" => self.homemade = true,
                "very" => once(&mut self.degree, 1, "erosion")?,
                "thoroughly" => once(&mut self.degree, 2, "erosion")?,
                "rusty" | "corroded" | "burnt" | "rotted" => once(&mut self.eroded, (), "erosion")?,
                _ => return Ok(false),
            }
        }
        Ok(true)
    }
}

fn parse<T: Named>(words: &[&str]) -> Result<T, String> {
    T::parse(&words.join(" ")).map_err(|why| why.to_string())
}

/// One of what a name stands for. Holy water also settles the beatitude.
fn read_name(words: &[&str], beatitude: &mut Option<Beatitude>) -> Result<ItemPhrase, String> {
    let plain = |kind| ItemPhrase::new(kind, 1, Beatitude::Uncursed);
    let tin = |tin, species| ItemPhrase { tin: Some(tin), species, ..plain(ItemKind::Tin) };
    Ok(match words {
        [] => return Err("the item's name is missing".into()),
        ["pair" | "pairs", "of", rest @ ..] if !rest.contains(&"of") => read_name(rest, beatitude)?,
        ["potion" | "potions", "of", which @ ("holy" | "unholy"), "water"]
        | [which @ ("holy" | "unholy"), "water" | "waters"] => {
            let implied = if *which == "holy" { Beatitude::Blessed } else { Beatitude::Cursed };
            once(beatitude, implied, "beatitude")?;
            plain(ItemKind::PotionOfWater)
        }
        [species @ .., "corpse" | "corpses"] if !species.is_empty() => {
            ItemPhrase { species: Some(parse(species)?), ..plain(ItemKind::Corpse) }
        }
        ["tin" | "tins", "of", "spinach"] => tin(Tin::Spinach, None),
        ["tin" | "tins", "of", species @ .., "meat"] | ["tin" | "tins", "of", species @ ..] => {
            tin(Tin::Preserved, Some(parse::<MonsterKind>(species)?))
        }
        ["book", "of", "the", "dead"] => plain(ItemKind::BookOfTheDead),
        ["book" | "books", rest @ ..] => plain(parse(&[&["spellbook"], rest].concat())?),
        ["water"] => plain(ItemKind::PotionOfWater),
        ["gold" | "zorkmid" | "zorkmids"] => plain(ItemKind::GoldPiece),
        ["flint", "stone" | "stones"] => plain(ItemKind::Flint),
        ["skeleton", "key"] => plain(ItemKind::Key),
        ["expensive", "camera"] => plain(ItemKind::Camera),
        _ => plain(parse(words)?),
    })
}

/// Takes in what stands in one pair of brackets: a use, or charges as "(5)" or "(0:5)".
fn read_remark(remark: &str, phrase: &mut ItemPhrase) -> Result<(), String> {
    let charges = remark.rsplit(':').next().unwrap_or(remark).trim();
    match remark {
        "worn" | "being worn" | "on left hand" | "on right hand" => phrase.worn = true,
        "wielded" | "weapon in hand" | "weapon in hands" => phrase.wielded = true,
        "lit" => phrase.lit = true,
        _ if charges.starts_with(|c: char| c.is_ascii_digit()) => {
            let charges = charges.parse().map_err(|_| "the charges must be from 0 to 255")?;
            once(&mut phrase.charges, charges, "number of charges")?;
        }
        _ => return Err(format!("unknown use ({remark}); write (worn) or (wielded)")),
    }
    Ok(())
}

impl FromStr for ItemPhrase {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        if written.len() > Self::LONGEST {
            return Err(format!("an item phrase has at most {} bytes", Self::LONGEST));
        }
        let lower = written.to_lowercase();
        let (mut body, mut remarks) = (lower.trim(), Vec::new());
        while let Some((rest, remark)) =
            body.strip_suffix(')').and_then(|open| open.rsplit_once('('))
        {
            body = rest.trim_end();
            remarks.push(remark.split_whitespace().collect::<Vec<_>>().join(" "));
        }
        let words: Vec<&str> = body.split_whitespace().collect();
        let mut said = Adjectives::default();
        let mut name = words.as_slice();
        while let [word, rest @ ..] = name
            && said.take(word)?
        {
            name = rest;
        }
        if said.degree.is_some() && said.eroded.is_none() {
            return Err("\"very\" and \"thoroughly\" need a word such as \"rusty\"".into());
        }
        let named = read_name(name, &mut said.beatitude)?;
        let mut phrase = Self {
            count: said.count.unwrap_or(1),
            beatitude: said.beatitude.unwrap_or(Beatitude::Uncursed),
            enchantment: said.enchantment.unwrap_or(0),
            diluted: said.diluted,
            unidentified: said.unidentified,
            poisoned: said.poisoned,
            lit: said.lit,
            erosion: said.eroded.map_or(0, |()| 1 + said.degree.unwrap_or(0)),
            tin: if said.homemade { Some(Tin::Homemade) } else { named.tin },
            ..named
        };
        remarks.iter().try_for_each(|remark| read_remark(remark, &mut phrase))?;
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
        let name = match (self.tin, self.species) {
            (Some(_), Some(species)) => format!("tin of {} meat", species.name),
            (Some(_), None) => "tin of spinach".into(),
            (None, Some(species)) => format!("{} {}", species.name, self.kind.name),
            (None, None) => self.kind.name.into(),
        };
        let words = [
            (self.count != 1).then(|| self.count.to_string()),
            self.unidentified.then(|| "unidentified".into()),
            Some(self.beatitude.to_string()),
            self.diluted.then(|| "diluted".into()),
            self.kind.enchantable.then(|| format!("{:+}", self.enchantment)),
            self.poisoned.then(|| "poisoned".into()),
            self.lit.then(|| "lit".into()),
            wear_and_tear(self.kind, self.erosion),
            (self.tin == Some(Tin::Homemade)).then(|| "homemade".into()),
            Some(if self.count == 1 { name } else { plural(&name) }),
            self.charges.map(|charges| format!("({charges})")),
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
