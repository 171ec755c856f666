//! The six attributes, and the figures that follow from them alone.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

named! {
    /// One of the hero's six attributes, in the order of the role and race tables.
    pub enum Attribute as "attribute" {
        /// Strength, which helps to hit, to hurt and to carry.
        Str "str",
        /// Intelligence, which some roles cast spells by.
        Int "int",
        /// Wisdom, which other roles cast spells by.
        Wis "wis",
        /// Dexterity, which helps to hit.
        Dex "dex",
        /// Constitution, which helps to gain hit points and to carry.
        Con "con",
        /// Charisma, which lowers prices.
        Cha "cha",
    }
}

/// A value for each of the six attributes, from 3 to 25.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Attributes {
    /// The value of strength.
    pub str: u8,
    /// The xx of a strength of 18/xx, from 1 to 100; otherwise 0.
    pub str_percent: u8,
    /// The value of intelligence.
    pub int: u8,
    /// The value of wisdom.
    pub wis: u8,
    /// The value of dexterity.
    pub dex: u8,
    /// The value of constitution.
    pub con: u8,
    /// The value of charisma.
    pub cha: u8,
}

impl Attributes {
    /// From one rank for each [`Attribute`]; see [`Attributes::rank`].
    pub const fn from_ranks([str, int, wis, dex, con, cha]: [u8; 6]) -> Self {
        let (str, str_percent) = match str {
            0..=18 => (str, 0),
            19..=118 => (18, str - 18),
            _ => (str - 100, 0),
        };
        Self { str, str_percent, int, wis, dex, con, cha }
    }

    /// The value on a scale without gaps: strength 18/xx is 18 + xx, and 19 is 119.
    pub fn rank(&self, attribute: Attribute) -> u8 {
        self.ranks()[attribute as usize]
    }

    /// Sets one attribute, on the scale of [`Attributes::rank`].
    pub fn set_rank(&mut self, attribute: Attribute, rank: u8) {
        let mut ranks = self.ranks();
        ranks[attribute as usize] = rank;
        *self = Self::from_ranks(ranks);
    }

    fn ranks(&self) -> [u8; 6] {
        let above = if self.str > 18 { 100 } else { self.str_percent };
        [self.str.saturating_add(above), self.int, self.wis, self.dex, self.con, self.cha]
    }

    /// Strength as formulas count it: 18/xx is 19, 20 or 21.
    pub fn might(&self) -> i32 {
        match self.rank(Attribute::Str) {
            plain @ 0..=18 => plain.into(),
            19..=49 => 19,
            50..=99 => 20,
            _ => self.str.max(21).into(),
        }
    }

    /// The strength term of a melee roll.
    pub fn str_to_hit(&self) -> i32 {
        match self.rank(Attribute::Str) {
            0..=5 => -2,
            6..=7 => -1,
            8..=16 => 0,
            17..=68 => 1,
            69..=117 => 2,
            _ => 3,
        }
    }

    /// The strength term of damage.
    pub fn str_damage(&self) -> i32 {
        match self.rank(Attribute::Str) {
            0..=5 => -1,
            6..=15 => 0,
            16..=17 => 1,
            18 => 2,
            19..=93 => 3,
            94..=108 => 4,
            109..=117 => 5,
            _ => 6,
        }
    }

    /// The dexterity term of melee and thrown rolls.
    pub fn dex_to_hit(&self) -> i32 {
        match self.dex {
            0..=3 => -3,
            4..=5 => -2,
            6..=7 => -1,
            dex => (i32::from(dex) - 14).max(0),
        }
    }

    /// How many squares a thing of this weight flies when thrown from the ground.
    pub fn throw_range(&self, weight: i32) -> i32 {
        (self.might() / 2 - weight / 40).max(1)
    }

    /// The weight that can be carried without burden.
    pub fn capacity(&self) -> i32 {
        (25 * (self.might() + i32::from(self.con)) + 50).min(1000)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exceptional_strength_follows_the_tables() {
        let figures = |percent: u8| {
            let hero = Attributes::from_ranks([18 + percent, 3, 3, 3, 3, 3]);
            (hero.str_to_hit(), hero.str_damage(), hero.might())
        };
        assert_eq!([0, 1, 31, 32].map(figures), [(1, 2, 18), (1, 3, 19), (1, 3, 19), (1, 3, 20)]);
        assert_eq!([50, 51, 75, 76].map(figures), [(1, 3, 20), (2, 3, 20), (2, 3, 20), (2, 4, 20)]);
        assert_eq!(
            [81, 82, 91, 100].map(figures),
            [(2, 4, 20), (2, 4, 21), (2, 5, 21), (3, 6, 21)]
        );
    }
}
