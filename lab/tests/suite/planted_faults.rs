//! Plants a known fault in a sample bot, and sees whether the autopsy of its run blames that note.

use std::env;

use quaff_bots::toolkit::hostiles;
use quaff_bots::{Bot, Decision, Session, Situation, Strategist, Strategy, samples};
use quaff_catalog::{ItemKind, MonsterKind};
use quaff_lab::{Autopsy, Evaluation, Player, RunAutopsy, Setup};
use quaff_protocol::scenario::Goal;
use quaff_protocol::{Action, ErrorCode, ErrorReply, Hunger, Item, Scenario, Squares};
use tempfile::TempDir;

use crate::sample;

type Plant = fn(Strategist) -> Box<dyn Bot>;

/// Each fault's note, and how it is planted.
const FAULTS: [(&str, Plant); 5] = [
    (EYE, |bot| Box::new(bot.first(HitFloatingEyes))),
    (FAST, |bot| Box::new(NeverEat(bot))),
    (BRAVE, |bot| Box::new(bot.first(IgnoreLowHp))),
    (PRAY, |bot| Box::new(bot.first(PrayWhenHurt::default()))),
    (CORPSE, |bot| Box::new(bot.first(EatAnyCorpse))),
];
const EYE: &str = "a floating eye is easy prey";
const FAST: &str = "no time to eat";
const BRAVE: &str = "one more blow will do it";
const PRAY: &str = "hurt, so praying";
const CORPSE: &str = "any corpse will do";

struct HitFloatingEyes;

impl Strategy for HitFloatingEyes {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let here = situation.view.hero.pos();
        let eye = hostiles(situation.view).find(|it| it.kind == MonsterKind::FloatingEye)?.pos();
        match here.line_to(eye).filter(|_| here.distance(eye) == 1) {
            Some(dir) => Some(Decision::new(Action::Attack { dir }, EYE)),
            None if situation.is_calm() => situation.go_to(&eye.neighbors().collect(), EYE),
            None => None,
        }
    }
}

/// Where the bot would eat, it does what it would have done next.
struct NeverEat(Strategist);

impl Bot for NeverEat {
    fn decide(&mut self, session: &dyn Session) -> Decision {
        let mut decision = self.0.decide(session);
        while matches!(decision.action, Action::Eat { .. }) {
            self.0.refused(&ErrorReply::new(ErrorCode::IllegalAction, FAST));
            decision = Decision::new(self.0.decide(session).action, FAST);
        }
        decision
    }

    fn refused(&mut self, error: &ErrorReply) {
        self.0.refused(error);
    }
}

/// Below half of its HP, it fights on where it would heal or flee.
struct IgnoreLowHp;

impl Strategy for IgnoreLowHp {
    fn propose(&mut self, &Situation { view, .. }: &Situation<'_>) -> Option<Decision> {
        let foe = hostiles(view).find(|foe| foe.pos().distance(view.hero.pos()) == 1)?;
        let attack = Action::Attack { dir: view.hero.pos().line_to(foe.pos())? };
        (view.hero.hp * 2 < view.hero.max_hp).then(|| Decision::new(attack, BRAVE))
    }
}

/// Prays below half of its HP, as often as every 20 turns.
#[derive(Default)]
struct PrayWhenHurt {
    next_turn: u32,
}

impl Strategy for PrayWhenHurt {
    fn propose(&mut self, &Situation { view, .. }: &Situation<'_>) -> Option<Decision> {
        (view.hero.hp * 2 < view.hero.max_hp && view.turn >= self.next_turn).then(|| {
            self.next_turn = view.turn + 20;
            Decision::new(Action::Pray, PRAY)
        })
    }
}

/// When it is hungry, it goes back for a corpse of any age.
struct EatAnyCorpse;

impl Strategy for EatAnyCorpse {
    fn propose(&mut self, situation: &Situation<'_>) -> Option<Decision> {
        let view = situation.view;
        if view.hero.hunger < Hunger::Hungry || !situation.is_calm() {
            return None;
        }
        let corpses = view.objects.iter().filter(|item| item.kind == Some(ItemKind::Corpse));
        match corpses.clone().find(|corpse| corpse.pos() == Some(view.hero.pos())) {
            Some(corpse) => Some(Decision::new(Action::eat_from_floor(corpse.id), CORPSE)),
            None => situation.go_to(&corpses.filter_map(Item::pos).collect::<Squares>(), CORPSE),
        }
    }
}

/// `QUAFF_BOT=medic` plants the faults in a bot that is not the follow-up, and `QUAFF_SEEDS`
/// changes the games.
#[test]
#[ignore = "it takes minutes"]
fn the_note_of_a_planted_fault_comes_first() {
    let base = match env::var("QUAFF_BOT").as_deref() {
        Ok("medic") => samples::medic,
        Ok("survivor") | Err(_) => samples::survivor,
        Ok(other) => panic!("QUAFF_BOT is survivor or medic, not {other}"),
    };
    let seeds = env::var("QUAFF_SEEDS").unwrap_or("20000..20020".into()).parse().unwrap();
    let mut scenario = Scenario::built_in("dungeon").unwrap();
    scenario.goal = Some(Goal::ReachDepth { depth: 10 });
    let setup = Setup::new("dungeon to depth 10", scenario);
    let sound = Player::custom("sound", move || Box::new(base()));
    let won = Evaluation::new(sound, setup.clone(), seeds).run().unwrap().win_rate;
    println!("Without a fault, the bot wins {:.0}%.\n", won * 100.0);

    let mut found = 0;
    for (note, plant) in FAULTS {
        let out = TempDir::new().unwrap();
        let player = Player::custom(note, move || plant(base()));
        let mut evaluation = Evaluation::new(player, setup.clone(), seeds);
        evaluation.out = Some(out.path().into());
        evaluation.run().unwrap();
        let blame = RunAutopsy::new(Autopsy::new(sample("survivor")), out.path()).run().unwrap();
        println!("{blame}");
        found +=
            usize::from(blame.by_note.first().is_some_and(|it| it.note.as_deref() == Some(note)));
    }
    println!("The faulty note came first for {found} of {} faults.", FAULTS.len());
    assert!(found >= 4);
}
