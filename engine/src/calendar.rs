//! The date and the hour, which the seed picks just as NLE does for the real game.

#![expect(deprecated, reason = "NLE draws the date from ISAAC, which is fixed for good")]

use quaff_protocol::Notice;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rand_isaac::Isaac64Rng;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Moon {
    New,
    Full,
    #[default]
    Partial,
}

/// It stands still for a whole game. The hero is told all of it but the hour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Calendar {
    pub(crate) hour: u8,
    pub(crate) moon: Moon,
    pub(crate) is_friday_13th: bool,
}

impl Calendar {
    pub(crate) fn of(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.wrapping_add(1).to_le_bytes());
        let mut words = Isaac64Rng::from_seed(key);
        let [year, month, day, hour, weekday] = [50, 12, 28, 24, 7].map(|n| words.next_u64() % n);
        Self {
            hour: hour as u8,
            moon: moon_on(100 + year, 30 * month + day + 1),
            is_friday_13th: (weekday, day + 1) == (5, 13),
        }
    }

    pub(crate) fn is_night(self) -> bool {
        !(6..22).contains(&self.hour)
    }

    /// Where Luck starts, and what it goes back to.
    pub(crate) fn resting_luck(self) -> i32 {
        i32::from(self.moon == Moon::Full) - i32::from(self.is_friday_13th)
    }

    pub(crate) fn omens(self) -> impl Iterator<Item = Notice> {
        let omens = [
            (self.moon == Moon::Full, Notice::FullMoon),
            (self.moon == Moon::New, Notice::NewMoon),
            (self.is_friday_13th, Notice::UnluckyDay),
        ];
        omens.into_iter().filter_map(|(holds, notice)| holds.then_some(notice))
    }
}

/// By the church's reckoning: the epact is the moon's age as the year begins, and six moons take
/// 177 days. Years count from 1900.
fn moon_on(year: u64, day_of_year: u64) -> Moon {
    let golden_number = year % 19 + 1;
    let epact = match (11 * golden_number + 18) % 30 {
        24 => 25,
        25 if golden_number > 11 => 26,
        epact => epact,
    };
    match (6 * (day_of_year + epact) + 11) % 177 / 22 % 8 {
        0 => Moon::New,
        4 => Moon::Full,
        _ => Moon::Partial,
    }
}
