//! The item table (TAB-01, TAB-10 to TAB-17).

use crate::BodySlot::*;
use crate::Handling::*;
use crate::Material::*;
use crate::dice::d;
use crate::{Armor, Food, ItemClass, ItemSpec, Looks, Magic, Potion, Skill, Spell, Trait, Weapon};

#[rustfmt::skip]
const FOOD: ItemSpec = ItemSpec {
    name: "", class: ItemClass::Food, odds: 0, weight: 0, price: 0, stacks: true, looks: None,
    enchantable: false, usually_cursed: false, grants: None, potion: None, weapon: None,
    armor: None, food: None, magical: false, poisonable: false, charges: None, magic: None,
    spell: None, worn_at: None,
};
const PLAIN_POTION: ItemSpec =
    ItemSpec { class: ItemClass::Potion, weight: 20, looks: Some(Looks::Potion), ..FOOD };
const POTION: ItemSpec = ItemSpec { magical: true, ..PLAIN_POTION };
const SCROLL: ItemSpec =
    ItemSpec { class: ItemClass::Scroll, weight: 5, looks: Some(Looks::Scroll), ..FOOD };
const TOOL: ItemSpec = ItemSpec { class: ItemClass::Tool, stacks: false, ..FOOD };
#[rustfmt::skip]
const WAND: ItemSpec = ItemSpec {
    class: ItemClass::Wand, weight: 7, looks: Some(Looks::Wand), charges: Some([4, 8]), ..TOOL
};
const BOOK: ItemSpec =
    ItemSpec { class: ItemClass::Spellbook, weight: 50, looks: Some(Looks::Spellbook), ..TOOL };
const WEAPON: ItemSpec =
    ItemSpec { class: ItemClass::Weapon, stacks: false, enchantable: true, ..FOOD };
const ARMOR: ItemSpec = ItemSpec { class: ItemClass::Armor, ..WEAPON };
const GEM: ItemSpec = ItemSpec { class: ItemClass::Gem, ..FOOD };
#[rustfmt::skip]
const RING: ItemSpec = ItemSpec {
    class: ItemClass::Ring, odds: 1, weight: 3, stacks: false, looks: Some(Looks::Ring), ..FOOD
};

