//! Every rule has a test whose name begins with the rule's ID.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// Each family of rules, with the number of its last. They are numbered from 1, without gaps.
#[rustfmt::skip]
const FAMILIES: [(&str, u32); 49] = [
    ("ALC", 5), ("ATT", 4), ("CMB", 17), ("DIF", 20), ("DIP", 3), ("ELB", 2), ("ENC", 3),
    ("EXP", 5), ("FLE", 2), ("GEN", 6), ("HUN", 7), ("IDN", 2), ("LCK", 3), ("LEV", 20),
    ("MAP", 6), ("NUR", 22), ("OBJ", 6), ("PAR", 13), ("POT", 11), ("PRY", 4), ("REG", 3),
    ("RID", 2), ("RND", 3), ("SHP", 2), ("SPL", 1), ("STA", 11), ("TAB", 17), ("TIM", 5),
    ("TRP", 6), ("USE", 4), ("VIS", 2), ("XH", 19),
    ("AMU", 1), ("ATK", 13), ("BRN", 9), ("COR", 7), ("DUN", 8), ("FEA", 7), ("MIN", 5),
    ("MOV", 24), ("PAS", 3), ("PET", 13), ("RNG", 3), ("ROL", 6), ("ROM", 6), ("SCR", 4),
    ("TOO", 9), ("TRA", 6), ("WND", 5),
];

/// Where the tests are, from this crate's folder.
const SOURCES: [&str; 2] = ["src/tests", "../tests/tests/suite"];

fn read_sources(path: &Path, sources: &mut String) {
    if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|entry| read_sources(&entry.unwrap().path(), sources));
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        sources.push_str(&fs::read_to_string(path).unwrap());
    }
}

/// The names of the tests that run, which leaves out the ignored ones.
fn test_names(source: &str) -> Vec<&str> {
    let (mut names, mut attributes) = (Vec::new(), Vec::new());
    for line in source.lines().map(str::trim) {
        if line.starts_with("#[") {
            attributes.push(line);
            continue;
        }
        if attributes.contains(&"#[test]") && !attributes.iter().any(|a| a.starts_with("#[ignore"))
        {
            names.extend(line.strip_prefix("fn ").and_then(|rest| rest.split('(').next()));
        }
        attributes.clear();
    }
    names
}

/// The IDs that a name begins with, as in `map_02_and_03`, `obj_02_to_04` and `nur_04_and_dif_01`.
fn ids_in(name: &str) -> Vec<(&'static str, u32)> {
    let (mut ids, mut family, mut is_range) = (Vec::new(), None, false);
    for word in name.split('_') {
        let named = FAMILIES.iter().find(|(family, _)| family.eq_ignore_ascii_case(word));
        match (named, family, word.parse::<u32>()) {
            (Some(&(named, _)), ..) => family = Some(named),
            (_, Some(family), Ok(number)) if word.len() == 2 => {
                let first = ids.last().filter(|_| is_range).map_or(number, |&(_, last)| last + 1);
                ids.extend((first..=number).map(|number| (family, number)));
                is_range = false;
            }
            _ if matches!(word, "and" | "to") && !ids.is_empty() => is_range = word == "to",
            _ => break,
        }
    }
    ids
}

fn untested(source: &str) -> Vec<String> {
    let tested: BTreeSet<_> = test_names(source).into_iter().flat_map(ids_in).collect();
    let all = FAMILIES.iter().flat_map(|&(family, last)| (1..=last).map(move |n| (family, n)));
    all.filter(|id| !tested.contains(id)).map(|(family, n)| format!("{family}-{n:02}")).collect()
}

#[test]
fn every_rule_has_a_test() {
    let mut sources = String::new();
    for place in SOURCES {
        read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(place), &mut sources);
    }
    let missing = untested(&sources);
    assert!(missing.is_empty(), "no test is named for {}", missing.join(", "));
}

#[test]
fn only_the_beginning_of_the_name_of_a_test_that_runs_counts() {
    let source = [
        "#[test]\nfn obj_02_to_04_and_map_01_and_03_need_06_more() {}",
        "#[test]\n#[ignore]\nfn obj_01_is_ignored() {}",
        "fn obj_05_is_no_test() {}",
        "#[test]\nfn named_late_obj_06() {}",
    ];
    let missing = untested(&source.join("\n"));
    let shown = missing.iter().filter(|id| id.starts_with("MAP") || id.starts_with("OBJ"));
    assert_eq!(
        Vec::from_iter(shown),
        ["MAP-02", "MAP-04", "MAP-05", "MAP-06", "OBJ-01", "OBJ-05", "OBJ-06"]
    );
}
