//! Squares and directions.

use std::fmt;

use quaff_catalog::{Named, named};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The number of columns in a level.
pub const WIDTH: i32 = 80;
/// The number of rows in a level.
pub const HEIGHT: i32 = 21;

/// A column and a row, from 0 at the top left. Written as `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub struct Pos {
    /// The column, which grows to the east.
    pub x: i32,
    /// The row, which grows to the south.
    pub y: i32,
}

impl Pos {
    /// The square in column `x` and row `y`.
    #[inline]
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Whether it lies within a level's 80 columns and 21 rows.
    #[inline]
    pub fn on_map(self) -> bool {
        (0..WIDTH).contains(&self.x) && (0..HEIGHT).contains(&self.y)
    }

    /// The next square in a direction, which may be off the map.
    #[inline]
    pub fn step(self, dir: Dir) -> Self {
        let (dx, dy) = dir.offset();
        Self::new(self.x + dx, self.y + dy)
    }

    /// The distance in king moves.
    #[inline]
    pub fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// The square of the distance in a straight line.
    #[inline]
    pub fn distance_squared(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    /// The direction of `other`, if it lies on a straight or diagonal line from here.
    pub fn line_to(self, other: Self) -> Option<Dir> {
        let (dx, dy) = (other.x - self.x, other.y - self.y);
        let lined_up = dx == 0 || dy == 0 || dx.abs() == dy.abs();
        Dir::all().find(|dir| lined_up && dir.offset() == (dx.signum(), dy.signum()))
    }

    /// The adjacent squares that are on the map.
    pub fn neighbors(self) -> impl Iterator<Item = Self> + Clone {
        Dir::all().map(move |dir| self.step(dir)).filter(|pos| pos.on_map())
    }
}

impl From<[i32; 2]> for Pos {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Pos> for [i32; 2] {
    fn from(pos: Pos) -> Self {
        [pos.x, pos.y]
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

named! {
    /// A compass direction; north is toward row 0.
    pub enum Dir as "direction" {
        /// North.
        N "n",
        /// Northeast.
        Ne "ne",
        /// East.
        E "e",
        /// Southeast.
        Se "se",
        /// South.
        S "s",
        /// Southwest.
        Sw "sw",
        /// West.
        W "w",
        /// Northwest.
        Nw "nw",
    }
}

impl Dir {
    /// The [`Dir::bit`]s of the four that are diagonal.
    pub const DIAGONALS: u8 = 0b1010_1010;

    /// Its place in a set of directions that is kept in a byte.
    #[inline]
    pub fn bit(self) -> u8 {
        1 << self as u8
    }

    /// All eight, clockwise from north.
    #[inline]
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }

    /// What one step adds to x and to y.
    #[inline]
    pub fn offset(self) -> (i32, i32) {
        const OFFSETS: [(i32, i32); 8] =
            [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
        OFFSETS[self as usize]
    }

    /// Whether one step changes both x and y.
    #[inline]
    pub fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    /// The opposite direction.
    pub fn reverse(self) -> Self {
        Self::ALL[(self as usize + 4) % 8]
    }
}

named! {
    /// Where something is aimed: a compass direction, or the hero's own square.
    pub enum Aim as "direction" {
        /// North.
        N "n",
        /// Northeast.
        Ne "ne",
        /// East.
        E "e",
        /// Southeast.
        Se "se",
        /// South.
        S "s",
        /// Southwest.
        Sw "sw",
        /// West.
        W "w",
        /// Northwest.
        Nw "nw",
        /// At the ceiling.
        Up "up",
        /// At the floor.
        Down "down",
        /// At the hero.
        Oneself "self",
    }
}

impl Aim {
    /// The compass direction, if it is one.
    pub fn dir(self) -> Option<Dir> {
        Dir::ALL.get(self as usize).copied()
    }
}

impl From<Dir> for Aim {
    fn from(dir: Dir) -> Self {
        Self::ALL[dir as usize]
    }
}
