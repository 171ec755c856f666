//! What a square of the map can be, and the traps that it can hide.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Named;

/// The facts about one kind of terrain.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TerrainSpec {
    /// The character that stands for it in a map.
    pub symbol: char,
    /// Whether one can move onto it, though perhaps not safely.
    pub passable: bool,
    /// Whether one can see through it.
    pub transparent: bool,
    /// Water and lava, which only levitation or flight makes safe.
    pub liquid: bool,
    /// No diagonal move enters or leaves a square with a door.
    pub door: bool,
}

const SOLID: TerrainSpec =
    TerrainSpec { symbol: ' ', passable: false, transparent: false, liquid: false, door: false };
const OPEN: TerrainSpec = TerrainSpec { passable: true, transparent: true, ..SOLID };

named! {
    /// What a square of the map is. It dereferences to its row.
    #[non_exhaustive]
    pub enum Terrain as "terrain": TerrainSpec {
        /// A square that the hero knows nothing of.
        Unexplored "unexplored" => SOLID,
        /// Solid rock.
        Rock "rock" => TerrainSpec { symbol: '`', ..SOLID },
        /// A wall that runs from west to east.
        HorizontalWall "horizontal_wall" => TerrainSpec { symbol: '-', ..SOLID },
        /// A wall that runs from north to south.
        VerticalWall "vertical_wall" => TerrainSpec { symbol: '|', ..SOLID },
        /// The floor of a room.
        Floor "floor" => TerrainSpec { symbol: '.', ..OPEN },
        /// A passage between rooms.
        Corridor "corridor" => TerrainSpec { symbol: '#', ..OPEN },
        /// A gap in a wall, with no door or a broken one.
        Doorway "doorway" => TerrainSpec { symbol: ',', ..OPEN },
        /// A door that stands open.
        OpenDoor "open_door" => TerrainSpec { symbol: '\'', door: true, ..OPEN },
        /// A door that is shut, and may be locked.
        ClosedDoor "closed_door" => TerrainSpec { symbol: '+', door: true, ..SOLID },
        /// Stairs to the level above.
        StairsUp "stairs_up" => TerrainSpec { symbol: '<', ..OPEN },
        /// Stairs to the level below.
        StairsDown "stairs_down" => TerrainSpec { symbol: '>', ..OPEN },
        /// Water deep enough to drown in.
        Water "water" => TerrainSpec { symbol: '}', liquid: true, ..OPEN },
        /// Molten rock.
        Lava "lava" => TerrainSpec { symbol: 'L', liquid: true, ..OPEN },
        /// A fountain, which things can be dipped into.
        Fountain "fountain" => TerrainSpec { symbol: '{', ..OPEN },
        /// A sink, which ends levitation.
        Sink "sink" => TerrainSpec { symbol: 'K', ..OPEN },
        /// An altar.
        Altar "altar" => TerrainSpec { symbol: '_', ..OPEN },
        /// Frozen water, which can be walked on.
        Ice "ice" => TerrainSpec { symbol: 'I', ..OPEN },
        /// A bridge, which can be walked on.
        Bridge "bridge" => TerrainSpec { symbol: 'B', ..OPEN },
        /// A grave.
        Headstone "headstone" => TerrainSpec { symbol: 'G', ..OPEN },
        /// Open air, on one of the Planes.
        Air "air" => TerrainSpec { symbol: 'A', ..OPEN },
        /// A cloud, which blocks sight.
        Cloud "cloud" => TerrainSpec { symbol: 'C', transparent: false, ..OPEN },
        /// A boulder, which fills its square.
        Boulder "boulder" => TerrainSpec { symbol: '0', ..SOLID },

        [other games]
        /// A tree, which blocks the way and the view.
        Tree "tree" => TerrainSpec { symbol: 'T', ..SOLID },
        /// Iron bars, which can be seen through.
        IronBars "iron_bars" => TerrainSpec { symbol: 'F', transparent: true, ..SOLID },
        /// A throne, which can be sat on.
        Throne "throne" => TerrainSpec { symbol: '\\', ..OPEN },
        /// A ladder to the level above. Only a scenario can have one.
        LadderUp "ladder_up" => TerrainSpec { symbol: 'U', ..OPEN },
        /// A ladder to the level below.
        LadderDown "ladder_down" => TerrainSpec { symbol: 'D', ..OPEN },
        [unknown] Unknown => TerrainSpec { symbol: '?', ..SOLID },
    }
}

impl Terrain {
    /// The terrain that this character stands for in a map.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::IN_ANY_GAME.iter().copied().find(|terrain| terrain.symbol == symbol)
    }

    /// Whether one can stand here without help.
    #[inline]
    pub fn is_land(self) -> bool {
        self.passable && !self.liquid
    }

    /// Whether it is stairs or a ladder to the level above.
    pub fn leads_up(self) -> bool {
        matches!(self, Self::StairsUp | Self::LadderUp)
    }

    /// Whether it is stairs or a ladder to the level below.
    pub fn leads_down(self) -> bool {
        matches!(self, Self::StairsDown | Self::LadderDown)
    }

    /// Whether things float here: nothing breaks on it, and nothing is out of reach.
    pub fn is_weightless(self) -> bool {
        matches!(self, Self::Air | Self::Cloud)
    }
}

