//! The 95% interval of the mean of a figure that lies between two known bounds.
//!
//! An interval that is made from the sample alone knows nothing of a rare large value that the
//! sample missed: fifty scores of 0 would give 0 to 0. So this is Gaffke's interval. For the upper
//! end it adds one game at the upper bound to the sample, gives all games random weights that sum
//! to 1, and takes the value that the weighted mean exceeds with a chance of 2.5%. The lower end
//! is the mirror image. On a sample of wins and losses that is the exact interval of Clopper and
//! Pearson, and on a large sample it approaches the normal one.

use super::share::Z;

/// The lower end of the interval. `groups` has each value, with the number of games that had it.
pub(crate) fn lowest_mean(groups: impl Iterator<Item = (f64, f64)>, floor: f64) -> f64 {
    floor + least_distance(&distances_to(floor, groups))
}

pub(crate) fn highest_mean(groups: impl Iterator<Item = (f64, f64)>, ceiling: f64) -> f64 {
    ceiling - least_distance(&distances_to(ceiling, groups))
}

/// The chance that the weighted mean is at most `mean`. It is 2.5% at the interval's lower end.
/// Any that is not small is given as 1.
pub(crate) fn chance_of_at_most(
    groups: impl Iterator<Item = (f64, f64)>,
    floor: f64,
    mean: f64,
) -> f64 {
    let (groups, distance) = (distances_to(floor, groups), mean - floor);
    let sum = |term: fn(&Group) -> f64| groups.iter().map(term).sum::<f64>();
    let games = sum(|group| group.games);
    let center = sum(|group| group.games * group.distance) / games;
    let squares = groups.iter().map(|group| group.games * (group.distance - center).powi(2));
    // The approximation loses its digits at the center.
    if distance >= center - 0.05 * squares.sum::<f64>().sqrt() / games {
        return 1.0;
    }
    let tail = search(&groups, |tail| tail.distance < distance);
    libm::erfc(tail.deviations / std::f64::consts::SQRT_2) / 2.0
}

fn distances_to(bound: f64, groups: impl Iterator<Item = (f64, f64)>) -> Vec<Group> {
    let groups = groups.chain([(bound, 1.0)]);
    groups.map(|(value, games)| Group { distance: (bound - value).abs(), games }).collect()
}

/// The games that lie equally far from a bound.
struct Group {
    distance: f64,
    games: f64,
}

/// The distance from the bound that the weighted mean undercuts with a chance of 2.5%.
fn least_distance(groups: &[Group]) -> f64 {
    search(groups, |tail| tail.deviations > Z).distance
}

/// The last point of the tail that is too near the bound.
fn search(groups: &[Group], is_too_near: impl Fn(Tail) -> bool) -> Tail {
    let farthest = groups.iter().map(|group| group.distance).fold(0.0, f64::max);
    if farthest == 0.0 {
        return Tail { distance: 0.0, deviations: f64::INFINITY };
    }
    // The offset may be of any magnitude, so the search is on its logarithm.
    let (mut too_near, mut too_far) = (farthest.ln() - 30.0, farthest.ln() + 15.0);
    for _ in 0..36 {
        let middle = f64::midpoint(too_near, too_far);
        *if is_too_near(saddlepoint(groups, middle.exp())) {
            &mut too_near
        } else {
            &mut too_far
        } = middle;
    }
    saddlepoint(groups, too_near.exp())
}

struct Tail {
    distance: f64,
    /// How rare a weighted mean of at most that distance is, as a normal quantile.
    deviations: f64,
}