named! {
    #[non_exhaustive]
    pub enum ItemKind as "item": ItemSpec {
        PotionOfGainAbility "potion_of_gain_ability" => ItemSpec {
            name: "potion of gain ability", odds: 42, price: 300,
            potion: Some(Potion::GainAbility), ..POTION
        },
        PotionOfRestoreAbility "potion_of_restore_ability" => ItemSpec {
            name: "potion of restore ability", odds: 40, price: 100,
            potion: Some(Potion::RestoreAbility), ..POTION
        },
        PotionOfConfusion "potion_of_confusion" => ItemSpec {
            name: "potion of confusion", odds: 42, price: 100,
            potion: Some(Potion::Confusion), ..POTION
        },
        PotionOfBlindness "potion_of_blindness" => ItemSpec {
            name: "potion of blindness", odds: 40, price: 150,
            potion: Some(Potion::Blindness), ..POTION
        },
        PotionOfParalysis "potion_of_paralysis" => ItemSpec {
            name: "potion of paralysis", odds: 42, price: 300,
            potion: Some(Potion::Paralysis), ..POTION
        },
        PotionOfSpeed "potion_of_speed" => ItemSpec {
            name: "potion of speed", odds: 42, price: 200,
            potion: Some(Potion::Speed), ..POTION
        },
        PotionOfLevitation "potion_of_levitation" => ItemSpec {
            name: "potion of levitation", odds: 42, price: 200,
            potion: Some(Potion::Levitation), ..POTION
        },
        PotionOfHallucination "potion_of_hallucination" => ItemSpec {
            name: "potion of hallucination", odds: 40, price: 100,
            potion: Some(Potion::Hallucination), ..POTION
        },
        PotionOfInvisibility "potion_of_invisibility" => ItemSpec {
            name: "potion of invisibility", odds: 40, price: 150,
            potion: Some(Potion::Invisibility), ..POTION
        },
        PotionOfSeeInvisible "potion_of_see_invisible" => ItemSpec {
            name: "potion of see invisible", odds: 42, price: 50,
            potion: Some(Potion::SeeInvisible), ..POTION
        },
        PotionOfHealing "potion_of_healing" => ItemSpec {
            name: "potion of healing", odds: 57, price: 100,
            potion: Some(Potion::Healing), ..POTION
        },
        PotionOfExtraHealing "potion_of_extra_healing" => ItemSpec {
            name: "potion of extra healing", odds: 47, price: 100,
            potion: Some(Potion::ExtraHealing), ..POTION
        },
        PotionOfGainLevel "potion_of_gain_level" => ItemSpec {
            name: "potion of gain level", odds: 20, price: 300,
            potion: Some(Potion::GainLevel), ..POTION
        },
        PotionOfEnlightenment "potion_of_enlightenment" => ItemSpec {
            name: "potion of enlightenment", odds: 20, price: 200,
            potion: Some(Potion::Enlightenment), ..POTION
        },
        PotionOfMonsterDetection "potion_of_monster_detection" => ItemSpec {
            name: "potion of monster detection", odds: 40, price: 150,
            potion: Some(Potion::MonsterDetection), ..POTION
        },
        PotionOfObjectDetection "potion_of_object_detection" => ItemSpec {
            name: "potion of object detection", odds: 42, price: 150,
            potion: Some(Potion::ObjectDetection), ..POTION
        },
        PotionOfGainEnergy "potion_of_gain_energy" => ItemSpec {
            name: "potion of gain energy", odds: 42, price: 150,
            potion: Some(Potion::GainEnergy), ..POTION
        },
        PotionOfSleeping "potion_of_sleeping" => ItemSpec {
            name: "potion of sleeping", odds: 42, price: 100,
            potion: Some(Potion::Sleeping), ..POTION
        },
        PotionOfFullHealing "potion_of_full_healing" => ItemSpec {
            name: "potion of full healing", odds: 10, price: 200,
            potion: Some(Potion::FullHealing), ..POTION
        },
        PotionOfPolymorph "potion_of_polymorph" => ItemSpec {
            name: "potion of polymorph", odds: 10, price: 200,
            potion: Some(Potion::Polymorph), ..POTION
        },
        PotionOfBooze "potion_of_booze" => ItemSpec {
            name: "potion of booze", odds: 42, price: 50,
            potion: Some(Potion::Booze), ..PLAIN_POTION
        },
        PotionOfSickness "potion_of_sickness" => ItemSpec {
            name: "potion of sickness", odds: 42, price: 50,
            potion: Some(Potion::Sickness), ..PLAIN_POTION
        },
        PotionOfFruitJuice "potion_of_fruit_juice" => ItemSpec {
            name: "potion of fruit juice", odds: 42, price: 50,
            potion: Some(Potion::FruitJuice), ..PLAIN_POTION
        },
        PotionOfAcid "potion_of_acid" => ItemSpec {
            name: "potion of acid", odds: 10, price: 250,
            potion: Some(Potion::Acid), ..PLAIN_POTION
        },
        PotionOfOil "potion_of_oil" => ItemSpec {
            name: "potion of oil", odds: 30, price: 250,
            potion: Some(Potion::Oil), ..PLAIN_POTION
        },
        PotionOfWater "potion_of_water" => ItemSpec {
            name: "potion of water", odds: 92, price: 100,
            potion: Some(Potion::Water), looks: Some(Looks::Water), ..PLAIN_POTION
        },
        Dagger "dagger" => ItemSpec {
            name: "dagger", odds: 30, weight: 10, price: 4, stacks: true,
            weapon: Some(Weapon {
                small: &[d(1, 4)], large: &[d(1, 3)], to_hit: 2,
                skill: Skill::Dagger, handling: Throwable, material: Iron,
            }), ..WEAPON
        },
        OrcishDagger "orcish_dagger" => ItemSpec {
            name: "orcish dagger", odds: 12, weight: 10, price: 4, stacks: true,
            weapon: Some(Weapon {
                small: &[d(1, 3)], large: &[d(1, 3)], to_hit: 2,
                skill: Skill::Dagger, handling: Throwable, material: Iron,
            }), ..WEAPON
        },
        ElvenDagger "elven_dagger" => ItemSpec {
            name: "elven dagger", odds: 10, weight: 10, price: 4, stacks: true,
            weapon: Some(Weapon {
                small: &[d(1, 5)], large: &[d(1, 3)], to_hit: 2,
                skill: Skill::Dagger, handling: Throwable, material: Wood,
            }), ..WEAPON
        },
        Knife "knife" => ItemSpec {
            name: "knife", odds: 20, weight: 5, price: 4, stacks: true,
            weapon: Some(Weapon {
                small: &[d(1, 3)], large: &[d(1, 2)], to_hit: 0,
                skill: Skill::Knife, handling: OneHanded, material: Iron,
            }), ..WEAPON
        },
        Scalpel "scalpel" => ItemSpec {
            name: "scalpel", odds: 0, weight: 5, price: 6, stacks: true,
            weapon: Some(Weapon {
                small: &[d(1, 3)], large: &[d(1, 3)], to_hit: 2,
                skill: Skill::Knife, handling: OneHanded, material: Metal,
            }), ..WEAPON
        },
        Axe "axe" => ItemSpec {
            name: "axe", odds: 40, weight: 60, price: 8,
            weapon: Some(Weapon {
                small: &[d(1, 6)], large: &[d(1, 4)], to_hit: 0,
                skill: Skill::Axe, handling: OneHanded, material: Iron,
            }), ..WEAPON
        },
        BattleAxe "battle_axe" => ItemSpec {
            name: "battle-axe", odds: 10, weight: 120, price: 40,
            weapon: Some(Weapon {
                small: &[d(1, 8), d(1, 4)], large: &[d(1, 6), d(2, 4)], to_hit: 0,
                skill: Skill::Axe, handling: TwoHanded, material: Iron,
            }), ..WEAPON
        },
        ShortSword "short_sword" => ItemSpec {
            name: "short sword", odds: 8, weight: 30, price: 10,
            weapon: Some(Weapon {
                small: &[d(1, 6)], large: &[d(1, 8)], to_hit: 0,
                skill: Skill::ShortSword, handling: OneHanded, material: Iron,
            }), ..WEAPON
        },
        DwarvishShortSword "dwarvish_short_sword" => ItemSpec {
            name: "dwarvish short sword", odds: 2, weight: 30, price: 10,
            weapon: Some(Weapon {
                small: &[d(1, 7)], large: &[d(1, 8)], to_hit: 0,
                skill: Skill::ShortSword, handling: OneHanded, material: Iron,
            }), ..WEAPON
        },
        Scimitar "scimitar" => ItemSpec {
            name: "scimitar", odds: 15, weight: 40, price: 15,
            weapon: Some(Weapon {
                small: &[d(1, 8)], large: &[d(1, 8)], to_hit: 0,
                skill: Skill::Scimitar, handling: OneHanded, material: Iron,
            }), ..WEAPON
        },
        Broadsword "broadsword" => ItemSpec {
            name: "broadsword", odds: 8, weight: 70, price: 10,
            weapon: Some(Weapon {
                small: &[d(2, 4)], large: &[d(1, 6), d(1, 1)], to_hit: 0,
                skill: Skill::Broadsword, handling: OneHanded, material: Iron,
            }), ..WEAPON
        },
        LongSword "long_sword" => ItemSpec {
            name: "long sword", odds: 50, weight: 40, price: 15,
            weapon: Some(Weapon {
                small: &[d(1, 8)], large: &[d(1, 12)], to_hit: 0,
                skill: Skill::LongSword, handling: OneHanded, material: Iron,
            }), ..WEAPON
        },
        TwoHandedSword "two_handed_sword" => ItemSpec {
            name: "two-handed sword", odds: 22, weight: 150, price: 50,
            weapon: Some(Weapon {
                small: &[d(1, 12)], large: &[d(3, 6)], to_hit: 0,
                skill: Skill::TwoHandedSword, handling: TwoHanded, material: Iron,
            }), ..WEAPON
        },
        Spear "spear" => ItemSpec {
            name: "spear", odds: 50, weight: 30, price: 3, stacks: true,
            weapon: Some(Weapon {
                small: &[d(1, 6)], large: &[d(1, 8)], to_hit: 0,
                skill: Skill::Spear, handling: Throwable, material: Iron,
            }), ..WEAPON
        },
        Club "club" => ItemSpec {
            name: "club", odds: 12, weight: 30, price: 3,
            weapon: Some(Weapon {
                small: &[d(1, 6)], large: &[d(1, 3)], to_hit: 0,
                skill: Skill::Club, handling: OneHanded, material: Wood,
            }), ..WEAPON
        },
        Aklys "aklys" => ItemSpec {
            name: "aklys", odds: 8, weight: 15, price: 4,
            weapon: Some(Weapon {
                small: &[d(1, 6)], large: &[d(1, 3)], to_hit: 0,
                skill: Skill::Club, handling: OneHanded, material: Iron,
            }), ..WEAPON
        },
        Mace "mace" => ItemSpec {
            name: "mace", odds: 40, weight: 30, price: 5,
            weapon: Some(Weapon {
                small: &[d(1, 6), d(1, 1)], large: &[d(1, 6)], to_hit: 0,
                skill: Skill::Mace, handling: OneHanded, material: Iron,
            }), ..WEAPON
        },
        Flail "flail" => ItemSpec {
            name: "flail", odds: 40, weight: 15, price: 4,
            weapon: Some(Weapon {
                small: &[d(1, 6), d(1, 1)], large: &[d(2, 4)], to_hit: 0,
                skill: Skill::Flail, handling: OneHanded, material: Iron,
            }), ..WEAPON
        },
        Quarterstaff "quarterstaff" => ItemSpec {
            name: "quarterstaff", odds: 11, weight: 40, price: 5,
            weapon: Some(Weapon {
                small: &[d(1, 6)], large: &[d(1, 6)], to_hit: 0,
                skill: Skill::Quarterstaff, handling: TwoHanded, material: Wood,
            }), ..WEAPON
        },
        Dart "dart" => ItemSpec {
            name: "dart", odds: 60, weight: 1, price: 2, stacks: true,
            weapon: Some(Weapon {
                small: &[d(1, 3)], large: &[d(1, 2)], to_hit: 0,
                skill: Skill::Dart, handling: Missile, material: Iron,
            }), poisonable: true, ..WEAPON
        },
        Bow "bow" => ItemSpec {
            name: "bow", odds: 24, weight: 30, price: 60,
            weapon: Some(Weapon {
                small: &[d(1, 2)], large: &[d(1, 2)], to_hit: 0,
                skill: Skill::Bow, handling: Launcher, material: Wood,
            }), ..WEAPON
        },
        Arrow "arrow" => ItemSpec {
            name: "arrow", odds: 55, weight: 1, price: 2, stacks: true,
            weapon: Some(Weapon {
                small: &[d(1, 6)], large: &[d(1, 6)], to_hit: 0,
                skill: Skill::Bow, handling: Ammunition, material: Iron,
            }), poisonable: true, ..WEAPON
        },
        Crossbow "crossbow" => ItemSpec {
            name: "crossbow", odds: 45, weight: 50, price: 40,
            weapon: Some(Weapon {
                small: &[d(1, 2)], large: &[d(1, 2)], to_hit: 0,
                skill: Skill::Crossbow, handling: Launcher, material: Wood,
            }), ..WEAPON
        },
        CrossbowBolt "crossbow_bolt" => ItemSpec {
            name: "crossbow bolt", odds: 55, weight: 1, price: 2, stacks: true,
            weapon: Some(Weapon {
                small: &[d(1, 4), d(1, 1)], large: &[d(1, 6), d(1, 1)], to_hit: 0,
                skill: Skill::Crossbow, handling: Ammunition, material: Iron,
            }), poisonable: true, ..WEAPON
        },
        Sling "sling" => ItemSpec {
            name: "sling", odds: 40, weight: 3, price: 20,
            weapon: Some(Weapon {
                small: &[d(1, 2)], large: &[d(1, 2)], to_hit: 0,
                skill: Skill::Sling, handling: Launcher, material: Leather,
            }), ..WEAPON
        },
        Flint "flint" => ItemSpec {
            name: "flint", odds: 10, weight: 10, price: 1,
            weapon: Some(Weapon {
                small: &[d(1, 6)], large: &[d(1, 6)], to_hit: 0,
                skill: Skill::Sling, handling: Ammunition, material: Mineral,
            }), ..GEM
        },
        Rock "rock" => ItemSpec {
            name: "rock", odds: 100, weight: 10, price: 0,
            weapon: Some(Weapon {
                small: &[d(1, 3)], large: &[d(1, 3)], to_hit: 0,
                skill: Skill::Sling, handling: Ammunition, material: Mineral,
            }), ..GEM
        },
        Luckstone "luckstone" => ItemSpec {
            name: "luckstone", odds: 10, weight: 10, price: 60, ..GEM
        },
        Amethyst "amethyst" => ItemSpec {
            name: "amethyst", odds: 10, weight: 1, price: 600, ..GEM
        },
        HawaiianShirt "hawaiian_shirt" => ItemSpec {
            name: "Hawaiian shirt", odds: 8, weight: 5, price: 3,
            armor: Some(Armor {
                slot: Shirt, ac: 0, magic_cancellation: 0, material: Cloth, delay: 0,
            }), ..ARMOR
        },
        LeatherJacket "leather_jacket" => ItemSpec {
            name: "leather jacket", odds: 12, weight: 30, price: 10,
            armor: Some(Armor {
                slot: Suit, ac: 1, magic_cancellation: 0, material: Leather, delay: 0,
            }), ..ARMOR
        },
        LeatherArmor "leather_armor" => ItemSpec {
            name: "leather armor", odds: 82, weight: 150, price: 5,
            armor: Some(Armor {
                slot: Suit, ac: 2, magic_cancellation: 1, material: Leather, delay: 3,
            }), ..ARMOR
        },
        StuddedLeatherArmor "studded_leather_armor" => ItemSpec {
            name: "studded leather armor", odds: 72, weight: 200, price: 15,
            armor: Some(Armor {
                slot: Suit, ac: 3, magic_cancellation: 1, material: Leather, delay: 3,
            }), ..ARMOR
        },
        RingMail "ring_mail" => ItemSpec {
            name: "ring mail", odds: 72, weight: 250, price: 100,
            armor: Some(Armor {
                slot: Suit, ac: 3, magic_cancellation: 1, material: Iron, delay: 5,
            }), ..ARMOR
        },
        ScaleMail "scale_mail" => ItemSpec {
            name: "scale mail", odds: 72, weight: 250, price: 45,
            armor: Some(Armor {
                slot: Suit, ac: 4, magic_cancellation: 1, material: Iron, delay: 5,
            }), ..ARMOR
        },
        ChainMail "chain_mail" => ItemSpec {
            name: "chain mail", odds: 72, weight: 300, price: 75,
            armor: Some(Armor {
                slot: Suit, ac: 5, magic_cancellation: 1, material: Iron, delay: 5,
            }), ..ARMOR
        },
        SplintMail "splint_mail" => ItemSpec {
            name: "splint mail", odds: 62, weight: 400, price: 80,
            armor: Some(Armor {
                slot: Suit, ac: 6, magic_cancellation: 1, material: Iron, delay: 5,
            }), ..ARMOR
        },
        DwarvishMithrilCoat "dwarvish_mithril_coat" => ItemSpec {
            name: "dwarvish mithril-coat", odds: 10, weight: 150, price: 240,
            armor: Some(Armor {
                slot: Suit, ac: 6, magic_cancellation: 2, material: Mithril, delay: 1,
            }), ..ARMOR
        },
        PlateMail "plate_mail" => ItemSpec {
            name: "plate mail", odds: 44, weight: 450, price: 600,
            armor: Some(Armor {
                slot: Suit, ac: 7, magic_cancellation: 2, material: Iron, delay: 5,
            }), ..ARMOR
        },
        DwarvishCloak "dwarvish_cloak" => ItemSpec {
            name: "dwarvish cloak", odds: 8, weight: 10, price: 50,
            armor: Some(Armor {
                slot: Cloak, ac: 0, magic_cancellation: 1, material: Cloth, delay: 0,
            }), ..ARMOR
        },
        CloakOfMagicResistance "cloak_of_magic_resistance" => ItemSpec {
            name: "cloak of magic resistance", odds: 2, weight: 10, price: 60,
            looks: Some(Looks::Cloak), grants: Some(Trait::MagicResistance),
            armor: Some(Armor {
                slot: Cloak, ac: 1, magic_cancellation: 1, material: Cloth, delay: 0,
            }), ..ARMOR
        },
        CloakOfProtection "cloak_of_protection" => ItemSpec {
            name: "cloak of protection", odds: 9, weight: 10, price: 50,
            looks: Some(Looks::Cloak),
            armor: Some(Armor {
                slot: Cloak, ac: 3, magic_cancellation: 3, material: Cloth, delay: 0,
            }), ..ARMOR
        },
        Fedora "fedora" => ItemSpec {
            name: "fedora", odds: 0, weight: 3, price: 1,
            armor: Some(Armor {
                slot: Helm, ac: 0, magic_cancellation: 0, material: Cloth, delay: 0,
            }), ..ARMOR
        },
        ElvenLeatherHelm "elven_leather_helm" => ItemSpec {
            name: "elven leather helm", odds: 6, weight: 3, price: 8,
            armor: Some(Armor {
                slot: Helm, ac: 1, magic_cancellation: 0, material: Leather, delay: 1,
            }), ..ARMOR
        },
        OrcishHelm "orcish_helm" => ItemSpec {
            name: "orcish helm", odds: 6, weight: 30, price: 10,
            armor: Some(Armor {
                slot: Helm, ac: 1, magic_cancellation: 0, material: Iron, delay: 1,
            }), ..ARMOR
        },
        Helmet "helmet" => ItemSpec {
            name: "helmet", odds: 10, weight: 30, price: 10,
            armor: Some(Armor {
                slot: Helm, ac: 1, magic_cancellation: 0, material: Iron, delay: 1,
            }), ..ARMOR
        },
        DwarvishIronHelm "dwarvish_iron_helm" => ItemSpec {
            name: "dwarvish iron helm", odds: 6, weight: 40, price: 20,
            armor: Some(Armor {
                slot: Helm, ac: 2, magic_cancellation: 0, material: Iron, delay: 1,
            }), ..ARMOR
        },
        SmallShield "small_shield" => ItemSpec {
            name: "small shield", odds: 6, weight: 30, price: 3,
            armor: Some(Armor {
                slot: Shield, ac: 1, magic_cancellation: 0, material: Wood, delay: 0,
            }), ..ARMOR
        },
        LargeShield "large_shield" => ItemSpec {
            name: "large shield", odds: 7, weight: 100, price: 10,
            armor: Some(Armor {
                slot: Shield, ac: 2, magic_cancellation: 0, material: Iron, delay: 0,
            }), ..ARMOR
        },
        LeatherGloves "leather_gloves" => ItemSpec {
            name: "leather gloves", odds: 16, weight: 10, price: 8,
            armor: Some(Armor {
                slot: Gloves, ac: 1, magic_cancellation: 0, material: Leather, delay: 1,
            }), ..ARMOR
        },
        LowBoots "low_boots" => ItemSpec {
            name: "low boots", odds: 25, weight: 10, price: 8,
            armor: Some(Armor {
                slot: Boots, ac: 1, magic_cancellation: 0, material: Leather, delay: 2,
            }), ..ARMOR
        },
        HighBoots "high_boots" => ItemSpec {
            name: "high boots", odds: 15, weight: 20, price: 12,
            armor: Some(Armor {
                slot: Boots, ac: 2, magic_cancellation: 0, material: Leather, delay: 2,
            }), ..ARMOR
        },
        IronShoes "iron_shoes" => ItemSpec {
            name: "iron shoes", odds: 7, weight: 50, price: 16,
            armor: Some(Armor {
                slot: Boots, ac: 2, magic_cancellation: 0, material: Iron, delay: 2,
            }), ..ARMOR
        },
        SpeedBoots "speed_boots" => ItemSpec {
            name: "speed boots", odds: 12, weight: 20, price: 50,
            looks: Some(Looks::Boots), grants: Some(Trait::VeryFast),
            armor: Some(Armor {
                slot: Boots, ac: 1, magic_cancellation: 0, material: Leather, delay: 2,
            }), ..ARMOR
        },
        LevitationBoots "levitation_boots" => ItemSpec {
            name: "levitation boots", odds: 12, weight: 15, price: 30,
            looks: Some(Looks::Boots), grants: Some(Trait::Levitation), usually_cursed: true,
            armor: Some(Armor {
                slot: Boots, ac: 1, magic_cancellation: 0, material: Leather, delay: 2,
            }), ..ARMOR
        },
        RingOfProtection "ring_of_protection" => ItemSpec {
            name: "ring of protection", price: 100,
            enchantable: true, ..RING
        },
        RingOfStealth "ring_of_stealth" => ItemSpec {
            name: "ring of stealth", price: 100,
            grants: Some(Trait::Stealth), ..RING
        },
        RingOfHunger "ring_of_hunger" => ItemSpec {
            name: "ring of hunger", price: 100,
            grants: Some(Trait::Hunger), usually_cursed: true, ..RING
        },
        RingOfSustainAbility "ring_of_sustain_ability" => ItemSpec {
            name: "ring of sustain ability", price: 100,
            grants: Some(Trait::SustainAbility), ..RING
        },
        RingOfPoisonResistance "ring_of_poison_resistance" => ItemSpec {
            name: "ring of poison resistance", price: 150,
            grants: Some(Trait::PoisonResistance), ..RING
        },
        RingOfIncreaseAccuracy "ring_of_increase_accuracy" => ItemSpec {
            name: "ring of increase accuracy", price: 150,
            enchantable: true, ..RING
        },
        RingOfIncreaseDamage "ring_of_increase_damage" => ItemSpec {
            name: "ring of increase damage", price: 150,
            enchantable: true, ..RING
        },
        RingOfAggravateMonster "ring_of_aggravate_monster" => ItemSpec {
            name: "ring of aggravate monster", price: 150,
            grants: Some(Trait::AggravateMonster), usually_cursed: true, ..RING
        },
        RingOfSeeInvisible "ring_of_see_invisible" => ItemSpec {
            name: "ring of see invisible", price: 150,
            grants: Some(Trait::SeeInvisible), ..RING
        },
        RingOfFreeAction "ring_of_free_action" => ItemSpec {
            name: "ring of free action", price: 200,
            grants: Some(Trait::FreeAction), ..RING
        },
        RingOfLevitation "ring_of_levitation" => ItemSpec {
            name: "ring of levitation", price: 200,
            grants: Some(Trait::Levitation), ..RING
        },
        RingOfRegeneration "ring_of_regeneration" => ItemSpec {
            name: "ring of regeneration", price: 200,
            grants: Some(Trait::Regeneration), ..RING
        },
        RingOfSlowDigestion "ring_of_slow_digestion" => ItemSpec {
            name: "ring of slow digestion", price: 200,
            grants: Some(Trait::SlowDigestion), ..RING
        },
        RingOfTeleportation "ring_of_teleportation" => ItemSpec {
            name: "ring of teleportation", price: 200,
            grants: Some(Trait::Teleportation), usually_cursed: true, ..RING
        },
        RingOfFireResistance "ring_of_fire_resistance" => ItemSpec {
            name: "ring of fire resistance", price: 200,
            grants: Some(Trait::FireResistance), ..RING
        },
        RingOfConflict "ring_of_conflict" => ItemSpec {
            name: "ring of conflict", price: 300,
            grants: Some(Trait::Conflict), ..RING
        },
        RingOfPolymorph "ring_of_polymorph" => ItemSpec {
            name: "ring of polymorph", price: 300,
            grants: Some(Trait::Polymorphing), usually_cursed: true, ..RING
        },
        RingOfPolymorphControl "ring_of_polymorph_control" => ItemSpec {
            name: "ring of polymorph control", price: 300,
            grants: Some(Trait::PolymorphControl), ..RING
        },
        RingOfTeleportControl "ring_of_teleport_control" => ItemSpec {
            name: "ring of teleport control", price: 300,
            grants: Some(Trait::TeleportControl), ..RING
        },
        WandOfCancellation "wand_of_cancellation" => ItemSpec {
            name: "wand of cancellation", odds: 45, price: 200,
            magic: Some(Magic::Cancellation), ..WAND
        },
        WandOfPolymorph "wand_of_polymorph" => ItemSpec {
            name: "wand of polymorph", odds: 45, price: 200,
            magic: Some(Magic::Polymorph), ..WAND
        },
        WandOfTeleportation "wand_of_teleportation" => ItemSpec {
            name: "wand of teleportation", odds: 45, price: 200,
            magic: Some(Magic::Teleportation), ..WAND
        },
        WandOfStriking "wand_of_striking" => ItemSpec {
            name: "wand of striking", odds: 75, price: 150,
            magic: Some(Magic::Striking), ..WAND
        },
        WandOfSleep "wand_of_sleep" => ItemSpec {
            name: "wand of sleep", odds: 50, price: 175,
            magic: Some(Magic::Sleep), ..WAND
        },
        WandOfMagicMissile "wand_of_magic_missile" => ItemSpec {
            name: "wand of magic missile", odds: 50, price: 150,
            magic: Some(Magic::MagicMissile), ..WAND
        },
        WandOfFire "wand_of_fire" => ItemSpec {
            name: "wand of fire", odds: 40, price: 175,
            magic: Some(Magic::Fire), ..WAND
        },
        WandOfCold "wand_of_cold" => ItemSpec {
            name: "wand of cold", odds: 40, price: 175,
            magic: Some(Magic::Cold), ..WAND
        },
        WandOfDigging "wand_of_digging" => ItemSpec {
            name: "wand of digging", odds: 55, price: 150,
            magic: Some(Magic::Digging), ..WAND
        },
        WandOfCreateMonster "wand_of_create_monster" => ItemSpec {
            name: "wand of create monster", odds: 45, price: 200,
            magic: Some(Magic::CreateMonster), charges: Some([11, 15]), ..WAND
        },
        ScrollOfIdentify "scroll_of_identify" => ItemSpec {
            name: "scroll of identify", odds: 180, price: 20, ..SCROLL
        },
        ScrollOfRemoveCurse "scroll_of_remove_curse" => ItemSpec {
            name: "scroll of remove curse", odds: 65, price: 80, ..SCROLL
        },
        ScrollOfTeleportation "scroll_of_teleportation" => ItemSpec {
            name: "scroll of teleportation", odds: 55, price: 100, ..SCROLL
        },
        ScrollOfGenocide "scroll_of_genocide" => ItemSpec {
            name: "scroll of genocide", odds: 15, price: 300, ..SCROLL
        },
        ScrollOfMagicMapping "scroll_of_magic_mapping" => ItemSpec {
            name: "scroll of magic mapping", odds: 45, price: 100, ..SCROLL
        },
        ScrollOfCreateMonster "scroll_of_create_monster" => ItemSpec {
            name: "scroll of create monster", odds: 45, price: 200, ..SCROLL
        },
        SpellbookOfForceBolt "spellbook_of_force_bolt" => ItemSpec {
            name: "spellbook of force bolt", odds: 1, price: 100,
            spell: Some(Spell::ForceBolt), ..BOOK
        },
        SpellbookOfHealing "spellbook_of_healing" => ItemSpec {
            name: "spellbook of healing", odds: 1, price: 100,
            spell: Some(Spell::Healing), ..BOOK
        },
        SpellbookOfExtraHealing "spellbook_of_extra_healing" => ItemSpec {
            name: "spellbook of extra healing", odds: 1, price: 300,
            spell: Some(Spell::ExtraHealing), ..BOOK
        },
        SpellbookOfLevitation "spellbook_of_levitation" => ItemSpec {
            name: "spellbook of levitation", odds: 1, price: 400,
            spell: Some(Spell::Levitation), ..BOOK
        },
        TinningKit "tinning_kit" => ItemSpec {
            name: "tinning kit", odds: 15, weight: 100, price: 30,
            charges: Some([30, 99]), ..TOOL
        },
        TinOpener "tin_opener" => ItemSpec {
            name: "tin opener", odds: 35, weight: 4, price: 30, ..TOOL
        },
        Saddle "saddle" => ItemSpec {
            name: "saddle", odds: 5, weight: 200, price: 150, worn_at: Some(Saddle), ..TOOL
        },
        Stethoscope "stethoscope" => ItemSpec {
            name: "stethoscope", odds: 25, weight: 4, price: 75, ..TOOL
        },
        Blindfold "blindfold" => ItemSpec {
            name: "blindfold", odds: 50, weight: 2, price: 20, worn_at: Some(Eyes), ..TOOL
        },
        UnicornHorn "unicorn_horn" => ItemSpec {
            name: "unicorn horn", weight: 20, price: 100, enchantable: true,
            weapon: Some(Weapon {
                small: &[d(1, 12)], large: &[d(1, 12)], to_hit: 0,
                skill: Skill::UnicornHorn, handling: TwoHanded, material: Bone,
            }), ..TOOL
        },
        PickAxe "pick_axe" => ItemSpec {
            name: "pick-axe", odds: 20, weight: 100, price: 50, enchantable: true,
            weapon: Some(Weapon {
                small: &[d(1, 6)], large: &[d(1, 3)], to_hit: 0,
                skill: Skill::PickAxe, handling: OneHanded, material: Iron,
            }), ..TOOL
        },
        Towel "towel" => ItemSpec {
            name: "towel", weight: 2, price: 50, worn_at: Some(Eyes), ..TOOL
        },
        Key "key" => ItemSpec {
            name: "key", weight: 3, price: 10, ..TOOL
        },
        CreditCard "credit_card" => ItemSpec {
            name: "credit card", weight: 1, price: 10, ..TOOL
        },
        Camera "camera" => ItemSpec {
            name: "camera", weight: 12, price: 200, charges: Some([30, 99]), ..TOOL
        },
        OilLamp "oil_lamp" => ItemSpec {
            name: "oil lamp", weight: 20, price: 10, ..TOOL
        },
        FoodRation "food_ration" => ItemSpec {
            name: "food ration", odds: 380, weight: 20, price: 45,
            food: Some(Food { nutrition: 800, turns: 5 }), ..FOOD
        },
        CramRation "cram_ration" => ItemSpec {
            name: "cram ration", odds: 20, weight: 15, price: 35,
            food: Some(Food { nutrition: 600, turns: 3 }), ..FOOD
        },
        LembasWafer "lembas_wafer" => ItemSpec {
            name: "lembas wafer", odds: 20, weight: 5, price: 45,
            food: Some(Food { nutrition: 800, turns: 2 }), ..FOOD
        },
        TripeRation "tripe_ration" => ItemSpec {
            name: "tripe ration", odds: 140, weight: 10, price: 15,
            food: Some(Food { nutrition: 200, turns: 2 }), ..FOOD
        },
        SlimeMold "slime_mold" => ItemSpec {
            name: "slime mold", odds: 75, weight: 5, price: 17,
            food: Some(Food { nutrition: 250, turns: 1 }), ..FOOD
        },
        FortuneCookie "fortune_cookie" => ItemSpec {
            name: "fortune cookie", odds: 55, weight: 1, price: 7,
            food: Some(Food { nutrition: 40, turns: 1 }), ..FOOD
        },
        Apple "apple" => ItemSpec {
            name: "apple", odds: 15, weight: 2, price: 7,
            food: Some(Food { nutrition: 50, turns: 1 }), ..FOOD
        },
        Carrot "carrot" => ItemSpec {
            name: "carrot", odds: 15, weight: 2, price: 7,
            food: Some(Food { nutrition: 50, turns: 1 }), ..FOOD
        },
        Tin "tin" => ItemSpec {
            name: "tin", odds: 75, weight: 10, price: 5, ..FOOD
        },
        Corpse "corpse" => ItemSpec {
            name: "corpse", price: 5, stacks: false, ..FOOD
        },
        GoldPiece "gold_piece" => ItemSpec {
            name: "gold piece", class: ItemClass::Gold, price: 1, ..FOOD
        },
        AmuletOfYendor "amulet_of_yendor" => ItemSpec {
            name: "Amulet of Yendor", class: ItemClass::Amulet, weight: 20, stacks: false, ..FOOD
        },
    }
}
