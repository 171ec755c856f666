//! A set of squares, as one word of bits for each row.

use std::fmt;
use std::ops::{BitAndAssign, BitOrAssign, SubAssign};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{HEIGHT, Pos, WIDTH};

const FULL_ROW: u128 = (1 << WIDTH) - 1;

/// The bits of a row, lowest first. Kept as bytes, one square is reached without a wide shift, and
/// whole sets are combined in vector registers.
type Row = [u8; 16];

/// A set of squares, written as `[x, y, length]` runs along the rows.
#[derive(Clone, Default, PartialEq, Eq, JsonSchema)]
pub struct Squares(#[schemars(with = "Vec<[u8; 3]>")] [Row; HEIGHT as usize]);

/// For each block of 3 by 3 squares, row by row, the bits of the directions from its middle.
const DIRECTIONS: [u8; 512] = {
    const PLACES: [usize; 8] = [1, 2, 5, 8, 7, 6, 3, 0];
    let (mut table, mut entry) = ([0; 512], 0);
    while entry < 512 * 8 {
        let (block, dir) = (entry / 8, entry % 8);
        table[block] |= (block >> PLACES[dir] & 1) as u8 * (1 << dir);
        entry += 1;
    }
    table
};

impl Squares {
    /// The set with no squares.
    pub const EMPTY: Self = Self([[0; 16]; HEIGHT as usize]);
    /// Every square of a level.
    pub const ALL: Self = Self([FULL_ROW.to_le_bytes(); HEIGHT as usize]);

    /// Bit x is set if the square in column x is a member. Rows off the map are empty.
    #[inline]
    pub fn row(&self, y: i32) -> u128 {
        self.0.get(y as usize).map_or(0, |row| u128::from_le_bytes(*row))
    }

    /// Replaces a row; see [`Squares::row`]. Squares off the map are left out.
    #[inline]
    pub fn set_row(&mut self, y: i32, bits: u128) {
        if let Some(row) = self.0.get_mut(y as usize) {
            *row = (bits & FULL_ROW).to_le_bytes();
        }
    }

    /// The bits of a row from column `left` to `right`, both included.
    #[inline]
    pub fn run_bits(left: i32, right: i32) -> u128 {
        /// The bits of the columns before each.
        const BEFORE: [u128; WIDTH as usize + 1] = {
            let (mut table, mut x) = ([0; WIDTH as usize + 1], 0);
            while x < table.len() {
                table[x] = (1 << x) - 1;
                x += 1;
            }
            table
        };
        let before = |x: i32| BEFORE[x.clamp(0, WIDTH) as usize];
        before(right.saturating_add(1)) & !before(left)
    }

    /// Adds the squares of row `y` from `left` to `right`, both included.
    #[inline]
    pub fn insert_run(&mut self, y: i32, left: i32, right: i32) {
        self.set_row(y, self.row(y) | Self::run_bits(left, right));
    }

    /// Whether a square is a member. One off the map never is.
    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        pos.on_map() && self.0[pos.y as usize][pos.x as usize / 8] >> (pos.x % 8) & 1 == 1
    }

    /// Adds a square if `member` is true, and removes it otherwise.
    #[inline]
    pub fn set(&mut self, pos: Pos, member: bool) {
        if pos.on_map() {
            let (byte, bit) = (&mut self.0[pos.y as usize][pos.x as usize / 8], pos.x % 8);
            *byte = *byte & !(1 << bit) | u8::from(member) << bit;
        }
    }

    /// Adds a square.
    #[inline]
    pub fn insert(&mut self, pos: Pos) {
        self.set(pos, true);
    }

    /// Takes a square out.
    #[inline]
    pub fn remove(&mut self, pos: Pos) {
        self.set(pos, false);
    }

    /// Whether it has no members.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.intersects(self)
    }

    /// Whether the two sets have a square in common.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        self.words().zip(other.words()).fold(0, |any, (ours, theirs)| any | ours & theirs) != 0
    }

    /// The number of members.
    pub fn count(&self) -> u32 {
        self.words().map(u64::count_ones).sum()
    }

    #[inline]
    fn words(&self) -> impl Iterator<Item = u64> {
        self.0.as_flattened().as_chunks().0.iter().map(|word| u64::from_le_bytes(*word))
    }

    /// Which neighbors of a square on the map are members, as a [`Dir::bit`](crate::Dir::bit) each.
    #[inline]
    pub fn around(&self, pos: Pos) -> u8 {
        let x = (pos.x as usize).min(WIDTH as usize);
        let left = x.saturating_sub(1);
        let three = |y: i32| {
            let pair = |row: &Row| u16::from_le_bytes([row[left / 8], row[left / 8 + 1]]);
            // In the first column, the missing neighbor is shifted in.
            (usize::from(self.0.get(y as usize).map_or(0, pair)) << 1 >> (left % 8 + x - left)) & 7
        };
        DIRECTIONS[three(pos.y - 1) | three(pos.y) << 3 | three(pos.y + 1) << 6]
    }

    /// The members and all squares adjacent to them.
    pub fn grown(&self) -> Self {
        let mut grown = Self::EMPTY;
        for y in 0..HEIGHT {
            let band = self.row(y - 1) | self.row(y) | self.row(y + 1);
            grown.set_row(y, band | band << 1 | band >> 1);
        }
        grown
    }

    /// The members, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Pos> + Clone + '_ {
        self.runs().flat_map(|(start, length)| {
            (start.x..start.x + length).map(move |x| Pos::new(x, start.y))
        })
    }

    /// The first square and the length of each unbroken stretch of a row.
    pub fn runs(&self) -> impl Iterator<Item = (Pos, i32)> + Clone + '_ {
        let (mut y, mut rest) = (-1, 0_u128);
        std::iter::from_fn(move || {
            while rest == 0 {
                y = (y < HEIGHT).then_some(y + 1)?;
                rest = self.row(y);
            }
            // Adding its lowest bit turns a run into the one bit after it.
            let carried = rest + (rest & rest.wrapping_neg());
            let (x, end) = (rest.trailing_zeros() as i32, carried.trailing_zeros() as i32);
            rest &= carried;
            Some((Pos::new(x, y), end - x))
        })
    }

    #[inline]
    fn combine(&mut self, other: &Self, how: impl Fn(u8, u8) -> u8) {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            *ours = std::array::from_fn(|byte| how(ours[byte], theirs[byte]));
        }
    }
}

