//! The artifacts of NetHack 3.6.7.

/// The facts about one artifact.
#[derive(Debug)]
#[non_exhaustive]
pub struct ArtifactSpec {
    /// Its name, without an article.
    pub name: &'static str,
}

macro_rules! artifacts {
    ($($variant:ident $id:literal $name:literal,)*) => {
        named! {
            /// An item with a name and powers of its own. It dereferences to its row.
            #[non_exhaustive]
            pub enum Artifact as "artifact": ArtifactSpec {
                $(#[doc = $name] $variant $id => ArtifactSpec { name: $name },)*
            }
        }
    };
}

artifacts! {
    Excalibur "excalibur" "Excalibur",
    Stormbringer "stormbringer" "Stormbringer",
    Mjollnir "mjollnir" "Mjollnir",
    Cleaver "cleaver" "Cleaver",
    Grimtooth "grimtooth" "Grimtooth",
    Orcrist "orcrist" "Orcrist",
    Sting "sting" "Sting",
    Magicbane "magicbane" "Magicbane",
    FrostBrand "frost_brand" "Frost Brand",
    FireBrand "fire_brand" "Fire Brand",
    Dragonbane "dragonbane" "Dragonbane",
    Demonbane "demonbane" "Demonbane",
    Werebane "werebane" "Werebane",
    Grayswandir "grayswandir" "Grayswandir",
    Giantslayer "giantslayer" "Giantslayer",
    Ogresmasher "ogresmasher" "Ogresmasher",
    Trollsbane "trollsbane" "Trollsbane",
    VorpalBlade "vorpal_blade" "Vorpal Blade",
    Snickersnee "snickersnee" "Snickersnee",
    Sunsword "sunsword" "Sunsword",
    OrbOfDetection "orb_of_detection" "Orb of Detection",
    HeartOfAhriman "heart_of_ahriman" "Heart of Ahriman",
    SceptreOfMight "sceptre_of_might" "Sceptre of Might",
    StaffOfAesculapius "staff_of_aesculapius" "Staff of Aesculapius",
    MagicMirrorOfMerlin "magic_mirror_of_merlin" "Magic Mirror of Merlin",
    EyesOfTheOverworld "eyes_of_the_overworld" "Eyes of the Overworld",
    MitreOfHoliness "mitre_of_holiness" "Mitre of Holiness",
    LongbowOfDiana "longbow_of_diana" "Longbow of Diana",
    MasterKeyOfThievery "master_key_of_thievery" "Master Key of Thievery",
    TsurugiOfMuramasa "tsurugi_of_muramasa" "Tsurugi of Muramasa",
    PlatinumYendorianExpressCard "platinum_yendorian_express_card" "Platinum Yendorian Express Card",
    OrbOfFate "orb_of_fate" "Orb of Fate",
    EyeOfTheAethiopica "eye_of_the_aethiopica" "Eye of the Aethiopica",
}
