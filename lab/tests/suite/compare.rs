use std::hash::{DefaultHasher, Hash, Hasher};

use quaff_bots::{Bot, Decision, Session};
use quaff_lab::{Comparison, Metric, Player, Setup, Verdict};
use quaff_protocol::Action;

use crate::{altered, drawn, healing, jobs, sample};

fn comparison(old: &str, new: &str) -> Comparison {
    Comparison::new(sample(old), sample(new), healing())
}

#[test]
fn a_clear_difference_is_found_early_and_said_of_the_new_bot() {
    let mut forwards = comparison("explorer", "medic");
    forwards.conduct = jobs(1);
    let better = forwards.run().unwrap();
    assert_eq!(better.verdict, Verdict::Better);
    assert!(better.games < 100 && better.interval[0] > 0.0, "{better}");
    assert!((better.difference - (better.new.mean - better.old.mean)).abs() < 1e-9);
    forwards.conduct = jobs(40);
    assert_eq!(forwards.run().unwrap(), better);

    let worse = comparison("medic", "explorer").run().unwrap();
    assert_eq!((worse.verdict, worse.difference), (Verdict::Worse, -better.difference));
}

#[test]
fn a_bot_is_no_different_from_itself_unless_the_seeds_run_out() {
    let mut same = comparison("medic", "medic");
    let compared = same.run().unwrap();
    assert_eq!((compared.verdict, compared.changes.len()), (Verdict::NoDifference, 0));
    assert!(compared.interval.iter().all(|end| end.abs() <= compared.margin));
    same.seeds = "0..10".parse().unwrap();
    assert_eq!(same.run().unwrap().verdict, Verdict::Inconclusive);
}

#[test]
fn a_changed_seed_names_the_first_step_that_differs() {
    let quitter =
        altered(
            "medic",
            |session, decision| if session.step() == 3 { Action::Quit.into() } else { decision },
        );
    let compared = Comparison::new(sample("medic"), quitter, healing()).run().unwrap();
    assert_eq!(compared.changes.len(), 5);
    for change in compared.changes {
        assert_eq!((change.divergence.step, change.divergence.new), (3, Some(Action::Quit)));
    }
}

#[test]
fn the_dungeon_is_judged_by_depth() {
    let dungeon = Setup::built_in("dungeon").unwrap();
    assert_eq!(Comparison::new(sample("medic"), sample("medic"), dungeon).metric, Metric::Depth);
}

/// Attacks, but loses one move in ten by dice of its own. All keys are equally strong.
struct Dawdler(u64);

impl Bot for Dawdler {
    fn decide(&mut self, session: &dyn Session) -> Decision {
        let mut dice = DefaultHasher::new();
        (self.0, session.bot_seed(), session.step()).hash(&mut dice);
        let hero = session.observation().hero.pos();
        let dir = session.observation().monsters.iter().find_map(|foe| hero.line_to(foe.pos()));
        let dir = dir.filter(|_| !dice.finish().is_multiple_of(10));
        dir.map_or(Action::WAIT, |dir| Action::Attack { dir }).into()
    }
}

fn dawdler(key: u64) -> Player {
    Player::custom("dawdler", move || Box::new(Dawdler(key)))
}

const DUEL: &str = "map = '@.'\nmax_steps = 100\n[hero]\nhp = [1, 3]\nmax_hp = 12\n\
    inventory = ['+0 long sword (wielded)']\n[[monsters]]\nkind = 'jackal'\nhp = [1, 12]\nmax_hp = 12\n[goal]\ntype = 'kill_all'";

#[test]
#[ignore = "plays a million games or so"]
fn calibration_false_verdicts_stay_within_five_percent() {
    const COMPARISONS: u64 = 1000;
    let budget: u64 = std::env::var("PAIRS").map_or(10_000, |pairs| pairs.parse().unwrap());
    let (mut wrong, mut undecided, mut games, mut unpaired, mut won) = (0, 0, 0, 0, 0.0);
    for run in 0..COMPARISONS {
        let mut comparison = Comparison::new(dawdler(2 * run), dawdler(2 * run + 1), drawn(DUEL));
        comparison.seeds = format!("{}..{}", run * budget, (run + 1) * budget).parse().unwrap();
        comparison.conduct = jobs(1);
        let compared = comparison.run().unwrap();
        wrong += u64::from(matches!(compared.verdict, Verdict::Better | Verdict::Worse));
        undecided += u64::from(compared.verdict == Verdict::Inconclusive);
        games += compared.games;
        unpaired += compared.unpaired_games.unwrap_or(compared.games);
        won += compared.old.mean / COMPARISONS as f64;
    }
    println!("of {COMPARISONS}: {wrong} better or worse, {undecided} inconclusive");
    println!("win rate {won:.2}; {games} pairs played, where unpaired runs need {unpaired}");
    assert!(wrong * 20 <= COMPARISONS);
}