impl BitOrAssign<&Self> for Squares {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours | theirs);
    }
}

impl BitAndAssign<&Self> for Squares {
    #[inline]
    fn bitand_assign(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours & theirs);
    }
}

impl SubAssign<&Self> for Squares {
    #[inline]
    fn sub_assign(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours & !theirs);
    }
}

impl FromIterator<Pos> for Squares {
    fn from_iter<I: IntoIterator<Item = Pos>>(members: I) -> Self {
        let mut squares = Self::EMPTY;
        members.into_iter().for_each(|pos| squares.insert(pos));
        squares
    }
}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.runs().map(|(at, length)| (at.x, at.y, length))).finish()
    }
}

impl Serialize for Squares {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.runs().map(|(start, length)| [start.x, start.y, length]))
    }
}

impl<'de> Deserialize<'de> for Squares {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut squares = Self::EMPTY;
        for run in Vec::<[u8; 3]>::deserialize(input)? {
            let [x, y, length] = run.map(i32::from);
            if x + length > WIDTH || y >= HEIGHT {
                return Err(de::Error::custom(format_args!("the run {run:?} leaves the map")));
            }
            squares.insert_run(y, x, x + length - 1);
        }
        Ok(squares)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dir;

    #[test]
    fn around_agrees_with_contains_up_to_the_edges() {
        let squares: Squares =
            Squares::ALL.iter().filter(|pos| (pos.x * pos.x + 3 * pos.y) % 7 < 4).collect();
        for pos in Squares::ALL.iter() {
            let members = Dir::all().filter(|&dir| squares.contains(pos.step(dir)));
            assert_eq!(squares.around(pos), members.map(Dir::bit).sum::<u8>(), "{pos}");
        }
    }

    #[test]
    fn runs_reach_the_edges_and_survive_json() {
        let squares: Squares =
            [[0, 0], [1, 0], [3, 0], [79, 20], [80, 20]].into_iter().map(Pos::from).collect();
        let json = serde_json::to_string(&squares).unwrap();
        assert_eq!(json, "[[0,0,2],[3,0,1],[79,20,1]]");
        assert_eq!(serde_json::from_str::<Squares>(&json).unwrap(), squares);
        assert!(serde_json::from_str::<Squares>("[[79,0,2]]").is_err());
    }
}
