//! Agreement with the histograms of the real game in `measured/`, whose README gives the method.

mod chi_square;
mod experiments;

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use chi_square::{Histogram, p_value};
use experiments::Experiment;

/// 1% for the whole family of histograms, shared out equally.
const SIGNIFICANCE: f64 = 0.01 / NAMES.len() as f64;

#[derive(Deserialize)]
struct Measured {
    n: u32,
    histogram: Histogram,
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("measured")
}

/// Whether as many samples of an experiment could have come from the real game.
fn agrees(name: &str, rules: &str, experiment: Experiment) -> bool {
    let text = fs::read_to_string(folder().join(format!("{name}.json"))).unwrap();
    let real: Measured = serde_json::from_str(&text).unwrap();
    assert_eq!(real.histogram.values().sum::<u32>(), real.n);
    let mut ours = Histogram::new();
    for result in experiment.samples(rules).take(real.n as usize) {
        *ours.entry(result).or_default() += 1;
    }
    let p = p_value(&real.histogram, &ours);
    println!("{name} under {rules}: p = {p:.4}");
    if real.histogram.len() == 1 { ours == real.histogram } else { p >= SIGNIFICANCE }
}

/// A test for each file, under the file's name.
macro_rules! histograms {
    ($($name:ident: $experiment:expr,)*) => {
        const NAMES: &[&str] = &[$(stringify!($name)),*];
        $(
            #[test]
            fn $name() {
                use experiments::*;
                assert!(agrees(stringify!($name), "nethack-3.6.7", $experiment));
            }
        )*
    };
}

histograms! {
    alchemy_20_extra_healing_into_gain_level: full_healing_made(),
    alchemy_healing_into_gain_energy: mixture("healing", "gain energy"),
    alchemy_levitation_into_enlightenment: mixture("levitation", "enlightenment"),
    extra_healing_hp_blessed: hp_healed("blessed"),
    extra_healing_hp_cursed: hp_healed("cursed"),
    extra_healing_hp_uncursed: hp_healed("uncursed"),
    extra_healing_max_hp_blessed: max_hp_gained("blessed"),
    extra_healing_max_hp_cursed: max_hp_gained("cursed"),
    extra_healing_max_hp_uncursed: max_hp_gained("uncursed"),
    levitation_cursed_damage_already_levitating: head_bump_aloft(),
    levitation_cursed_damage_bare_head: head_bump(None),
    levitation_cursed_damage_metal_helm: head_bump(Some("+0 dwarvish iron helm (worn)")),
    levitation_turns_blessed: turns_aloft("blessed"),
    levitation_turns_uncursed: turns_aloft("uncursed"),
    nurse_corpse_poison_resistance: resistance_from_corpse(),
    nurse_damage_armed_hero: nurse_damage(),
    nurse_departure_xl10_hp80: nurse_departure(10, 80),
    nurse_departure_xl1_hp34: nurse_departure(1, 34),
    nurse_hp_healed: nurse_healing(),
    nurse_max_hp_gain_xl10_hp80: nurse_growth(10, 80),
    nurse_tin_poison_resistance: resistance_from_tin(),
    paralysis_turns_blessed: turns_frozen("blessed"),
    paralysis_turns_cursed: turns_frozen("cursed"),
    paralysis_turns_uncursed: turns_frozen("uncursed"),
    starting_hp_healer: starting_hp("healer"),
    starting_hp_tourist: starting_hp("tourist"),
    starting_hp_valkyrie: starting_hp("valkyrie"),
    starting_hp_wizard: starting_hp("wizard"),
}

#[test]
fn every_histogram_has_a_test() {
    let files = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> =
        files.filter_map(|file| Some(file.to_str()?.strip_suffix(".json")?.to_owned())).collect();
    names.sort();
    assert_eq!(names, NAMES);
}

#[test]
fn the_wiki_ruleset_fails_where_it_differs_from_the_real_game() {
    use experiments::*;
    assert!(!agrees("nurse_hp_healed", "wiki", nurse_healing()));
    assert!(!agrees("nurse_departure_xl1_hp34", "wiki", nurse_departure(1, 34)));
    assert!(!agrees("levitation_cursed_damage_already_levitating", "wiki", head_bump_aloft()));
}
