//! Random streams, and the dice made from their words.

use quaff_catalog::Dice;
use quaff_protocol::scenario::{Chance, Span};
use quaff_protocol::{Dir, Pos, Squares};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::level_id::LevelId;

/// What a stream is for. The numbers are part of its key, so they never change.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Terrain = 1,
    Objects = 2,
    Inhabitants = 3,
    Appearances = 4,
    Hero = 5,
    Placements = 6,
    Play = 7,
    Hallucination = 8,
    BotSeed = 9,
    Plan = 10,
    Contents = 11,
}

/// ChaCha8 supplies only the words. All arithmetic on them is here, where no update can change it.
#[derive(Clone)]
pub(crate) struct Stream(ChaCha8Rng);

impl Stream {
    pub(crate) fn new(seed: u64, purpose: Purpose) -> Self {
        Self::keyed(seed, [purpose as u8, 0, 0])
    }

    pub(crate) fn for_level(seed: u64, purpose: Purpose, level: LevelId) -> Self {
        Self::keyed(seed, [purpose as u8, level.depth, level.branch as u8])
    }

    /// For what is in a container that has not been opened.
    pub(crate) fn for_contents(seed: u64, key: u16) -> Self {
        let [low, high] = key.to_le_bytes();
        Self::keyed(seed, [Purpose::Contents as u8, low, high])
    }

    fn keyed(seed: u64, label: [u8; 3]) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..11].copy_from_slice(&label);
        Self(ChaCha8Rng::from_seed(key))
    }

    /// How many words are used. The key follows from the game's seed, so this is all its state.
    pub(crate) fn position(&self) -> u64 {
        self.0.get_word_pos() as u64
    }

    pub(crate) fn at(mut self, position: u64) -> Self {
        self.0.set_word_pos(position.into());
        self
    }

    #[inline]
    pub(crate) fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// Exactly uniform below `bound`, by multiplication with rejection. No choice costs no word.
    #[inline]
    fn below_u32(&mut self, bound: u32) -> u32 {
        if bound <= 1 {
            return 0;
        }
        loop {
            let product = u64::from(self.word()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// 0..bound-1, and 0 if the bound is not positive.
    #[inline]
    pub(crate) fn below(&mut self, bound: i32) -> i32 {
        self.below_u32(bound.max(0) as u32) as i32
    }

    /// least..most, both included.
    #[inline]
    pub(crate) fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.below(most - least + 1)
    }

    #[inline]
    pub(crate) fn die(&mut self, sides: i32) -> i32 {
        1 + self.below(sides)
    }

    pub(crate) fn dice(&mut self, count: i32, sides: i32) -> i32 {
        (0..count).map(|_| self.die(sides)).sum()
    }

    pub(crate) fn roll(&mut self, dice: Dice) -> i32 {
        self.dice(dice.count.into(), dice.sides.into())
    }

    pub(crate) fn roll_all(&mut self, dice: &[Dice]) -> i32 {
        dice.iter().map(|&dice| self.roll(dice)).sum()
    }

    #[inline]
    pub(crate) fn chance(&mut self, numerator: i32, denominator: i32) -> bool {
        self.below(denominator) < numerator
    }

    #[inline]
    pub(crate) fn one_in(&mut self, denominator: i32) -> bool {
        self.chance(1, denominator)
    }

    pub(crate) fn happens(&mut self, chance: Chance) -> bool {
        let (numerator, denominator) = chance.fraction();
        self.below_u32(denominator) < numerator
    }

    /// A checked scenario's spans all fit.
    pub(crate) fn within(&mut self, span: Span) -> i32 {
        self.between(span.least as i32, span.most as i32)
    }

    /// Starts at 1, and adds 1 for as long as a chance of one in `odds` succeeds. It stops at 5, or
    /// at a third of the hero's level if that is more.
    pub(crate) fn tail(&mut self, odds: i32, hero_level: u8) -> i32 {
        let most = i32::from(hero_level / 3).max(5);
        (1..most).find(|_| !self.one_in(odds)).unwrap_or(most)
    }

    /// `value` multiplied or divided by a factor that is mostly between 1 and 2, and seldom far
    /// more.
    pub(crate) fn spread(&mut self, value: i32, hero_level: u8) -> i32 {
        let thousandths = self.between(1000, 1999) * self.tail(4, hero_level);
        if self.one_in(2) { value * thousandths / 1000 } else { value * 1000 / thousandths }
    }

    /// A roll below `bound` that good Luck makes smaller.
    pub(crate) fn lucky(&mut self, bound: i32, luck: i32) -> i32 {
        let pull = if bound <= 15 { (luck.abs() + 1) / 3 * luck.signum() } else { luck };
        let roll = self.below(bound);
        if pull == 0 || self.one_in(37 + pull.abs()) {
            roll
        } else {
            (roll - pull).clamp(0, bound - 1)
        }
    }

    pub(crate) fn direction(&mut self) -> Dir {
        self.pick_from(quaff_catalog::Named::ALL)
    }

    /// `options` must not be empty.
    pub(crate) fn pick_from<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as i32) as usize]
    }

    /// Picks from a table of values and their weights, of which one must be above 0.
    pub(crate) fn pick_by_odds<T: Copy>(&mut self, table: &[(T, i32)]) -> T {
        self.weighted(table, |(_, odds)| odds).unwrap_or(table[0]).0
    }

    pub(crate) fn pick<T>(&mut self, mut options: impl Iterator<Item = T> + Clone) -> Option<T> {
        options.nth(self.below(options.clone().count() as i32) as usize)
    }

    pub(crate) fn pick_square(&mut self, squares: &Squares) -> Option<Pos> {
        let mut skipped = self.below(squares.count() as i32);
        squares.runs().find_map(|(start, length)| {
            skipped -= length;
            (skipped < 0).then(|| Pos::new(start.x + length + skipped, start.y))
        })
    }

    /// Picks in proportion to weight; `None` if all weights are 0.
    pub(crate) fn weighted<T: Copy>(
        &mut self,
        options: &[T],
        weight: impl Fn(T) -> i32,
    ) -> Option<T> {
        let mut roll = self.below(options.iter().map(|&option| weight(option)).sum());
        options.iter().copied().find(|&option| {
            roll -= weight(option);
            roll < 0
        })
    }
}
