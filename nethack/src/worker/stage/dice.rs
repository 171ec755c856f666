//! Rolls what a scenario leaves to chance.

use quaff_protocol::scenario::{Chance, ItemPhrase, OneOf, Span, Stock};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub(super) struct Dice(ChaCha8Rng);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// The bound must be above 0. With 64 bits to divide, the bias is too small to matter.
    fn below(&mut self, bound: u64) -> u64 {
        self.0.next_u64() % bound
    }

    pub(super) fn roll(&mut self, span: Span) -> u32 {
        span.least + self.below(u64::from(span.most - span.least) + 1) as u32
    }

    pub(super) fn happens(&mut self, chance: Chance) -> bool {
        let (above, below) = chance.fraction();
        self.below(below.into()) < above.into()
    }

    pub(super) fn among<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        (!options.is_empty()).then(|| options[self.below(options.len() as u64) as usize])
    }

    pub(super) fn item(
        &mut self,
        item: &OneOf<ItemPhrase>,
        count: Option<Span>,
    ) -> Option<ItemPhrase> {
        let mut phrase = self.among(item.options())?;
        phrase.count = count.map_or(phrase.count, |count| self.roll(count));
        Some(phrase)
    }

    pub(super) fn stock(&mut self, stock: &[Stock]) -> Vec<ItemPhrase> {
        let roll = |it: &Stock| self.happens(it.chance).then(|| self.item(&it.item, it.count))?;
        stock.iter().filter_map(roll).collect()
    }

    /// The HP and their maximum, where `usual` is the maximum that the game has rolled.
    pub(super) fn health(
        &mut self,
        hp: Option<Span>,
        max_hp: Option<Span>,
        usual: i32,
    ) -> (i32, i32) {
        let [max_hp, hp] = [max_hp, hp].map(|span| span.map(|span| self.roll(span) as i32));
        let max_hp = max_hp.unwrap_or(usual.max(hp.unwrap_or(0)));
        (hp.unwrap_or(max_hp), max_hp)
    }
}
