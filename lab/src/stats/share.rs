//! The 95% interval of a share, such as a win rate.

/// The normal quantile that leaves 2.5% in each tail.
pub(super) const Z: f64 = 1.959_963_984_540_054;
/// The Poisson means at which 1, 2 and 3 or more events have a chance of 2.5%.
const POISSON_BOUNDS: [f64; 3] = [0.025_317_8, 0.242_209, 0.618_672];

/// Wilson's score interval. By itself that holds a rare share in as few as 84% of runs, so after
/// just one to three successes, or failures, that end is the exact bound for a rare event. It
/// then holds a share in 95% of runs on average. From 20 trials on, it holds any in 91% or more.
pub(crate) fn share_interval(successes: u64, trials: u64) -> [f64; 2] {
    if trials == 0 {
        return [0.0, 1.0];
    }
    [lower_end(successes, trials as f64), 1.0 - lower_end(trials - successes, trials as f64)]
}

fn lower_end(successes: u64, trials: f64) -> f64 {
    if let 1..=3 = successes {
        return POISSON_BOUNDS[successes as usize - 1] / trials;
    }
    let share = successes as f64 / trials;
    let spread = Z * (share * (1.0 - share) / trials + (Z / trials / 2.0).powi(2)).sqrt();
    // This form of the root has no subtraction, so it is exactly 0 for a share of 0.
    share * share / (share + Z * Z / trials / 2.0 + spread)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_wilson_s_textbook_intervals() {
        let rounded = |ends: [f64; 2]| ends.map(|end| (end * 1e4).round() / 1e4);
        assert_eq!(rounded(share_interval(50, 100)), [0.4038, 0.5962]);
        assert_eq!(rounded(share_interval(0, 20)), [0.0, 0.1611]);
        assert_eq!(share_interval(20, 20)[1], 1.0);
    }

    /// The exact chance that the interval holds `share`, summed over the binomial distribution.
    fn coverage(trials: u64, share: f64) -> f64 {
        let mut chance = (1.0 - share).powi(trials as i32);
        let mut covered = 0.0;
        for successes in 0..=trials {
            let [low, high] = share_interval(successes, trials);
            covered += if (low..=high).contains(&share) { chance } else { 0.0 };
            chance *= (trials - successes) as f64 / (successes + 1) as f64 * share / (1.0 - share);
        }
        covered
    }

    #[test]
    fn it_holds_rare_shares_as_well_as_common_ones() {
        for trials in (1..=50).chain([100, 500]) {
            let all = (1..=1000).map(|at| coverage(trials, f64::from(at) / 2000.0));
            let mean = all.sum::<f64>() / 1000.0;
            // The worst share lies just outside one of the intervals.
            let edges = (1..=trials).map(|successes| share_interval(successes, trials)[0] - 1e-9);
            let shares = edges.map(|edge| edge.min(1.0 - edge));
            let least = shares.map(|share| coverage(trials, share)).fold(1.0, f64::min);
            println!("{trials} games: at least {least:.3}, {mean:.3} on average");
            let stated = if trials < 20 { 0.87 } else { 0.915 };
            assert!(least > stated && mean > 0.95, "{trials} games: {least}, {mean}");
        }
    }
}