/// The facts about one kind of trap.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TrapSpec {
    /// Its name, as messages give it.
    pub name: &'static str,
    /// The shallowest level on which quaff's own engine generates it. Null if that never does.
    pub from_depth: Option<u8>,
    /// Whether levitation and flight pass over it.
    pub in_floor: bool,
    /// Whether it leads to the levels below.
    pub shaft: bool,
}

const PIT: TrapSpec = TrapSpec { name: "pit", from_depth: Some(1), in_floor: true, shaft: false };
const STAGED: TrapSpec = TrapSpec { from_depth: None, ..PIT };
const AT_ANY_HEIGHT: TrapSpec = TrapSpec { in_floor: false, ..STAGED };

named! {
    /// A kind of trap. It dereferences to its row.
    #[non_exhaustive]
    pub enum TrapKind as "trap": TrapSpec {
        /// Hurts and holds one who falls in.
        Pit "pit" => PIT,
        /// A pit that hurts more.
        SpikedPit "spiked_pit" => TrapSpec { name: "spiked pit", from_depth: Some(5), ..PIT },
        /// Holds one who steps on it.
        BearTrap "bear_trap" => TrapSpec { name: "bear trap", ..PIT },
        /// Drops one to a level below.
        TrapDoor "trap_door" => TrapSpec { name: "trap door", shaft: true, ..PIT },
        /// A trap door that is always plain to see.
        Hole "hole" => TrapSpec { name: "hole", shaft: true, ..STAGED },
        /// Wakes the monsters nearby.
        SqueakyBoard "squeaky_board" => TrapSpec { name: "squeaky board", ..STAGED },
        /// Holds one who enters, even in the air.
        Web "web" => TrapSpec { name: "web", in_floor: false, ..STAGED },
        /// Teleports one who enters.
        TeleportTrap "teleport_trap" =>
            TrapSpec { name: "teleport trap", in_floor: false, ..STAGED },

        [other games]
        /// Shoots an arrow.
        ArrowTrap "arrow_trap" => TrapSpec { name: "arrow trap", ..AT_ANY_HEIGHT },
        /// Shoots a dart, which may be poisoned.
        DartTrap "dart_trap" => TrapSpec { name: "dart trap", ..AT_ANY_HEIGHT },
        /// Drops a rock.
        FallingRockTrap "falling_rock_trap" => TrapSpec { name: "falling rock trap", ..AT_ANY_HEIGHT },
        /// Explodes, and leaves a pit.
        LandMine "land_mine" => TrapSpec { name: "land mine", ..STAGED },
        /// Sets a boulder rolling.
        RollingBoulderTrap "rolling_boulder_trap" => TrapSpec { name: "rolling boulder trap", ..AT_ANY_HEIGHT },
        /// Puts one to sleep.
        SleepingGasTrap "sleeping_gas_trap" => TrapSpec { name: "sleeping gas trap", ..AT_ANY_HEIGHT },
        /// Squirts water.
        RustTrap "rust_trap" => TrapSpec { name: "rust trap", ..AT_ANY_HEIGHT },
        /// Burns one who enters, and what they carry.
        FireTrap "fire_trap" => TrapSpec { name: "fire trap", ..AT_ANY_HEIGHT },
        /// Teleports one to another level.
        LevelTeleporter "level_teleporter" => TrapSpec { name: "level teleporter", ..AT_ANY_HEIGHT },
        /// Leads to another branch of the dungeon.
        MagicPortal "magic_portal" => TrapSpec { name: "magic portal", ..AT_ANY_HEIGHT },
        /// A statue that comes to life.
        StatueTrap "statue_trap" => TrapSpec { name: "statue trap", ..AT_ANY_HEIGHT },
        /// Has a random magical effect.
        MagicTrap "magic_trap" => TrapSpec { name: "magic trap", ..AT_ANY_HEIGHT },
        /// Drains energy.
        AntiMagicField "anti_magic_field" => TrapSpec { name: "anti-magic field", ..AT_ANY_HEIGHT },
        /// Changes the form of one who enters.
        PolymorphTrap "polymorph_trap" => TrapSpec { name: "polymorph trap", ..AT_ANY_HEIGHT },
        /// Marks the way into the last level of Gehennom.
        VibratingSquare "vibrating_square" => TrapSpec { name: "vibrating square", ..AT_ANY_HEIGHT },
        [unknown] Unknown => TrapSpec { name: "unknown trap", in_floor: false, ..STAGED },
    }
}
