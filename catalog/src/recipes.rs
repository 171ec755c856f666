//! What potions make when they are mixed.

use schemars::JsonSchema;
use serde::Serialize;

use crate::ItemKind::{self, *};

/// What comes of mixing any potion of `first` with any of `second`, whichever is dipped.
#[derive(Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Recipe {
    /// The kinds that one of the two potions can be.
    pub first: &'static [ItemKind],
    /// The kinds that the other can be.
    pub second: &'static [ItemKind],
    /// What the mixture becomes.
    pub result: ItemKind,
    /// Its chance, in thirds.
    pub thirds: u8,
    /// What comes out the other times. Null is as if there were no recipe.
    pub otherwise: Option<ItemKind>,
}

const fn sure(first: &'static [ItemKind], second: &'static [ItemKind], result: ItemKind) -> Recipe {
    Recipe { first, second, result, thirds: 3, otherwise: None }
}

const GAIN: &[ItemKind] = &[PotionOfGainLevel, PotionOfGainEnergy];
const HEALING: &[ItemKind] = &[PotionOfHealing, PotionOfExtraHealing, PotionOfFullHealing];
const BEFUDDLING: &[ItemKind] = &[PotionOfHallucination, PotionOfBlindness, PotionOfConfusion];

impl Recipe {
    /// Every recipe.
    pub const ALL: &[Self] = &[
        sure(
            &[PotionOfHealing],
            &[PotionOfSpeed, PotionOfGainLevel, PotionOfGainEnergy],
            PotionOfExtraHealing,
        ),
        sure(&[PotionOfExtraHealing], GAIN, PotionOfFullHealing),
        sure(&[PotionOfFullHealing], GAIN, PotionOfGainAbility),
        sure(HEALING, &[PotionOfSickness], PotionOfFruitJuice),
        sure(HEALING, BEFUDDLING, PotionOfWater),
        Self {
            thirds: 2,
            otherwise: Some(PotionOfEnlightenment),
            ..sure(GAIN, &[PotionOfConfusion], PotionOfBooze)
        },
        sure(GAIN, &[PotionOfFruitJuice], PotionOfSeeInvisible),
        sure(GAIN, &[PotionOfBooze], PotionOfHallucination),
        sure(&[PotionOfFruitJuice], &[PotionOfSickness], PotionOfSickness),
        sure(&[PotionOfFruitJuice], &[PotionOfSpeed, PotionOfEnlightenment], PotionOfBooze),
        sure(&[PotionOfEnlightenment], &[PotionOfBooze], PotionOfConfusion),
        Self {
            thirds: 2,
            ..sure(&[PotionOfEnlightenment], &[PotionOfLevitation], PotionOfGainLevel)
        },
    ];

    /// The recipe for these two potions, in either order, if there is one.
    pub fn of(one: ItemKind, other: ItemKind) -> Option<&'static Self> {
        Self::ALL.iter().find(|recipe| {
            let fits = |a, b| recipe.first.contains(&a) && recipe.second.contains(&b);
            fits(one, other) || fits(other, one)
        })
    }
}
