//! The tools that the small game lacks, and those that work otherwise in the full one.

use quaff_catalog::effects::ToolUse;
use quaff_catalog::{
    Attribute, Flag, ItemClass, ItemKind, Magic, MonsterKind, Named, Race, Terrain, TrapKind,
};
use quaff_protocol::MonsterCondition::{Blind, Immobile};
use quaff_protocol::{Aim, Attitude, Condition, EventKind, Failure, Letter, Notice, Pos};

use crate::Game;
use crate::state::{Item, Known, Provenance, Spot, Trap};
use crate::turn::Time;

/// The charges of a chemistry set that a potion of extra healing takes.
const COST_OF_BREW: u8 = 3;

impl Game {
    /// `None` for a tool that works as in the small game.
    pub(crate) fn apply_fully(
        &mut self,
        slot: Letter,
        tool: &Item,
        aim: Option<Aim>,
    ) -> Option<Time> {
        let Some(purpose) = tool.kind.tool else { return Some(self.fail(Failure::NotDone)) };
        let aimed = |game: &mut Self| {
            let dir = aim.and_then(Aim::dir).map(|meant| game.actual_direction(meant));
            dir.map_or(game.hero.pos, |dir| game.hero.pos.step(dir))
        };
        match purpose {
            ToolUse::Tinning | ToolUse::Listening | ToolUse::Saddling | ToolUse::Flashing => {
                return None;
            }
            ToolUse::Lighting if tool.lit || !tool.is_burnt_out() => return None,
            ToolUse::Curing if tool.is_cursed() => return None,
            ToolUse::Lighting => return Some(self.fail(Failure::NoCharges)),
            ToolUse::Curing => self.mend_by_horn(tool),
            ToolUse::Unlocking | ToolUse::Digging | ToolUse::Mirroring => {
                let pos = aimed(self);
                return Some(match purpose {
                    ToolUse::Unlocking => self.pick_lock(tool, pos),
                    ToolUse::Digging if aim == Some(Aim::Up) => self.fail(Failure::TooHard),
                    ToolUse::Digging => self.dig_with(slot, tool, pos),
                    _ => self.show_mirror(pos),
                });
            }
            ToolUse::Noise => {
                self.notice(Notice::Sound);
                self.make_din();
            }
            ToolUse::CallingPets => self.call_pets(tool),
            ToolUse::Brewing if tool.charges < COST_OF_BREW => {
                return Some(self.fail(Failure::NoCharges));
            }
            _ => self.spend_charge(slot, tool, purpose, aim),
        }
        Some(Time::Spent)
    }

    fn spend_charge(&mut self, slot: Letter, tool: &Item, purpose: ToolUse, aim: Option<Aim>) {
        let cost = if purpose == ToolUse::Brewing { COST_OF_BREW } else { 1 };
        self.hero.pack.edit(slot, |it| it.charges = it.charges.saturating_sub(cost));
        match purpose {
            ToolUse::Conjuring => _ = self.summon_near(self.hero.pos, None),
            ToolUse::Charming => _ = self.charm(1, false),
            ToolUse::Blowing => self.blow_horn(
                if tool.kind == ItemKind::FrostHorn { Magic::Cold } else { Magic::Fire },
                aim,
            ),
            ToolUse::Lulling => {
                self.affect_nearby(i32::from(self.hero.level * 5).isqrt(), |game, who| {
                    if !game.monster_has(who, quaff_catalog::Trait::SleepResistance)
                        && !game.level.monsters[who].resists(10, &mut game.rng)
                    {
                        game.level.monsters[who].afflict(Immobile, game.rng.dice(10, 10));
                    }
                    false
                });
            }
            ToolUse::Brewing => {
                let known =
                    Known { appearance: true, provenance: Provenance::Unique, ..Known::default() };
                let brew = Item { known, ..Item::new(ItemKind::PotionOfExtraHealing, 1) };
                self.identify(&brew);
                self.receive(brew);
            }
            _ => {
                let food = Item { count: 1, ..self.spawner().loot().of_class(ItemClass::Food) };
                self.receive(food);
            }
        }
        self.identify(tool);
    }

    /// Into the pack, or with no room there, to the hero's feet.
    pub(crate) fn receive(&mut self, mut gift: Item) {
        let item = self.examine_item(&mut gift);
        if self.stow(gift) {
            self.emit(EventKind::PickedUp { item });
        } else {
            self.come_to_rest(gift, self.hero.pos);
        }
    }

    /// It mends a random few of the hero's ailments and lost attribute points.
    fn mend_by_horn(&mut self, horn: &Item) {
        use Condition::*;
        const AILMENTS: [Condition; 8] =
            [Sick, FoodPoisoned, Blind, Hallucinating, Vomiting, Confused, Stunned, Deaf];
        let most = self.rng.dice(2, if horn.is_blessed() { 4 } else { 2 });
        let mut has_helped = false;
        for _ in 0..self.rng.below(most) {
            let hero = &self.hero;
            let ailments = AILMENTS.into_iter().filter(|&it| hero.timer(it) > 0).map(Some);
            let lowered = Attribute::ALL
                .iter()
                .filter(|&&it| hero.base.rank(it) < hero.peak.rank(it))
                .map(|_| None);
            match self.rng.pick(ailments.chain(lowered)) {
                Some(Some(ailment)) => self.cure(&[ailment]),
                Some(None) => self.restore_attributes(1, false),
                None => break,
            }
            has_helped = true;
        }
        if !has_helped {
            self.notice(Notice::NothingHappens);
        }
    }