/// The saddlepoint approximation, in Barndorff-Nielsen's form, which takes the place of drawing
/// the weights. The likeliest way for the mean to lie near the bound is to weight each game by
/// `1 / (distance + offset)`, so each `offset` stands for one point of the tail.
fn saddlepoint(groups: &[Group], offset: f64) -> Tail {
    let sum = |term: &dyn Fn(f64) -> f64| {
        groups.iter().map(|group| group.games * term(group.distance + offset)).sum::<f64>()
    };
    let harmonic_mean = sum(&|_| 1.0) / sum(&f64::recip);
    let root = (2.0 * sum(&|shifted| (shifted / harmonic_mean).ln())).sqrt();
    let curvature = sum(&|shifted| (harmonic_mean / shifted - 1.0).powi(2)).sqrt();
    Tail { distance: harmonic_mean - offset, deviations: root + (curvature / root).ln() / root }
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use super::*;

    /// `sorted` holds the sample, whose values all lie from `floor` to `ceiling`.
    fn mean_interval(sorted: &[u32], floor: f64, ceiling: f64) -> [f64; 2] {
        let groups = sorted.chunk_by(u32::eq).map(|equal| (equal[0].into(), equal.len() as f64));
        [lowest_mean(groups.clone(), floor), highest_mean(groups, ceiling)]
    }

    #[test]
    fn on_wins_and_losses_it_is_the_exact_binomial_interval() {
        for (wins, games, exact) in [
            (0, 1, [0.0, 0.975]),
            (0, 50, [0.0, 0.0711]),
            (5, 100, [0.0164, 0.1128]),
            (50, 100, [0.3983, 0.6017]),
            (20, 20, [0.8316, 1.0]),
        ] {
            let sample = Vec::from_iter((0..games).map(|at| u32::from(at >= games - wins)));
            let found = mean_interval(&sample, 0.0, 1.0);
            let is_near = |end: usize| (found[end] - exact[end]).abs() < 0.002;
            assert!(is_near(0) && is_near(1), "{wins} of {games}: {found:?}");
        }
    }

    #[test]
    fn on_wins_and_losses_its_chance_is_that_of_the_sign_test() {
        for (wins, losses, exact) in
            [(5.0, 0.0, 0.03125), (9.0, 1.0, 0.01074), (30.0, 10.0, 0.00111)]
        {
            let groups = [(1.0, wins), (0.0, 25.0), (-1.0, losses)];
            let chance = chance_of_at_most(groups.into_iter(), -1.0, 0.0);
            assert!((chance / exact - 1.0).abs() < 0.05, "{wins} to {losses}: {chance}");
        }
    }

    #[test]
    fn on_a_large_sample_it_is_the_normal_interval() {
        for count in [400, 1_000_000] {
            let sample = Vec::from_iter((0..count).map(|at| at / (count / 100)));
            let [low, high] = mean_interval(&sample, 0.0, 99.0);
            let normal = 2.0 * Z * 28.866 / f64::from(count).sqrt();
            assert!(((high - low) / normal - 1.0).abs() < 0.1, "{low} to {high}");
            assert!(low < 49.5 && 49.5 < high);
        }
    }

    #[test]
    fn it_holds_the_true_mean_in_95_percent_of_runs_whatever_the_distribution() {
        const RUNS: u32 = 1000;
        // Each maps a thousand equally likely rolls to values up to its ceiling.
        type Shape = fn(u32) -> u32;
        let shapes: [(&str, u32, Shape); 6] = [
            ("a rare win", 2800, |roll| if roll < 37 { 2800 } else { 0 }),
            ("a very rare hoard", 100_000, |roll| if roll < 2 { 100_000 } else { roll % 5 }),
            ("a rare disaster", 1000, |roll| if roll < 20 { 0 } else { 1000 - roll % 3 }),
            ("a long tail", 1000, |roll| 1000 / (roll + 1)),
            ("even", 19, |roll| roll % 20),
            ("a coin", 1, |roll| roll % 2),
        ];
        for (name, ceiling, shape) in shapes {
            let mean = f64::from((0..1000).map(shape).sum::<u32>()) / 1000.0;
            for games in [5, 50, 300] {
                let mut dice = ChaCha8Rng::seed_from_u64(games);
                let holds = |_: &u32| {
                    let mut sample =
                        Vec::from_iter((0..games).map(|_| shape(dice.next_u32() % 1000)));
                    sample.sort_unstable();
                    let [low, high] = mean_interval(&sample, 0.0, ceiling.into());
                    (low..=high).contains(&mean)
                };
                let held = (0..RUNS).filter(holds).count();
                println!("{name}, {games} games: {held} of {RUNS}");
                // That is two standard errors of the simulation below 95%.
                assert!(held >= 936, "{name}, {games} games: {held} of {RUNS}");
            }
        }
    }
}
