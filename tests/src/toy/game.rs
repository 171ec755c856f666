//! The toy's rules.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use quaff_catalog::{AttackMethod, Beatitude, ItemClass, ItemKind};
use quaff_protocol::recording::state_hash;
use quaff_protocol::scenario::{Goal, ItemPhrase};
use quaff_protocol::{
    Action, Actor, Changes, Condition, Delta, Event, EventKind, Failure, Field, Harm, Intent,
    Letter, MAX_COUNT, Observation, Outcome, Reason, Refusal, Remedy, Scenario, Task,
};
use quaff_session::{NewGame, RunningGame, StepError};

use super::setup::{Dice, first_observation, pack};

#[derive(Clone)]
pub(super) struct ToyGame {
    scenario: Arc<Scenario>,
    seed: u64,
    steps: u32,
    dice: Dice,
    pack: Vec<(Letter, ItemPhrase)>,
    view: Observation,
    changes: Changes,
    is_crashing: Arc<AtomicBool>,
}

impl ToyGame {
    pub(super) fn new(scenario: Arc<Scenario>, seed: u64, is_crashing: Arc<AtomicBool>) -> Self {
        let mut dice = Dice(seed);
        let (view, pack) = (first_observation(&scenario, &mut dice), pack(&scenario));
        let changes = Changes::default();
        Self { scenario, seed, steps: 0, dice, pack, view, changes, is_crashing }
    }

    fn check(&self, action: Action) -> Result<(), Refusal> {
        let class_in = |slot| match self.view.item(slot) {
            Some(item) => Ok(item.class),
            None => Err(Reason::NoSuchItem.about(slot)),
        };
        let reason = match action {
            _ if self.view.outcome.is_some() => Reason::GameOver,
            Action::Wait { count } | Action::Search { count } => match count.unwrap_or(1) {
                1..=MAX_COUNT => return Ok(()),
                _ => Reason::BadCount,
            },
            Action::Move { dir } => match self.view.hero.pos().step(dir) {
                to if !self.view.map.at(to).passable => Reason::Blocked,
                to if self.view.monster_at(to).is_some() => Reason::Occupied,
                _ => return Ok(()),
            },
            Action::Quaff { item, .. } if class_in(item)? != ItemClass::Potion => {
                Reason::NotAPotion
            }
            Action::TakeOff { item } => return class_in(item).map(drop),
            Action::Quaff { .. } | Action::Quit => return Ok(()),
            Action::Eat { .. } => Reason::NotFood,
            Action::Ascend | Action::Descend => Reason::NoStairs,
            _ => Reason::Unsupported,
        };
        Err(reason.into())
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Wait { count } | Action::Search { count } => self.pass(count.unwrap_or(1)),
            Action::Move { dir } => {
                let to = self.view.hero.pos().step(dir);
                (self.view.hero.x, self.view.hero.y) = (to.x, to.y);
                self.pass(1);
            }
            Action::Quaff { item, .. } => self.quaff(item),
            Action::TakeOff { item } => {
                if self.truth_of(item).beatitude == Beatitude::Cursed {
                    self.emit(EventKind::ActionFailed { reason: Failure::Cursed });
                } else {
                    let carried = self.view.inventory.iter_mut();
                    carried.filter(|it| it.slot == Some(item)).for_each(|it| it.worn = None);
                }
                self.pass(1);
            }
            Action::Quit => self.view.outcome = Some(Outcome::quit()),
            refused => unreachable!("{refused:?}"),
        }
    }

    fn truth_of(&self, slot: Letter) -> ItemPhrase {
        self.pack.iter().find(|(letter, _)| *letter == slot).unwrap().1
    }

    fn quaff(&mut self, slot: Letter) {
        let mut item = *self.view.item(slot).unwrap();
        item.count = 1;
        self.view.inventory.retain_mut(|stack| {
            stack.count -= u32::from(stack.slot == Some(slot));
            stack.count > 0
        });
        self.emit(EventKind::Quaffed { who: Actor::Hero, item });
        if self.truth_of(slot).kind == ItemKind::PotionOfParalysis {
            let condition = Condition::Paralyzed;
            self.emit(EventKind::ConditionStarted { condition });
            self.pass(20);
            return self.emit(EventKind::ConditionEnded { condition, silently: false });
        }
        let amount = self.dice.between(8, 32).min(self.view.hero.max_hp - self.view.hero.hp);
        self.view.hero.hp += amount;
        let (who, remedy) = (Actor::Hero, Remedy::Drink);
        self.emit(EventKind::Healed { who, remedy, amount: Some(amount), max_hp_gain: Some(0) });
        self.pass(1);
    }

    fn pass(&mut self, turns: u32) {
        for _ in 0..turns {
            if self.view.outcome.is_some() {
                return;
            }
            self.monsters_bite();
            self.view.turn += 1;
            if let Some(goal @ Goal::Survive { turns }) = self.scenario.goal
                && self.view.turn > turns
            {
                self.view.outcome.get_or_insert(Outcome::won(goal));
            }
        }
    }

    fn monsters_bite(&mut self) {
        for monster in self.view.monsters.clone() {
            if monster.pos().distance(self.view.hero.pos()) > 1 || self.view.outcome.is_some() {
                continue;
            }
            let damage = self.dice.between(0, 3);
            self.view.hero.hp -= damage;
            self.emit(EventKind::Attack {
                attacker: Actor::Monster { id: monster.id, kind: monster.kind },
                target: Actor::Hero,
                method: AttackMethod::Bite,
                missile: None,
                hit: damage > 0,
                intent: Intent::Harm,
                damage: Some(damage),
            });
            if self.view.hero.hp <= 0 {
                self.view.outcome = Some(Outcome::died(Harm::Attack, Some(monster.kind), None));
            }
        }
    }

    fn emit(&mut self, kind: EventKind) {
        self.view.events.push(Event::new(self.view.turn, kind));
    }
}

impl RunningGame for ToyGame {
    fn step(&mut self, action: Action) -> Result<(), StepError> {
        self.check(action)?;
        if self.is_crashing.load(SeqCst) {
            self.dice.word();
            return Err(StepError::Failed("the toy fell over".into()));
        }
        self.changes.hero_before = self.view.hero;
        self.changes.fields = [Field::Turn, Field::Inventory].into_iter().collect();
        self.view.events.clear();
        self.steps += 1;
        self.perform(action);
        if self.steps >= self.scenario.max_steps {
            self.view.outcome.get_or_insert(Outcome::truncated(self.steps, "steps"));
        }
        Ok(())
    }

    fn observation(&self) -> &Observation {
        &self.view
    }

    fn delta(&self) -> Delta<'_> {
        self.changes.delta(&self.view)
    }

    fn steps(&self) -> u32 {
        self.steps
    }

    fn seed(&self) -> u64 {
        self.seed
    }

    fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    fn task(&self) -> Task {
        Task::from(&*self.scenario)
    }

    fn bot_seed(&self) -> u32 {
        Dice(!self.seed).word() as u32
    }

    fn state_hash(&self) -> String {
        // A crash spoils the dice, and the hash must stay as it was.
        state_hash(serde_json::json!([self.steps, self.view]).to_string().as_bytes())
    }

    fn copy(&self) -> NewGame {
        Ok(Arc::new(self.clone()))
    }
}
