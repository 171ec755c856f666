//! Simulates comparisons of bots whose true difference is known.

use super::paired_test::PairedTest;
use super::result::Compared;
use crate::contest::Method::{FixedSample, Sequential};
use crate::contest::simulation::{Dice, Shape, depth, mean, runs, score, terms};
use crate::contest::{Evidence, Terms, Verdict};
use crate::metric::Metric;
use crate::readings::Readings;

const RARE_WIN: Shape = |roll| if roll < 37 { 2800 } else { 0 };
/// Nearly always worse than a steady 10, and yet better on average.
const GAMBLER: Shape = |roll| if roll < 10 { 2800 } else { 0 };
const COIN: Shape = |roll| roll % 2;

struct Trial<'a> {
    test: PairedTest<'a>,
    sides: [Readings; 2],
}

impl<'a> Trial<'a> {
    fn of(terms: &'a Terms, seeds: u64, pair: impl FnMut() -> [f64; 2]) -> Self {
        let sides = [(); 2].map(|()| terms.no_readings.clone());
        let mut trial = Self { test: PairedTest::new(terms), sides };
        trial.play(seeds, pair);
        trial
    }

    /// As a comparison does, until it stops or the seeds run out.
    fn play(&mut self, seeds: u64, mut pair: impl FnMut() -> [f64; 2]) {
        let _ = (0..seeds).try_for_each(|_| {
            let [old, new] = pair();
            self.sides[0].add_value(old);
            self.sides[1].add_value(new);
            self.test.add(new - old, self.sides.each_ref())
        });
    }

    fn evidence(&self) -> Evidence<'_> {
        self.test.evidence(self.sides.each_ref())
    }

    fn result(&self) -> Compared {
        self.test.conclude(self.sides.each_ref())
    }
}

fn bots(shapes: [Shape; 2], run: u64) -> impl FnMut() -> [f64; 2] {
    let mut dice = Dice::new(run);
    move || shapes.map(|shape| dice.play(shape))
}

fn scores_up_to(ceiling: u32) -> Terms {
    terms(Metric::Score, Sequential, "small").with_ceiling(Some(ceiling), None).unwrap()
}

/// In how many runs the interval holds the true difference.
fn held(terms: &Terms, shapes: [Shape; 2], seeds: u64, runs: u64) -> u64 {
    let truth = mean(shapes[1]) - mean(shapes[0]);
    let holds = |run: &u64| {
        let [low, high] = Trial::of(terms, seeds, bots(shapes, *run)).evidence().interval();
        (low..=high).contains(&truth)
    };
    (0..runs).filter(holds).count() as u64
}

#[test]
fn equal_results_are_no_difference_within_the_default_budget() {
    let mut dice = Dice::new(0);
    let heavy_tailed = || [dice.play(|roll| 200 << roll.trailing_zeros().min(4)); 2];
    for compared in [
        Trial::of(&terms(Metric::WinRate, Sequential, ""), 10_000, || [0.0; 2]).result(),
        Trial::of(&terms(Metric::Depth, Sequential, ""), 10_000, || [3.0; 2]).result(),
        Trial::of(&scores_up_to(4000), 10_000, heavy_tailed).result(),
    ] {
        assert_eq!(compared.verdict, Verdict::NoDifference, "{compared}");
    }
}

#[test]
fn scores_of_0_do_not_show_that_neither_bot_ever_wins() {
    for terms in [scores_up_to(4000), terms(Metric::Score, FixedSample, "dungeon")] {
        let compared = Trial::of(&terms, 100, || [0.0; 2]).result();
        assert_eq!(compared.verdict, Verdict::Inconclusive);
        assert!(compared.interval[1] > 105.0, "{compared}");
    }
}

#[test]
fn a_score_over_the_ceiling_is_reported() {
    let compared = Trial::of(&scores_up_to(100), 3, || [0.0, 500.0]).result();
    assert_eq!((compared.ceiling, compared.above_ceiling), (100, 3));
    assert!(compared.interval[1] >= compared.difference);
    assert!(compared.to_string().contains("3 games went over 100 points"), "{compared}");
}

#[test]
fn the_interval_holds_the_true_difference_wherever_the_test_stops() {
    let cases: [(Metric, [Shape; 2]); 6] = [
        (Metric::Score, [|_| 0, RARE_WIN]),
        (Metric::Score, [RARE_WIN; 2]),
        (Metric::Score, [|_| 10, GAMBLER]),
        (Metric::Depth, [|_| 2, |roll| if roll < 60 { 20 } else { 1 }]),
        (Metric::WinRate, [|_| 0, |roll| (roll < 30).into()]),
        (Metric::WinRate, [COIN; 2]),
    ];
    for (index, (metric, shapes)) in cases.into_iter().enumerate() {
        let held = held(&terms(metric, Sequential, "small"), shapes, 400, 100);
        println!("sequential, case {index}: {held} of 100");
        assert!(held >= 95, "case {index}: {held} of 100");
    }
}

#[test]
fn long_tailed_scores_of_equal_bots_seldom_give_a_false_verdict() {
    let terms = scores_up_to(1024);
    let is_false = |run: &u64| {
        let pair = bots([|roll| roll.trailing_zeros().pow(2); 2], *run);
        matches!(
            Trial::of(&terms, 200, pair).evidence().verdict(),
            Verdict::Better | Verdict::Worse
        )
    };
    assert!((0..40).filter(is_false).count() <= 2);
}

