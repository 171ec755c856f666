//! An item as the hero knows it, and its name.

use std::fmt;

use quaff_catalog::{
    Appearance, Artifact, Beatitude, BodySlot, Handling, ItemClass, ItemKind, MonsterKind, Race,
    Tin,
};
use schemars::JsonSchema;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::input::lenient;
use crate::{Letter, Pos};

/// A carried or remembered item. What the hero does not know is null.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[schemars(transform = add_name)]
#[non_exhaustive]
pub struct Item {
    /// A number that is given at first sight, and kept when the item is picked up or dropped.
    pub id: u32,
    /// Its inventory letter, if it is carried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slot: Option<Letter>,
    /// Its column, if it is on the floor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub x: Option<i32>,
    /// Its row, if it is on the floor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub y: Option<i32>,
    /// Its broad sort, such as `potion`.
    #[serde(deserialize_with = "lenient::read")]
    pub class: ItemClass,
    /// The number of pieces in the stack.
    pub count: u32,
    /// What it looks like. It is null for a kind that is known at sight, and for an item that has
    /// only been felt.
    #[serde(default, deserialize_with = "lenient::read")]
    pub appearance: Option<Appearance>,
    /// What it is.
    #[serde(default, deserialize_with = "lenient::read")]
    pub kind: Option<ItemKind>,
    /// Whether it is blessed, uncursed or cursed.
    #[serde(default, deserialize_with = "lenient::read")]
    pub beatitude: Option<Beatitude>,
    /// Its bonus, such as the 2 of a +2 dart.
    pub enchantment: Option<i8>,
    /// How many more times a wand or a tool can be used.
    pub charges: Option<u8>,
    /// Whether it is a potion that has been watered down.
    pub diluted: bool,
    /// Whether it is food that someone has begun to eat.
    pub partly_eaten: bool,
    /// Whose corpse it is, or whose meat is in the tin.
    #[serde(default, deserialize_with = "lenient::read")]
    pub species: Option<MonsterKind>,
    /// The price of one piece: on the floor, what a shop asks; in the pack, what this shop offers.
    pub price: Option<u32>,
    /// The part of the body that it is worn on.
    #[serde(default, deserialize_with = "lenient::read")]
    pub worn: Option<BodySlot>,
    /// Whether it is in the hero's hands.
    pub wielded: bool,
    /// Whether it is a weapon coated with poison. This and the next three fields are sent only
    /// where they apply.
    #[serde(default)]
    pub poisoned: bool,
    /// Whether it is burning.
    #[serde(default)]
    pub lit: bool,
    /// How far it has rusted or rotted, from 0 to 3.
    #[serde(default)]
    pub erosion: u8,
    /// What sort of tin it is, if its contents are known.
    #[serde(default)]
    #[serde(deserialize_with = "lenient::read")]
    pub tin: Option<Tin>,
    /// Whether the hero has yet to pay for it. `price` is then what is owed for each piece. This
    /// and the fields after it are sent only where they apply.
    #[serde(default)]
    pub unpaid: bool,
    /// Whether it is what `fire` shoots.
    #[serde(default)]
    pub quivered: bool,
    /// Which artifact it is.
    #[serde(default)]
    #[serde(deserialize_with = "lenient::read")]
    pub artifact: Option<Artifact>,
    /// Whose people its meat is of, if a scenario gave the monster a race of its own.
    #[serde(default)]
    pub race: Option<Race>,
}

fn add_name(schema: &mut schemars::Schema) {
    if let Some(serde_json::Value::Object(properties)) = schema.get_mut("properties") {
        properties.insert("name".into(), serde_json::json!({ "type": "string" }));
    }
}

impl Item {
    /// An item of which nothing more is known.
    pub fn new(id: u32, class: ItemClass, count: u32) -> Self {
        Self {
            id,
            slot: None,
            x: None,
            y: None,
            class,
            count,
            appearance: None,
            kind: None,
            beatitude: None,
            enchantment: None,
            charges: None,
            diluted: false,
            partly_eaten: false,
            species: None,
            price: None,
            worn: None,
            wielded: false,
            poisoned: false,
            lit: false,
            erosion: 0,
            tin: None,
            unpaid: false,
            quivered: false,
            artifact: None,
            race: None,
        }
    }

    /// Where it lies, if it is on the floor.
    pub fn pos(&self) -> Option<Pos> {
        Some(Pos::new(self.x?, self.y?))
    }

    /// Whether the hero knows it to be cursed.
    pub fn is_known_cursed(&self) -> bool {
        self.beatitude == Some(Beatitude::Cursed)
    }

    /// How it is used, if it is a weapon.
    pub fn handling(&self) -> Option<Handling> {
        Some(self.kind?.weapon?.handling)
    }

