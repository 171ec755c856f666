//! BALROG's measure of how far a game of NetHack has come, from 0 to 1.
//!
//! The tables are from BALROG (Paglieri et al., 2024), which worked them out from human games.

/// For the depths from 1 on.
const BY_DEPTH: [f64; 50] = [
    0.0, 0.015392, 0.01754, 0.021221, 0.026482, 0.035429, 0.048461, 0.069581, 0.097709, 0.125586,
    0.161268, 0.206129, 0.256604, 0.292472, 0.308812, 0.324907, 0.340079, 0.352646, 0.365488,
    0.378957, 0.392937, 0.408323, 0.425836, 0.445181, 0.466376, 0.506761, 0.554357, 0.601565,
    0.646505, 0.691311, 0.710109, 0.717646, 0.723212, 0.728441, 0.732776, 0.736853, 0.742146,
    0.747132, 0.753731, 0.76104, 0.767408, 0.772534, 0.777163, 0.781257, 0.785899, 0.789026,
    0.792972, 0.796741, 0.801847, 0.806796,
];

/// For the experience levels from 1 on.
const BY_EXPERIENCE_LEVEL: [f64; 30] = [
    0.0, 0.018478, 0.020812, 0.02416, 0.029109, 0.036888, 0.050758, 0.074536, 0.11705, 0.1791,
    0.254804, 0.332649, 0.414426, 0.494039, 0.577882, 0.626122, 0.656282, 0.681022, 0.701533,
    0.717449, 0.728698, 0.7371, 0.744345, 0.751345, 0.758554, 0.764215, 0.770338, 0.775981,
    0.778335, 0.780456,
];

/// The highest entry that a game reached in either table.
pub(super) fn progression(deepest: u8, highest_level: u8) -> f64 {
    let entry = |table: &[f64], reached: u8| table[usize::from(reached).clamp(1, table.len()) - 1];
    entry(&BY_DEPTH, deepest).max(entry(&BY_EXPERIENCE_LEVEL, highest_level))
}

#[cfg(test)]
mod tests {
    use super::progression;

    #[test]
    fn it_is_the_higher_entry_and_the_last_one_past_the_end_of_a_table() {
        let found = [(0, 0), (1, 1), (2, 1), (2, 2), (10, 9), (10, 10), (53, 30), (1, 255)];
        let expected = [0.0, 0.0, 0.015392, 0.018478, 0.125586, 0.1791, 0.806796, 0.780456];
        assert_eq!(found.map(|(depth, level)| progression(depth, level)), expected);
    }
}
