//! Whatever the futures come to, the words of a finding agree with the table under them.

use quaff_protocol::{Action, Scenario};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::death::Death;
use super::finding::Diagnosis;
use super::judgement::{Background, Judgement};
use super::settings::Autopsy;
use super::trial::Trial;
use crate::options::RunOptions;
use crate::player::Player;
use crate::setup::Setup;

fn a_death() -> Death {
    let cell = "map = '@.'\nhero = { hp = 1, max_hp = 1 }\nmonsters = [{ kind = 'owlbear' }]";
    let setup = Setup::new("cell", Scenario::from_toml(cell).unwrap());
    let explorer: Player = "explorer".parse().unwrap();
    let played = explorer.play(&setup, 0, &RunOptions::default(), None).unwrap();
    Death::read(&played.recording().unwrap(), 10).unwrap()
}

/// The actions have about the same risk as the played one, or any other. They share some luck.
fn random_trials(dice: &mut ChaCha8Rng, futures: u32) -> Vec<Trial> {
    let mut below = |limit: u32| dice.next_u32() % limit;
    let common = Vec::from_iter((0..futures).map(|_| below(1000)));
    let risk = [0, 10, 40, 130, 500, 900, 990, below(1000)][below(8) as usize];
    let trial = |preference: usize| {
        let own_risk = [risk, risk, risk, risk / 2, risk / 8, below(1000)][below(6) as usize];
        let risk = if preference == 0 { risk } else { own_risk };
        let luck = common.iter().map(|&luck| if below(3) == 0 { below(1000) } else { luck });
        let survived = luck.map(|luck| luck >= risk).collect();
        Trial {
            preference,
            survived,
            ..Trial::of(Action::Wait { count: Some(2 + preference as u32) })
        }
    };
    (0..1 + (risk as usize + 3) % 6).map(trial).collect()
}

/// The lines of the table as they are printed: the percentage, and the action.
fn table(text: &str) -> Vec<(i32, &str)> {
    let lines = text.lines().skip_while(|line| !line.starts_with("Alive after")).skip(1);
    let cells = lines.map_while(|line| line.trim_start().split_once("%  "));
    cells.map(|(figure, action)| (figure.parse().unwrap(), action)).collect()
}

#[test]
fn the_words_agree_with_the_table() {
    let (death, mut dice) = (a_death(), ChaCha8Rng::seed_from_u64(0));
    let (moment, mut autopsy) = (death.moment(0).unwrap(), Autopsy::new("medic".parse().unwrap()));
    let mut seen = std::collections::BTreeSet::new();
    for round in 0..1200_usize {
        // With these, every percentage is whole.
        autopsy.futures = [10, 50, 100][round % 3];
        let mut trials = random_trials(&mut dice, autopsy.futures);
        let background = Background {
            is_first_rival_better: round.is_multiple_of(5),
            has_earlier_cause: round.is_multiple_of(7),
        };
        let mut finding = autopsy.report(&death, &moment, &mut trials, background);
        finding.explanation = finding.explain();
        let text = finding.to_string();
        let (rows, says) = (table(&text), |words: &str| text.contains(words));
        let (played, top) = (rows[0].0, rows[1..].iter().map(|row| row.0).max().unwrap_or(0));
        let named = rows[1..].iter().find(|(figure, action)| {
            says(&format!("futures. W{} survives {figure}%.", &action[1..]))
        });
        assert!(says(&format!("Survives {played}% of {} futures", autopsy.futures)), "{text}");
        assert!(named.is_none_or(|row| row.0 > played), "{text}");
        assert!(named.is_some() || top - played < 5, "{text}");
        assert!(!says("No action would have helped") || top - played <= 2, "{text}");
        assert!(!says("best other") || says(&format!("other action survives {top}%")), "{text}");
        assert_eq!(says("the most sensible one"), named.is_some_and(|row| row.0 < top), "{text}");
        let gain = named.map(|row| row.0 - played);
        let (words, agrees) = match finding.verdict {
            Judgement::Blunder => ("proven blunder", gain >= Some(5)),
            Judgement::LikelyBlunder => ("likely blunder", gain >= Some(5) && played < 90),
            Judgement::SmallRisk => {
                ("small risk", gain.is_some() && top - played <= 10 && played >= 50)
            }
            Judgement::LostEarlier => {
                ("Lost since", gain.is_none() && (played < 50 || background.has_earlier_cause))
            }
            Judgement::BadLuck => ("bad luck", gain.is_none() && played >= 50),
        };
        assert!(agrees && says(words), "{text}");
        assert_eq!(finding.best.is_some(), finding.diagnosis == Diagnosis::Blunder);
        assert_eq!(finding.best.is_some(), finding.verdict == Judgement::Blunder);
        seen.insert(finding.verdict);
    }
    assert_eq!(seen.len(), 5);
}

#[test]
fn a_gap_in_the_table_is_not_called_bad_luck_and_a_tie_goes_to_the_sensible_action() {
    let (death, autopsy) = (a_death(), Autopsy::new("medic".parse().unwrap()));
    let background = Background { is_first_rival_better: false, has_earlier_cause: false };
    let judge = |deaths: &[usize]| {
        // No two actions die in the same futures, as far as there is room.
        let trial = |(preference, &count): (usize, &usize)| Trial {
            preference,
            survived: (0..200).map(|at| (at + 60 * preference) % 200 >= count).collect(),
            ..Trial::of(Action::Wait { count: Some(preference as u32) })
        };
        let mut trials = Vec::from_iter(deaths.iter().enumerate().map(trial));
        let finding = autopsy.report(&death, &death.moment(0).unwrap(), &mut trials, background);
        (finding.verdict, finding.better.map(|_| trials[1].preference))
    };
    assert_eq!(judge(&[8, 0]), (Judgement::SmallRisk, Some(1)));
    assert_eq!(judge(&[26, 26, 6]), (Judgement::Blunder, Some(2)));
    assert_eq!(judge(&[26, 15]), (Judgement::LikelyBlunder, Some(1)));
    assert_eq!(judge(&[120, 6, 0]), (Judgement::Blunder, Some(1)));
    assert_eq!(judge(&[120, 40, 0]), (Judgement::Blunder, Some(2)));
    assert_eq!(judge(&[20, 19, 25]), (Judgement::BadLuck, None));
    assert_eq!(judge(&[195, 193]), (Judgement::LostEarlier, None));
}
