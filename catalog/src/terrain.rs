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
    }
}

impl Terrain {
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.iter().copied().find(|terrain| terrain.symbol == symbol)
    }

    /// Whether one can stand here without help.
    pub fn is_land(self) -> bool {
        self.passable && !self.liquid
    }
}

#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TrapSpec {
    pub name: &'static str,
    /// The shallowest level on which it is generated.
    pub from_depth: u8,
}

named! {
    #[non_exhaustive]
    pub enum TrapKind as "trap": TrapSpec {
        Pit "pit" => TrapSpec { name: "pit", from_depth: 1 },
        SpikedPit "spiked_pit" => TrapSpec { name: "spiked pit", from_depth: 5 },
        BearTrap "bear_trap" => TrapSpec { name: "bear trap", from_depth: 1 },
        TrapDoor "trap_door" => TrapSpec { name: "trap door", from_depth: 1 },
    }
}