#[test]
fn the_interval_of_a_fixed_sample_holds_the_true_difference() {
    let seldom_wins: Shape = |roll| if roll < 20 { 25_000 } else { score(roll) };
    let cases: [(&str, Metric, &str, [Shape; 2]); 13] = [
        ("even wins", Metric::WinRate, "small", [COIN; 2]),
        ("rare wins", Metric::WinRate, "small", [|_| 0, |roll| (roll < 30).into()]),
        ("a rare win's score", Metric::Score, "small", [|_| 0, RARE_WIN]),
        ("a gambler", Metric::Score, "small", [|_| 10, GAMBLER]),
        ("equal depths", Metric::Depth, "dungeon", [depth; 2]),
        ("greater depths", Metric::Depth, "dungeon", [depth, |roll| depth(roll) + 2]),
        (
            "rare crashes",
            Metric::Depth,
            "dungeon",
            [depth, |roll| if roll % 20 == 0 { 1 } else { depth(roll) + 1 }],
        ),
        ("skewed depths against steady", Metric::Depth, "dungeon", [|_| 4, depth]),
        ("equal skewed scores", Metric::Score, "dungeon", [score; 2]),
        ("doubled skewed scores", Metric::Score, "dungeon", [score, |roll| 2 * score(roll)]),
        ("skewed against steady", Metric::Score, "dungeon", [|roll| 500 + roll / 2, score]),
        ("rare wins of the dungeon", Metric::Score, "dungeon", [score, seldom_wins]),
        (
            "a skewed counter",
            Metric::Counter,
            "dungeon",
            [|roll| score(roll) / 100, |roll| score(roll) / 50],
        ),
    ];
    for (name, metric, scenario, shapes) in cases {
        let (terms, runs) = (terms(metric, FixedSample, scenario), runs(60));
        let sizes: &[u64] = if runs > 60 { &[10, 40, 200] } else { &[10, 40] };
        for &seeds in sizes {
            let held = held(&terms, shapes, seeds, runs);
            println!("{name}, {seeds} seeds: {held} of {runs}");
            // That allows for two standard errors of the simulation.
            let least = 0.95 * runs as f64 - 2.0 * (0.0475 * runs as f64).sqrt();
            assert!(held as f64 >= least, "{name}, {seeds} seeds: {held} of {runs}");
        }
    }
}

#[test]
fn a_gambler_in_the_dungeon_fools_a_fixed_sample_unless_a_ceiling_is_given() {
    let (usual, runs) = (terms(Metric::Score, FixedSample, "dungeon"), runs(60));
    let strict = usual.clone().with_ceiling(Some(2800), None).unwrap();
    let [usual, strict] = [usual, strict].map(|terms| held(&terms, [|_| 10, GAMBLER], 40, runs));
    println!("a gambler in the dungeon: {usual} of {runs}, and {strict} with a ceiling");
    assert!(usual * 2 < runs && strict * 100 >= runs * 95, "{usual} and {strict} of {runs}");
}

#[test]
fn forty_fixed_seeds_show_a_clear_lead_that_a_sequential_test_often_misses() {
    let cases: [(Metric, [Shape; 2]); 3] = [
        (Metric::WinRate, [|roll| (roll < 300).into(), |roll| (roll < 750).into()]),
        (Metric::Depth, [depth, |roll| depth(roll) + 3]),
        (Metric::Score, [|roll| score(roll) / 10, score]),
    ];
    for (metric, shapes) in cases {
        let runs = runs(20);
        let [fixed, sequential] = [FixedSample, Sequential].map(|method| {
            let terms = terms(metric, method, "dungeon");
            let verdict = |run| Trial::of(&terms, 40, bots(shapes, run)).evidence().verdict();
            (0..runs).filter(|&run| verdict(run) == Verdict::Better).count() as u64
        });
        println!("a lead in {metric:?}: {fixed} of {runs} fixed, and {sequential} sequential");
        assert!(fixed * 10 >= runs * 8 && fixed >= sequential, "{metric:?}: {fixed} of {runs}");
    }
}

#[test]
fn the_seeds_that_are_said_to_be_needed_are_about_right() {
    let wins: [Shape; 2] = [|roll| (roll < 400).into(), |roll| (roll < 550).into()];
    let depths: [Shape; 2] = [depth, |roll| depth(roll) + 1];
    for (metric, method, shapes) in [
        (Metric::WinRate, FixedSample, wins),
        (Metric::Depth, FixedSample, depths),
        (Metric::WinRate, Sequential, wins),
    ] {
        let (terms, runs) = (terms(metric, method, "dungeon"), runs(40));
        let is_settled = |run: u64, more: u64| {
            let trial = Trial::of(&terms, 40 + more, bots(shapes, run));
            trial.evidence().verdict() != Verdict::Inconclusive
        };
        let needed = |run| Trial::of(&terms, 40, bots(shapes, run)).result().seeds_needed;
        let mut asked = Vec::from_iter((0..runs).filter_map(|run| Some((needed(run)?, run))));
        asked.sort_unstable();
        let share = |more: &dyn Fn(u64) -> u64| {
            let settled = asked.iter().filter(|&&(own, run)| is_settled(run, more(own)));
            100 * settled.count() / asked.len()
        };
        let quartiles = [1, 2, 3].map(|quarter| asked[asked.len() * quarter / 4].0);
        let [own, median, quarter] =
            [share(&|own| own), share(&|_| quartiles[1]), share(&|_| quartiles[1] / 4)];
        println!("{metric:?}, {method:?}: {} asked for {quartiles:?} more seeds", asked.len());
        println!(
            "  settled: {own}% by their own, {median}% by the median, {quarter}% by a quarter"
        );
        assert!(own >= 60 && median >= 60 && quarter < 50, "{own}, {median}, {quarter}");
    }
}
