//! A set of squares, as one word of bits for each row.

use std::fmt;
use std::ops::{BitAndAssign, BitOrAssign, SubAssign};

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Dir, HEIGHT, Pos, WIDTH};

const FULL_ROW: u128 = (1 << WIDTH) - 1;

/// A set of squares, written as `[x, y, length]` runs along the rows.
#[derive(Clone, Default, PartialEq, Eq, JsonSchema)]
pub struct Squares(#[schemars(with = "Vec<[u8; 3]>")] [u128; HEIGHT as usize]);

impl Squares {
    pub const EMPTY: Self = Self([0; HEIGHT as usize]);
    pub const ALL: Self = Self([FULL_ROW; HEIGHT as usize]);

    /// Bit x is set if the square in column x is a member. Rows off the map are empty.
    #[inline]
    pub fn row(&self, y: i32) -> u128 {
        self.0.get(y as usize).copied().unwrap_or(0)
    }

    /// Replaces a row; see [`Squares::row`]. Squares off the map are left out.
    #[inline]
    pub fn set_row(&mut self, y: i32, bits: u128) {
        if let Some(row) = self.0.get_mut(y as usize) {
            *row = bits & FULL_ROW;
        }
    }

    /// Adds the squares of row `y` from `left` to `right`, both included.
    #[inline]
    pub fn insert_run(&mut self, y: i32, left: i32, right: i32) {
        let (left, right) = (left.max(0), right.min(WIDTH - 1));
        if left <= right {
            self.set_row(y, self.row(y) | ((2 << right) - (1 << left)));
        }
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        pos.on_map() && self.0[pos.y as usize] >> pos.x & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, pos: Pos, member: bool) {
        if pos.on_map() {
            let row = &mut self.0[pos.y as usize];
            *row = *row & !(1 << pos.x) | u128::from(member) << pos.x;
        }
    }

    #[inline]
    pub fn insert(&mut self, pos: Pos) {
        self.set(pos, true);
    }

    #[inline]
    pub fn remove(&mut self, pos: Pos) {
        self.set(pos, false);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |any, (ours, theirs)| any | ours & theirs) != 0
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// Which neighbors of `pos` are members: bit n is for the nth [`Dir`].
    #[inline]
    pub fn around(&self, pos: Pos) -> u8 {
        let three = |y| (self.row(y) << 1 >> (pos.x & 127)) as u8;
        let (above, level, below) = (three(pos.y - 1), three(pos.y), three(pos.y + 1));
        let bit = |row: u8, column: u8, dir: Dir| (row >> column & 1) << dir as u8;
        (bit(above, 0, Dir::Nw) | bit(above, 1, Dir::N) | bit(above, 2, Dir::Ne))
            | (bit(level, 0, Dir::W) | bit(level, 2, Dir::E))
            | (bit(below, 0, Dir::Sw) | bit(below, 1, Dir::S) | bit(below, 2, Dir::Se))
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
        (0..).zip(&self.0).flat_map(|(y, &row)| {
            let mut rest = row;
            std::iter::from_fn(move || {
                let x = (rest != 0).then(|| rest.trailing_zeros())?;
                let length = (rest >> x).trailing_ones();
                rest &= rest + (1 << x);
                Some((Pos::new(x as i32, y), length as i32))
            })
        })
    }

    #[inline]
    fn combine(&mut self, other: &Self, how: impl Fn(u128, u128) -> u128) {
        for (ours, &theirs) in self.0.iter_mut().zip(&other.0) {
            *ours = how(*ours, theirs);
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
