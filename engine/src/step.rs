//! One step of a game: check the action, perform it, let time pass, and publish what the hero saw.

use quaff_protocol::{Action, Inscription, Outcome, Reason, Refusal};

use crate::rules::{Answers, no_rule_for};
use crate::turn::Time;
use crate::{Game, legality};

impl Game {
    /// Does one action, and all that follows until the hero can act again.
    ///
    /// A refused action changes nothing.
    pub fn step(&mut self, action: Action) -> Result<(), Refusal> {
        legality::check(self.observation(), &self.knowledge.walkable, action)?;
        if !self.rules.has_kinds_in(&action) {
            return Err(Reason::NoSuchKind.into());
        }
        self.knowledge.begin_step();
        self.steps += 1;
        match self.perform(action) {
            Time::Spent => self.pass_time(),
            Time::Free => self.take_stock(),
        }
        if self.steps >= self.scenario.max_steps {
            self.end(Outcome::truncated(self.scenario.max_steps, "steps"));
        }
        self.level.drop_departed();
        self.publish();
        Ok(())
    }

    /// `legality::check` has refused the actions that this engine lacks.
    fn perform(&mut self, action: Action) -> Time {
        match action {
            Action::Move { dir } => self.walk(dir),
            Action::Attack { dir } => self.attack(dir),
            Action::Wait { count } => self.repeat(count.unwrap_or(1), |_| Time::Spent),
            Action::Search { count } => self.repeat(count.unwrap_or(1), Self::search),
            Action::Travel { x, y } => self.travel([x, y].into()),
            Action::Ascend => self.ascend(),
            Action::Descend if self.hero.aloft => self.land_at_will(),
            Action::Descend => self.descend(),
            Action::Open { dir } => self.open(dir),
            Action::Close { dir } => self.close(dir),
            Action::Kick { dir } => self.kick(dir),
            Action::PickUp { object } => self.pick_up(object),
            Action::Drop { item: quaff_protocol::Letter::GOLD, count } => self.drop_gold(count),
            Action::Drop { item, count } => self.drop_item(item, count),
            Action::Quaff { item, escape, wish, form } => {
                self.quaff(item, Answers { escape, wish, form, to: None })
            }
            Action::Throw { item, dir } if self.rules.items.is_full() => {
                self.throw_volley(item, dir)
            }
            Action::Throw { item, dir } => self.throw(item, dir),
            Action::Wield { item } => self.wield(item),
            Action::Wear { item } => self.wear(item),
            Action::TakeOff { item } => self.take_off(item),
            Action::Eat { item, object, decline } => self.eat(item, object, decline),
            Action::Chat { dir } => self.chat(dir),
            Action::Dip { item, into } => self.dip(item, into),
            Action::Read { item, genocide, identify, to } => {
                self.read(item, genocide, identify.unwrap_or_default(), to)
            }
            Action::Zap { item, dir, to, form } => {
                self.zap(item, dir, Answers { to, form, ..Answers::default() })
            }
            Action::Apply { item, dir, object, corpse } => self.apply(item, dir, (corpse, object)),
            Action::Cast { spell, dir } => self.cast(spell, dir),
            Action::Pray => self.pray(),
            Action::Engrave { text } => self.engrave(text.unwrap_or(Inscription::ELBERETH)),
            Action::Ride { dir } => self.ride(dir),
            Action::Buy { object, count } => self.buy(object, count),
            Action::Sell { item, count } => self.sell(item, count),
            Action::Drink => self.drink_here(),
            Action::Pay => self.pay(),
            Action::Loot { item, object } => self.loot(item, object),
            Action::Stash { item, into, object } => self.stash(item, into, object),
            Action::Force => self.force_lock(),
            Action::Quiver { item } => self.fill_quiver(item),
            Action::Fire { dir } => self.fire(dir),
            Action::Offer { item, object } => self.offer(item, object),
            Action::Enhance { skill } => self.enhance(skill),
            Action::Untrap { dir } => self.untrap(dir),
            Action::Sit => self.sit(),
            Action::Rub { item, on } => self.rub(item, on),
            Action::Quit => {
                self.end(Outcome::quit());
                Time::Free
            }
            _ => {
                no_rule_for(action);
                Time::Free
            }
        }
    }
}
