//! The data files, and how each field of their rows is written. The structs in `src/` say what the
//! fields mean.

use Shape::{Attack, Attributes, Default, Dice, List, Name, Optional, Pair, Plain, Set, Symbol};

/// How a value is written. A default, an option, a list or a set may be left out.
pub(crate) enum Shape {
    /// A number, a string or an array of fixed length.
    Plain,
    /// A number or a boolean, with the value that it has when it is left out.
    Default(&'static str),
    /// A string of one character.
    Symbol,
    /// The id of a value of this enum.
    Name(&'static str),
    /// A list of ids of this enum.
    Set(&'static str),
    /// "2d6", or a fixed amount such as "14".
    Dice,
    /// A method, dice and an effect: "bite 1d4 poison".
    Attack,
    /// Six numbers, from strength to charisma.
    Attributes,
    /// `false` stands for none.
    Optional(&'static Shape),
    List(&'static Shape),
    Pair(&'static Shape, &'static Shape),
    Record(&'static Record),
}

/// A struct of the crate.
pub(crate) struct Record {
    pub(crate) name: &'static str,
    pub(crate) fields: &'static [(&'static str, Shape)],
}

/// A data file, and the enum that it becomes.
pub(crate) struct Table {
    pub(crate) file: &'static str,
    pub(crate) kind: &'static str,
    /// What one value is called in a message.
    pub(crate) noun: &'static str,
    pub(crate) attributes: &'static str,
    pub(crate) row: Record,
}

const FLAG: Shape = Default("false");
const ITEM: Shape = Name("ItemKind");
const MONSTER: Shape = Name("MonsterKind");
const TRAITS_BY_LEVEL: Shape = List(&Pair(&Plain, &Name("Trait")));

pub(crate) const TABLES: &[Table] = &[
    Table {
        file: "monsters",
        kind: "MonsterKind",
        noun: "monster",
        attributes: "/// A species of monster. It dereferences to its row.\n#[non_exhaustive]",
        row: SPECIES,
    },
    Table {
        file: "items",
        kind: "ItemKind",
        noun: "item",
        attributes: "/// A kind of item. It dereferences to its row.\n#[non_exhaustive]",
        row: ITEM_SPEC,
    },
    Table {
        file: "appearances",
        kind: "Appearance",
        noun: "appearance",
        attributes: "/// What an unidentified item looks like.\n#[non_exhaustive]",
        row: APPEARANCE_SPEC,
    },
    Table {
        file: "roles",
        kind: "Role",
        noun: "role",
        attributes: "/// The hero's profession. It dereferences to its row.\n#[non_exhaustive]",
        row: ROLE_SPEC,
    },
    Table {
        file: "races",
        kind: "Race",
        noun: "race",
        attributes: "/// The people that a hero or a monster belongs to.\n",
        row: RACE_SPEC,
    },
];

const SPECIES: Record = Record {
    name: "Species",
    fields: &[
        ("name", Plain),
        ("variant", Optional(&Plain)),
        ("shown_as", Optional(&Plain)),
        ("symbol", Symbol),
        ("color", Name("Color")),
        ("level", Plain),
        ("speed", Plain),
        ("ac", Plain),
        ("magic_resistance", Plain),
        ("alignment", Plain),
        ("difficulty", Plain),
        ("frequency", Plain),
        ("weight", Plain),
        ("nutrition", Plain),
        ("size", Name("Size")),
        ("attacks", List(&Attack)),
        ("flags", Set("Flag")),
        ("features", Set("Feature")),
        ("resists", Set("Trait")),
        ("conveys", Set("Trait")),
        ("race", Optional(&Name("Race"))),
        ("was", Optional(&MONSTER)),
        ("grows_into", Optional(&MONSTER)),
        ("hit_points", Optional(&Dice)),
        ("haunts", Optional(&Name("Appearance"))),
        ("when_eaten", Optional(&Name("effects::MealEffect"))),
        ("gear", Optional(&Name("effects::Outfit"))),
    ],
};

const ITEM_SPEC: Record = Record {
    name: "ItemSpec",
    fields: &[
        ("name", Plain),
        ("variant", Optional(&Plain)),
        ("class", Name("ItemClass")),
        ("odds", Plain),
        ("weight", Plain),
        ("price", Plain),
        ("color", Optional(&Name("Color"))),
        ("made_of", Optional(&Name("Material"))),
        ("stacks", FLAG),
        ("looks", Optional(&Name("AppearanceSet"))),
        ("fixed_look", Optional(&Name("Appearance"))),
        ("enchantable", FLAG),
        ("magical", FLAG),
        ("usually_cursed", FLAG),
        ("poisonable", FLAG),
        ("grants", Optional(&Name("Trait"))),
        ("potion", Optional(&Name("Potion"))),
        ("charges", Optional(&Plain)),
        ("aim", Optional(&Name("Aiming"))),
        ("magic", Optional(&Name("Magic"))),
        ("spell", Optional(&Name("Spell"))),
        ("worn_at", Optional(&Name("BodySlot"))),
        ("weapon", Optional(&Shape::Record(&WEAPON))),
        ("armor", Optional(&Shape::Record(&ARMOR))),
        ("food", Optional(&Shape::Record(&FOOD))),
        ("book", Optional(&Shape::Record(&BOOK))),
        ("impact", List(&Dice)),
        ("qualities", Set("Quality")),
        ("cancels_to", Optional(&ITEM)),
        ("purifies", List(&Pair(&ITEM, &ITEM))),
        ("scroll", Optional(&Name("effects::Scroll"))),
        ("tool", Optional(&Name("effects::ToolUse"))),
        ("enchantment_adds_to", Optional(&Name("effects::Bonus"))),
        ("when_eaten", Optional(&Name("effects::MealEffect"))),
    ],
};

const WEAPON: Record = Record {
    name: "Weapon",
    fields: &[
        ("small", List(&Dice)),
        ("large", List(&Dice)),
        ("to_hit", Plain),
        ("skill", Name("Skill")),
        ("handling", Name("Handling")),
        ("material", Name("Material")),
    ],
};

const ARMOR: Record = Record {
    name: "Armor",
    fields: &[
        ("slot", Name("BodySlot")),
        ("ac", Plain),
        ("magic_cancellation", Plain),
        ("material", Name("Material")),
        ("delay", Plain),
    ],
};

const FOOD: Record = Record { name: "Food", fields: &[("nutrition", Plain), ("turns", Plain)] };

const BOOK: Record = Record {
    name: "Book",
    fields: &[("level", Plain), ("school", Name("Skill")), ("study_time", Plain)],
};

const APPEARANCE_SPEC: Record = Record {
    name: "AppearanceSpec",
    fields: &[
        ("name", Plain),
        ("looks", Name("AppearanceSet")),
        ("color", Optional(&Name("Color"))),
        ("material", Optional(&Name("Material"))),
        ("armor_slot", Optional(&Name("BodySlot"))),
    ],
};

const ROLE_SPEC: Record = Record {
    name: "RoleSpec",
    fields: &[
        ("name", Plain),
        ("races", Set("Race")),
        ("alignments", Set("Alignment")),
        ("minimums", Attributes),
        ("weights", Plain),
        ("hp", Shape::Record(&GROWTH)),
        ("energy", Shape::Record(&GROWTH)),
        ("energy_quarters", Plain),
        ("cutoff_level", Plain),
        ("alignment_record", Plain),
        ("casting", Shape::Record(&CASTING)),
        ("traits", TRAITS_BY_LEVEL),
        ("knows", List(&ITEM)),
        ("kit", List(&Shape::Record(&KIT_ENTRY))),
        ("pets", List(&MONSTER)),
        ("skills", List(&Name("Skill"))),
        ("basic_at_most", Set("Skill")),
        ("skilled_at_most", Set("Skill")),
        ("expert_at_most", Set("Skill")),
        ("shoots_fast", Set("Skill")),
        ("peculiarities", Set("Peculiarity")),
    ],
};

const GROWTH: Record =
    Record { name: "Growth", fields: &[("start", List(&Dice)), ("early", Dice), ("late", Dice)] };

const CASTING: Record = Record {
    name: "Casting",
    fields: &[
        ("attribute", Name("Attribute")),
        ("base", Plain),
        ("metal_suit", Plain),
        ("shield", Plain),
        ("healing", Plain),
    ],
};

const KIT_ENTRY: Record = Record {
    name: "KitEntry",
    fields: &[
        ("kind", Optional(&ITEM)),
        ("class", Optional(&Name("ItemClass"))),
        ("schools", List(&Name("Skill"))),
        ("enchantment", Default("0")),
        ("blessed", FLAG),
        ("least", Default("1")),
        ("most", Default("1")),
        ("one_in", Default("1")),
        ("fallback", FLAG),
        ("with_previous", FLAG),
    ],
};

const RACE_SPEC: Record = Record {
    name: "RaceSpec",
    fields: &[
        ("alignment", Name("Alignment")),
        ("hp", Shape::Record(&GROWTH)),
        ("energy", Shape::Record(&GROWTH)),
        ("limits", Attributes),
        ("traits", TRAITS_BY_LEVEL),
        ("liked_by", Set("Race")),
        ("hated_by", Set("Race")),
        ("knows", List(&ITEM)),
        ("substitutes", List(&Pair(&ITEM, &ITEM))),
        ("symbol", Symbol),
        ("foe", Optional(&Name("Race"))),
        ("eats_own_race", FLAG),
        ("protected_by_law", FLAG),
    ],
};

pub(crate) const CONTENT: Record = Record {
    name: "Content",
    fields: &[
        ("monsters", List(&MONSTER)),
        ("items", List(&ITEM)),
        ("appearances", List(&Name("Appearance"))),
        ("roles", List(&Name("Role"))),
        ("races", List(&Name("Race"))),
        ("traps", List(&Name("TrapKind"))),
        ("shops", List(&Name("ShopKind"))),
        ("spells", List(&Name("Spell"))),
        ("magic", List(&Name("Magic"))),
        ("item_classes", List(&Name("ItemClass"))),
        ("skills", List(&Name("Skill"))),
        ("traits", List(&Name("Trait"))),
        ("terrain", List(&Name("Terrain"))),
        ("has_nethack_values", FLAG),
    ],
};