    fn call_pets(&mut self, whistle: &Item) {
        self.notice(Notice::Sound);
        let here = self.hero.pos;
        for who in 0..self.level.monsters.len() {
            let pet = &self.level.monsters[who];
            let is_called =
                !pet.gone && pet.attitude == Attitude::Tame && pet.pos.distance(here) > 1;
            if let Some(pos) =
                is_called.then(|| self.level.vacancy_near(here, here, &mut self.rng)).flatten()
            {
                self.level.monsters[who].cure(quaff_protocol::MonsterCondition::Trapped);
                self.level.move_monster(who, pos);
                if self.sees(who) {
                    self.identify(whistle);
                }
            }
        }
    }

    /// A floating eye freezes itself, and most beasts take fright.
    fn show_mirror(&mut self, pos: Pos) -> Time {
        let looks = |&who: &usize| {
            let monster = &self.level.monsters[who];
            !monster.is_helpless() && !monster.is(Blind) && !monster.kind.has(Flag::Eyeless)
        };
        match self.level.monster_at(pos).filter(looks) {
            Some(who) if self.level.monsters[who].kind == MonsterKind::FloatingEye => {
                self.level.monsters[who].afflict(Immobile, self.rng.dice(2, 70));
            }
            Some(who) if self.level.monsters[who].kind.symbol != '@' && self.rng.chance(4, 5) => {
                let turns = self.rng.dice(2, 4);
                self.scare(who, turns);
            }
            _ => self.notice(Notice::NothingHappens),
        }
        Time::Spent
    }

    /// The effort adds up from one action to the next, and lasts through an interruption.
    fn dig_with(&mut self, slot: Letter, pick: &Item, pos: Pos) -> Time {
        if !pick.wielded {
            let needs_both = pick.handling() == Some(quaff_catalog::Handling::TwoHanded);
            if needs_both && self.hero.pack.gear().worn.contains(quaff_catalog::BodySlot::Shield) {
                return self.fail(Failure::NotDone);
            }
            if self.wield(Some(slot)) == Time::Free {
                return Time::Free;
            }
        }
        if let Some(who) = self.level.monster_at(pos) {
            return self.strike(who);
        }
        let (from, downward) = ((self.level.id, self.hero.pos), pos == self.hero.pos);
        self.learn_terrain(pos);
        loop {
            let pit = self.level.trap_at(pos).filter(|trap| {
                downward && matches!(trap.kind, TrapKind::Pit | TrapKind::SpikedPit)
            });
            let is_possible = match pit {
                Some(_) => self.level.below().is_some(),
                None if downward => self.level.can_dig_hole(pos) && self.reaches_floor(),
                None => self.dug(pos).is_some(),
            };
            if !is_possible {
                return self.fail(Failure::TooHard);
            }
            let effort = self.add_effort(pick, pos);
            if effort
                > if !downward {
                    100
                } else if pit.is_some() {
                    250
                } else {
                    50
                }
            {
                self.hero.digging = None;
                self.finish_digging(pos, pit.is_some());
                return Time::Spent;
            }
            if !self.work_for(1)
                || (self.level.id, self.hero.pos) != from
                || self.hero.pack.gear().wielded != Some(slot)
            {
                return Time::Free;
            }
        }
    }

    fn add_effort(&mut self, pick: &Item, pos: Pos) -> i32 {
        let so_far = self.hero.digging.filter(|it| it.0 == Spot::of(pos)).map_or(0, |it| it.1);
        let body = self.hero.attributes();
        let knack = body.str_to_hit() + body.dex_to_hit() + i32::from(pick.enchantment)
            - i32::from(pick.erosion);
        let effort = so_far + (self.rng.between(10, 14) + knack).max(1);
        let effort = if self.hero.race == Race::Dwarf { 2 * effort } else { effort };
        self.hero.digging = Some((Spot::of(pos), effort));
        effort
    }

    fn finish_digging(&mut self, pos: Pos, is_in_pit: bool) {
        if is_in_pit {
            self.use_up_trap(pos);
            self.hero.entrapment = None;
            self.dig_down();
            return;
        }
        self.notice(Notice::Dug);
        if pos == self.hero.pos {
            self.level.traps.push(Trap { kind: TrapKind::Pit, pos, exposed: true });
            self.learn_trap(pos);
            let tries = self.rng.between(2, 5);
            self.entrap(Condition::InPit, tries);
        } else if self.level.at(pos) == Terrain::ClosedDoor {
            self.break_door(pos);
        } else {
            self.dig(pos);
        }
        self.learn_terrain(pos);
    }

    /// A magic lamp may let out its djinni. A touchstone names the gem that is rubbed on it.
    pub(crate) fn rub(&mut self, slot: Letter, on: Option<Letter>) -> Time {
        let (Some(item), stone) =
            (self.hero.pack.get(slot), on.and_then(|on| self.hero.pack.get(on)))
        else {
            return Time::Free;
        };
        match stone {
            Some(stone)
                if stone.kind == ItemKind::Touchstone
                    && stone.is_blessed()
                    && item.kind.class == ItemClass::Gem =>
            {
                self.identify(&stone);
                self.identify(&item);
            }
            None if item.kind == ItemKind::MagicLamp && self.rng.one_in(3) => {
                self.identify(&item);
                self.alter(slot, |lamp| (lamp.kind, lamp.burnt) = (ItemKind::OilLamp, 0));
                self.free_djinni(item.beatitude, None);
            }
            _ => self.notice(Notice::NothingHappens),
        }
        Time::Spent
    }
}
