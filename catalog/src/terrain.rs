use schemars::JsonSchema;
use serde::Serialize;

use crate::Named;

#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TerrainSpec {
    /// The character that stands for it in a map.
    pub symbol: char,
    /// Whether one can move onto it, though perhaps not safely.
    pub passable: bool,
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
    #[non_exhaustive]
    pub enum Terrain as "terrain": TerrainSpec {
        Unexplored "unexplored" => SOLID,
        Rock "rock" => TerrainSpec { symbol: '`', ..SOLID },
        HorizontalWall "horizontal_wall" => TerrainSpec { symbol: '-', ..SOLID },
        VerticalWall "vertical_wall" => TerrainSpec { symbol: '|', ..SOLID },
        Floor "floor" => TerrainSpec { symbol: '.', ..OPEN },
        Corridor "corridor" => TerrainSpec { symbol: '#', ..OPEN },
        Doorway "doorway" => TerrainSpec { symbol: ',', ..OPEN },
        OpenDoor "open_door" => TerrainSpec { symbol: '\'', door: true, ..OPEN },
        ClosedDoor "closed_door" => TerrainSpec { symbol: '+', door: true, ..SOLID },
        StairsUp "stairs_up" => TerrainSpec { symbol: '<', ..OPEN },
        StairsDown "stairs_down" => TerrainSpec { symbol: '>', ..OPEN },
        Water "water" => TerrainSpec { symbol: '}', liquid: true, ..OPEN },
        Lava "lava" => TerrainSpec { symbol: 'L', liquid: true, ..OPEN },
        Fountain "fountain" => TerrainSpec { symbol: '{', ..OPEN },
        Sink "sink" => TerrainSpec { symbol: 'K', ..OPEN },
        Altar "altar" => TerrainSpec { symbol: '_', ..OPEN },
        Ice "ice" => TerrainSpec { symbol: 'I', ..OPEN },
        Bridge "bridge" => TerrainSpec { symbol: 'B', ..OPEN },
        Headstone "headstone" => TerrainSpec { symbol: 'G', ..OPEN },
        Air "air" => TerrainSpec { symbol: 'A', ..OPEN },
        Cloud "cloud" => TerrainSpec { symbol: 'C', transparent: false, ..OPEN },
        Boulder "boulder" => TerrainSpec { symbol: '0', ..SOLID },
    }
}

impl Terrain {
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.iter().copied().find(|terrain| terrain.symbol == symbol)
    }

    /// Whether one can stand here without help.
    #[inline]
    pub fn is_land(self) -> bool {
        self.passable && !self.liquid
    }

    /// Whether things float here: nothing breaks on it, and nothing is out of reach.
    pub fn is_weightless(self) -> bool {
        matches!(self, Self::Air | Self::Cloud)
    }
}

#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TrapSpec {
    pub name: &'static str,
    /// The shallowest level on which it is generated. Null if only a scenario places it.
    pub from_depth: Option<u8>,
    /// Whether levitation and flight pass over it.
    pub in_floor: bool,
    /// Whether it leads to the levels below.
    pub shaft: bool,
}

const PIT: TrapSpec = TrapSpec { name: "pit", from_depth: Some(1), in_floor: true, shaft: false };
const STAGED: TrapSpec = TrapSpec { from_depth: None, ..PIT };

named! {
    #[non_exhaustive]
    pub enum TrapKind as "trap": TrapSpec {
        Pit "pit" => PIT,
        SpikedPit "spiked_pit" => TrapSpec { name: "spiked pit", from_depth: Some(5), ..PIT },
        BearTrap "bear_trap" => TrapSpec { name: "bear trap", ..PIT },
        TrapDoor "trap_door" => TrapSpec { name: "trap door", shaft: true, ..PIT },
        Hole "hole" => TrapSpec { name: "hole", shaft: true, ..STAGED },
        SqueakyBoard "squeaky_board" => TrapSpec { name: "squeaky board", ..STAGED },
        Web "web" => TrapSpec { name: "web", in_floor: false, ..STAGED },
        TeleportTrap "teleport_trap" =>
            TrapSpec { name: "teleport trap", in_floor: false, ..STAGED },
    }
}
