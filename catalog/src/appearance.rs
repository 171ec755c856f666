//! What unidentified things look like (TAB-02, IDN-01).

use schemars::JsonSchema;
use serde::Serialize;

named! {
    /// A set of appearances, which each game deals out anew among the kinds that share it.
    #[non_exhaustive]
    pub enum Looks as "set of appearances" {
        Potion "potion",
        Water "water",
        Ring "ring",
        Cloak "cloak",
        Boots "boots",
        Wand "wand",
        Scroll "scroll",
        Spellbook "spellbook",
    }
}

#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AppearanceSpec {
    /// The name of an item that is known by this look alone.
    pub name: &'static str,
    pub looks: Looks,
}

const fn look(looks: Looks, name: &'static str) -> AppearanceSpec {
    AppearanceSpec { name, looks }
}

named! {
    #[non_exhaustive]
    pub enum Appearance as "appearance": AppearanceSpec {
        Ruby "ruby" => look(Looks::Potion, "ruby potion"),
        Pink "pink" => look(Looks::Potion, "pink potion"),
        Orange "orange" => look(Looks::Potion, "orange potion"),
        Yellow "yellow" => look(Looks::Potion, "yellow potion"),
        Emerald "emerald" => look(Looks::Potion, "emerald potion"),
        DarkGreen "dark_green" => look(Looks::Potion, "dark green potion"),
        Cyan "cyan" => look(Looks::Potion, "cyan potion"),
        SkyBlue "sky_blue" => look(Looks::Potion, "sky blue potion"),
        BrilliantBlue "brilliant_blue" => look(Looks::Potion, "brilliant blue potion"),
        Magenta "magenta" => look(Looks::Potion, "magenta potion"),
        PurpleRed "purple_red" => look(Looks::Potion, "purple-red potion"),
        Puce "puce" => look(Looks::Potion, "puce potion"),
        Milky "milky" => look(Looks::Potion, "milky potion"),
        Swirly "swirly" => look(Looks::Potion, "swirly potion"),
        Bubbly "bubbly" => look(Looks::Potion, "bubbly potion"),
        Smoky "smoky" => look(Looks::Potion, "smoky potion"),
        Cloudy "cloudy" => look(Looks::Potion, "cloudy potion"),
        Effervescent "effervescent" => look(Looks::Potion, "effervescent potion"),
        Black "black" => look(Looks::Potion, "black potion"),
        Golden "golden" => look(Looks::Potion, "golden potion"),
        Brown "brown" => look(Looks::Potion, "brown potion"),
        Fizzy "fizzy" => look(Looks::Potion, "fizzy potion"),
        Dark "dark" => look(Looks::Potion, "dark potion"),
        White "white" => look(Looks::Potion, "white potion"),
        Murky "murky" => look(Looks::Potion, "murky potion"),
        Clear "clear" => look(Looks::Water, "clear potion"),
        Wooden "wooden" => look(Looks::Ring, "wooden ring"),
        Granite "granite" => look(Looks::Ring, "granite ring"),
        Opal "opal" => look(Looks::Ring, "opal ring"),
        Clay "clay" => look(Looks::Ring, "clay ring"),
        Coral "coral" => look(Looks::Ring, "coral ring"),
        BlackOnyx "black_onyx" => look(Looks::Ring, "black onyx ring"),
        Moonstone "moonstone" => look(Looks::Ring, "moonstone ring"),
        TigerEye "tiger_eye" => look(Looks::Ring, "tiger eye ring"),
        Jade "jade" => look(Looks::Ring, "jade ring"),
        Bronze "bronze" => look(Looks::Ring, "bronze ring"),
        Agate "agate" => look(Looks::Ring, "agate ring"),
        Topaz "topaz" => look(Looks::Ring, "topaz ring"),
        Sapphire "sapphire" => look(Looks::Ring, "sapphire ring"),
        Diamond "diamond" => look(Looks::Ring, "diamond ring"),
        Pearl "pearl" => look(Looks::Ring, "pearl ring"),
        Iron "iron" => look(Looks::Ring, "iron ring"),
        Brass "brass" => look(Looks::Ring, "brass ring"),
        Copper "copper" => look(Looks::Ring, "copper ring"),
        Twisted "twisted" => look(Looks::Ring, "twisted ring"),
        Steel "steel" => look(Looks::Ring, "steel ring"),
        Silver "silver" => look(Looks::Ring, "silver ring"),
        Ivory "ivory" => look(Looks::Ring, "ivory ring"),
        Wire "wire" => look(Looks::Ring, "wire ring"),
        Shiny "shiny" => look(Looks::Ring, "shiny ring"),
        TatteredCape "tattered_cape" => look(Looks::Cloak, "tattered cape"),
        OperaCloak "opera_cloak" => look(Looks::Cloak, "opera cloak"),
        OrnamentalCope "ornamental_cope" => look(Looks::Cloak, "ornamental cope"),
        PieceOfCloth "piece_of_cloth" => look(Looks::Cloak, "piece of cloth"),
        Combat "combat" => look(Looks::Boots, "combat boots"),
        Jungle "jungle" => look(Looks::Boots, "jungle boots"),
        Hiking "hiking" => look(Looks::Boots, "hiking boots"),
        Mud "mud" => look(Looks::Boots, "mud boots"),
        Buckled "buckled" => look(Looks::Boots, "buckled boots"),
        Riding "riding" => look(Looks::Boots, "riding boots"),
        Snow "snow" => look(Looks::Boots, "snow boots"),
        Glass "glass" => look(Looks::Wand, "glass wand"),
        Balsa "balsa" => look(Looks::Wand, "balsa wand"),
        Crystal "crystal" => look(Looks::Wand, "crystal wand"),
        Maple "maple" => look(Looks::Wand, "maple wand"),
        Pine "pine" => look(Looks::Wand, "pine wand"),
        Oak "oak" => look(Looks::Wand, "oak wand"),
        Ebony "ebony" => look(Looks::Wand, "ebony wand"),
        Marble "marble" => look(Looks::Wand, "marble wand"),
        Zinc "zinc" => look(Looks::Wand, "zinc wand"),
        Aluminum "aluminum" => look(Looks::Wand, "aluminum wand"),
        Uranium "uranium" => look(Looks::Wand, "uranium wand"),
        Hexagonal "hexagonal" => look(Looks::Wand, "hexagonal wand"),
        Curved "curved" => look(Looks::Wand, "curved wand"),
        Runed "runed" => look(Looks::Wand, "runed wand"),
        ZelgoMer "zelgo_mer" => look(Looks::Scroll, "scroll labeled ZELGO MER"),
        Nr9 "nr_9" => look(Looks::Scroll, "scroll labeled NR 9"),
        Pratyavayah "pratyavayah" => look(Looks::Scroll, "scroll labeled PRATYAVAYAH"),
        DaiyenFooels "daiyen_fooels" => look(Looks::Scroll, "scroll labeled DAIYEN FOOELS"),
        Prirutsenie "prirutsenie" => look(Looks::Scroll, "scroll labeled PRIRUTSENIE"),
        ElbibYloh "elbib_yloh" => look(Looks::Scroll, "scroll labeled ELBIB YLOH"),
        Tharr "tharr" => look(Looks::Scroll, "scroll labeled THARR"),
        YumYum "yum_yum" => look(Looks::Scroll, "scroll labeled YUM YUM"),
        KernodWel "kernod_wel" => look(Looks::Scroll, "scroll labeled KERNOD WEL"),
        Kirje "kirje" => look(Looks::Scroll, "scroll labeled KIRJE"),
        Parchment "parchment" => look(Looks::Spellbook, "parchment spellbook"),
        Vellum "vellum" => look(Looks::Spellbook, "vellum spellbook"),
        Ragged "ragged" => look(Looks::Spellbook, "ragged spellbook"),
        Mottled "mottled" => look(Looks::Spellbook, "mottled spellbook"),
        Stained "stained" => look(Looks::Spellbook, "stained spellbook"),
        Wrinkled "wrinkled" => look(Looks::Spellbook, "wrinkled spellbook"),
        Dusty "dusty" => look(Looks::Spellbook, "dusty spellbook"),
        Thick "thick" => look(Looks::Spellbook, "thick spellbook"),
    }
}
