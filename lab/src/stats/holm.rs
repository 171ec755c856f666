//! Holm's correction, for many tests at once.

/// A p-value, after allowing for the other tests.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Corrected {
    pub(crate) p_value: f64,
    /// How many tests it had to allow for: itself and those that are less clear.
    pub(crate) tests: usize,
}

/// If all that come out below some rate are believed, the chance of believing any false one is at
/// most that rate, however the tests depend on each other.
pub(crate) fn holm(p_values: &[f64]) -> Vec<Corrected> {
    let mut order = Vec::from_iter(0..p_values.len());
    order.sort_by(|&one, &other| p_values[one].total_cmp(&p_values[other]));
    let (mut corrected, mut p_value) = (vec![Corrected::default(); order.len()], 0.0_f64);
    for (clearer, &index) in order.iter().enumerate() {
        let tests = order.len() - clearer;
        p_value = p_value.max(p_values[index] * tests as f64).min(1.0);
        corrected[index] = Corrected { p_value, tests };
    }
    corrected
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_allows_for_the_less_clear_ones_and_none_overtakes_a_clearer_one() {
        let corrected = super::holm(&[0.04, 0.01, 0.6, 0.03, 0.7]);
        let percents = Vec::from_iter(corrected.iter().map(|it| (it.p_value * 100.0).round()));
        assert_eq!(percents, [12.0, 5.0, 100.0, 12.0, 100.0]);
    }
}
