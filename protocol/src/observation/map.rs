//! A grid of terrain.

use std::fmt;

use quaff_catalog::Terrain;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::input::lenient::Lenient;
use crate::{Dir, HEIGHT, Pos, WIDTH};

type Row = [Terrain; WIDTH as usize];

/// Terrain, written as 21 strings of 80 characters. The `catalog` reply has the legend.
#[derive(Clone, PartialEq, Eq, JsonSchema)]
pub struct Map(#[schemars(with = "[String; 21]")] [Row; HEIGHT as usize]);

impl Map {
    /// A map with the same terrain on every square.
    pub const fn filled(terrain: Terrain) -> Self {
        Self([[terrain; WIDTH as usize]; HEIGHT as usize])
    }

    /// The terrain of a square. All that lies off the map is rock.
    #[inline]
    pub fn at(&self, pos: Pos) -> Terrain {
        if pos.on_map() { self.0[pos.y as usize][pos.x as usize] } else { Terrain::Rock }
    }

    /// Changes the terrain of a square. It does nothing off the map.
    #[inline]
    pub fn set(&mut self, pos: Pos, terrain: Terrain) {
        if pos.on_map() {
            self.0[pos.y as usize][pos.x as usize] = terrain;
        }
    }

    /// Every square with its terrain, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, Terrain)> + Clone + '_ {
        (0..)
            .zip(&self.0)
            .flat_map(|(y, row)| (0..).zip(row).map(move |(x, &terrain)| (Pos::new(x, y), terrain)))
    }

    /// Whether this step is a diagonal one into or out of a door, which no one can make.
    #[inline]
    pub fn cuts_door(&self, from: Pos, dir: Dir) -> bool {
        dir.is_diagonal() && (self.at(from).door || self.at(from.step(dir)).door)
    }

    /// The terrain of row `y`, which must be on the map.
    #[inline]
    pub fn row(&self, y: i32) -> &[Terrain; WIDTH as usize] {
        &self.0[y as usize]
    }

    /// Whether two maps agree in row `y`, which must be on the map.
    #[inline]
    pub fn has_same_row(&self, other: &Self, y: i32) -> bool {
        // With no early exit, it is compared in vector registers.
        let pairs = self.row(y).iter().zip(other.row(y));
        pairs.fold(0, |any, (&ours, &theirs)| any | ours as u8 ^ theirs as u8) == 0
    }

    pub(crate) fn run(&self, start: Pos, length: i32) -> &[Terrain] {
        &self.0[start.y as usize][start.x as usize..][..length as usize]
    }
}

impl Default for Map {
    fn default() -> Self {
        Self::filled(Terrain::Unexplored)
    }
}

/// A stretch of terrain as a string of its symbols.
pub(crate) struct Symbols<'a>(pub(crate) &'a [Terrain]);

impl fmt::Display for Symbols<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for chunk in self.0.chunks(WIDTH as usize) {
            let mut ascii = [0; WIDTH as usize];
            for (byte, terrain) in ascii.iter_mut().zip(chunk) {
                *byte = terrain.symbol as u8;
            }
            f.write_str(str::from_utf8(&ascii[..chunk.len()]).map_err(|_| fmt::Error)?)?;
        }
        Ok(())
    }
}

impl Serialize for Symbols<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

/// A character of a later release's legend is read as [`Terrain::Unknown`].
pub(crate) fn read_symbols(symbols: &str) -> Vec<Terrain> {
    symbols.chars().map(|c| Terrain::from_symbol(c).unwrap_or(Terrain::Unknown)).collect()
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|row| write!(f, "\n{}", Symbols(row)))
    }
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0.iter().map(|row| Symbols(row)))
    }
}

impl Lenient for Map {
    fn read<'de, D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut map = Self::default();
        let written = <[String; HEIGHT as usize]>::deserialize(input)?;
        for (row, symbols) in map.0.iter_mut().zip(written) {
            *row = Row::try_from(read_symbols(&symbols))
                .map_err(|short| de::Error::invalid_length(short.len(), &"a row of 80 squares"))?;
        }
        Ok(map)
    }
}

/// Outside an observation, as in a saved game, every character must be in the legend.
impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let map = Self::read(input)?;
        let unknown = map.iter().find(|&(_, terrain)| terrain == Terrain::Unknown);
        unknown.map_or(Ok(map), |(pos, _)| {
            Err(de::Error::custom(format_args!(
                "the character at {pos} is not in the map's legend"
            )))
        })
    }
}