    /// Whether it is known to be a weapon that takes both hands.
    pub fn is_two_handed(&self) -> bool {
        self.handling() == Some(Handling::TwoHanded)
    }

    /// Where it is worn, if it is armor. That is plain even when its kind is not.
    pub fn armor_slot(&self) -> Option<BodySlot> {
        match self.kind {
            Some(kind) => kind.armor.map(|armor| armor.slot),
            None => self.appearance?.armor_slot,
        }
    }

    /// Its name without count or adjectives: "potion of healing", "puce potion", "newt corpse".
    pub fn noun(&self) -> String {
        match (self.kind, self.appearance, self.species) {
            _ if self.tin == Some(Tin::Spinach) => "tin of spinach".to_owned(),
            (Some(ItemKind::Tin), _, Some(species)) => format!("tin of {} meat", species.name),
            (Some(kind @ (ItemKind::Statue | ItemKind::Figurine)), _, Some(species)) => {
                format!("{} of {} {}", kind.name, article(species.name), species.name)
            }
            (Some(kind), _, Some(species)) => format!("{} {}", species.name, kind.name),
            (Some(kind), _, None) => kind.name.to_owned(),
            (None, Some(appearance), _) => appearance.name.to_owned(),
            (None, None, _) => self.class.to_string().replace("strange", "strange object"),
        }
    }
}

/// The name as a player reads it: "2 blessed potions of extra healing".
impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = self.noun();
        let pair = matches!(self.armor_slot(), Some(BodySlot::Boots | BodySlot::Gloves));
        let words = [
            self.beatitude.filter(|_| self.class != ItemClass::Gold).map(|b| b.to_string()),
            self.diluted.then(|| "diluted".to_owned()),
            self.partly_eaten.then(|| "partly eaten".to_owned()),
            self.poisoned.then(|| "poisoned".to_owned()),
            self.lit.then(|| "lit".to_owned()),
            self.kind.and_then(|kind| wear_and_tear(kind, self.erosion)),
            (self.tin == Some(Tin::Homemade)).then(|| "homemade".to_owned()),
            self.enchantment.map(|plus| format!("{plus:+}")),
            pair.then(|| "pair of".to_owned()),
            Some(if self.count == 1 { noun } else { plural(&noun) }),
            self.artifact.map(|artifact| format!("named {}", artifact.name)),
            self.charges.map(|charges| format!("({charges})")),
        ];
        let name = words.into_iter().flatten().collect::<Vec<_>>().join(" ");
        match self.count {
            1 if self.kind == Some(ItemKind::AmuletOfYendor) => write!(f, "the {name}"),
            1 => write!(f, "{} {name}", article(&name)),
            count => write!(f, "{count} {name}"),
        }
    }
}

/// Such as "very rusty".
pub(crate) fn wear_and_tear(kind: ItemKind, erosion: u8) -> Option<String> {
    let degree = ["", "very ", "thoroughly "].get(usize::from(erosion.checked_sub(1)?))?;
    let metal = kind.material().is_some_and(|material| material.is_metal());
    Some(format!("{degree}{}", if metal { "rusty" } else { "rotted" }))
}

pub(crate) fn article(name: &str) -> &'static str {
    if name.starts_with(|c| "aeiouAEIOU".contains(c)) { "an" } else { "a" }
}

pub(crate) fn plural(noun: &str) -> String {
    let (head, tail) =
        noun.split_at(noun.find(" of ").or(noun.find(" labeled ")).unwrap_or(noun.len()));
    match head.strip_suffix("fe") {
        Some(stem) => format!("{stem}ves{tail}"),
        None => format!("{head}s{tail}"),
    }
}

/// By hand, so that the name is worked out only when it is sent.
impl Serialize for Item {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        macro_rules! entries {
            ($($field:ident),*) => {{ $(map.serialize_entry(stringify!($field), &self.$field)?;)* }};
        }
        entries!(id);
        if self.slot.is_some() {
            entries!(slot);
        }
        if self.pos().is_some() {
            entries!(x, y);
        }
        map.serialize_entry("name", &format_args!("{self}"))?;
        entries!(class, count, appearance, kind, beatitude, enchantment, charges);
        entries!(diluted, partly_eaten, species, price, worn, wielded);
        if self.poisoned {
            entries!(poisoned);
        }
        if self.lit {
            entries!(lit);
        }
        if self.erosion > 0 {
            entries!(erosion);
        }
        if self.tin.is_some() {
            entries!(tin);
        }
        if self.unpaid {
            entries!(unpaid);
        }
        if self.quivered {
            entries!(quivered);
        }
        if self.artifact.is_some() {
            entries!(artifact);
        }
        if self.race.is_some() {
            entries!(race);
        }
        map.end()
    }
}
