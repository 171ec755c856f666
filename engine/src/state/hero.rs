//! The hero as the hero truly is, hidden facts included.

use quaff_catalog::{
    Alignment, Attribute, Attributes, Flag, MonsterKind, Named, Race, Role, Skill, Spell, Trait,
};
use quaff_protocol::{Condition, Encumbrance, Hunger, Pos};
use serde::{Deserialize, Serialize};

use super::{
    ACTION_COST, Fortunes, Item, LARGEST_FIGURE, Monster, Pack, Pool, SmallSet, Spot, is_default,
    table,
};
use crate::level_id::LevelId;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Hero {
    pub(crate) pos: Pos,
    pub(crate) role: Role,
    pub(crate) race: Race,
    pub(crate) faith: Faith,
    pub(crate) level: u8,
    pub(crate) peak_level: u8,
    pub(crate) experience: u32,
    /// The HP and energy that each level above the first gave, for taking back.
    pub(crate) gains: Vec<(i32, i32)>,
    /// The HP of the hero's own body; see [`Hero::hp`].
    pub(crate) own_hp: Pool,
    pub(crate) energy: Pool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) form: Option<Form>,
    /// Without the weakness of hunger; see [`Hero::attributes`].
    pub(crate) base: Attributes,
    pub(crate) peak: Attributes,
    pub(crate) exercise: table!(Attribute => i8),
    pub(crate) next_review: u32,
    pub(crate) skills: table!(Skill => Training),
    pub(crate) skill_slots_spent: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) spells: SmallSet<Spell>,
    /// Without a luckstone; see [`Hero::total_luck`].
    pub(crate) luck: i32,
    pub(crate) nutrition: i32,
    pub(crate) gold: u32,
    /// What the hero began with does not count toward the score.
    pub(crate) starting_gold: u32,
    pub(crate) starting_experience: u32,
    pub(crate) points: i32,
    /// From role, race and level.
    pub(crate) innate: SmallSet<Trait>,
    /// From meals, potions and the scenario.
    pub(crate) acquired: SmallSet<Trait>,
    timers: table!(Condition => u32),
    /// The timers above 0.
    #[serde(skip)]
    running: SmallSet<Condition>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) sees_invisible_until: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) helpless: Option<Helpless>,
    #[serde(rename = "bond", default, skip_serializing_if = "is_default")]
    pub(crate) entrapment: Option<Entrapment>,
    /// The serial number of the monster that grips the hero.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) held_by: Option<u32>,
    /// If that monster has swallowed the hero, how many more of its actions that will last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) swallowed: Option<i32>,
    /// Where the last step began, in a game whose monsters go by that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) came_from: Spot,
    /// The square that the hero has been digging at, and the effort spent on it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) digging: Option<(Spot, i32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) fortunes: Fortunes,
    /// Where a trap is taking the hero, once no rule is in the middle of a change to this level.
    #[serde(skip)]
    pub(crate) bound_for: Option<LevelId>,
    /// Levitating, and not blocked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) aloft: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) levitation_control: bool,
    pub(crate) pack: Pack,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) steed: Option<Steed>,
    /// Whether an accepted prayer is under way. False between steps.
    #[serde(skip)]
    pub(crate) invulnerable: bool,
    /// Whether the action under way was a move. False between steps.
    #[serde(skip)]
    pub(crate) moved: bool,
    /// Whether a repeated action is under way. False between steps.
    #[serde(skip)]
    pub(crate) busy: bool,
}

/// How the hero stands with the hero's god.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Faith {
    pub(crate) alignment: Alignment,
    pub(crate) record: i32,
    pub(crate) timeout: i32,
    pub(crate) god_is_angry: bool,
}

impl Faith {
    /// 1 for lawful, 0 for neutral and -1 for chaotic, like the sign of a species' alignment.
    pub(crate) fn sign(self) -> i8 {
        match self.alignment {
            Alignment::Lawful => 1,
            Alignment::Neutral => 0,
            Alignment::Chaotic => -1,
        }
    }
}

/// While it is ridden, a steed is a part of the hero and not on the level.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Steed {
    pub(crate) monster: Monster,
    pub(crate) items: Vec<Item>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Form {
    pub(crate) kind: MonsterKind,
    pub(crate) hp: Pool,
    pub(crate) turns: i32,
    /// The thousandths of the hero's carrying capacity that it has, if not all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) capacity: Option<i16>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Helpless {
    pub(crate) condition: Condition,
    pub(crate) turns: i32,
    pub(crate) since: u32,
}

/// Being caught in a pit, a bear trap, a web or lava.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entrapment {
    pub(crate) condition: Condition,
    /// Tries until the hero is free, or in lava, turns until the hero goes under.
    pub(crate) left: i32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Training {
    /// 0 to 3: Unskilled, Basic, Skilled, Expert.
    pub(crate) rank: u8,
    pub(crate) practice: u8,
}

/// The states of which the hero is told whenever they change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct AnnouncedState {
    pub(crate) conditions: SmallSet<Condition>,
    pub(crate) hunger: Hunger,
    pub(crate) encumbrance: Encumbrance,
    pub(crate) has_light: bool,
}

/// The points with which a level is reached.
pub(crate) fn experience_for(level: u8) -> u32 {
    match u32::from(level) - 1 {
        0 => 0,
        below @ 1..=9 => 10 << below,
        below @ 10..=19 => 10_000 << (below - 10),
        below => 10_000_000 * (below - 19),
    }
}

impl Hero {
    /// A hero of level 1 with nothing rolled yet.
    pub(crate) fn blank(role: Role, race: Race) -> Self {
        Self {
            pos: Pos::default(),
            role,
            race,
            faith: Faith {
                alignment: race.alignment,
                record: role.alignment_record.into(),
                timeout: 0,
                god_is_angry: false,
            },
            spells: SmallSet::EMPTY,
            steed: None,
            invulnerable: false,
            level: 1,
            peak_level: 1,
            experience: 0,
            gains: Vec::new(),
            own_hp: Pool::default(),
            energy: Pool::default(),
            form: None,
            base: role.minimums,
            peak: role.minimums,
            exercise: Default::default(),
            next_review: 600,
            skills: Default::default(),
            skill_slots_spent: 0,
            luck: 0,
            nutrition: 0,
            gold: 0,
            starting_gold: 0,
            starting_experience: 0,
            points: ACTION_COST,
            innate: SmallSet::EMPTY,
            acquired: SmallSet::EMPTY,
            timers: Default::default(),
            running: SmallSet::EMPTY,
            sees_invisible_until: 0,
            helpless: None,
            entrapment: None,
            held_by: None,
            swallowed: None,
            came_from: Spot::NOWHERE,
            digging: None,
            fortunes: Fortunes::default(),
            bound_for: None,
            aloft: false,
            levitation_control: false,
            pack: Pack::default(),
            moved: false,
            busy: false,
        }
    }

    /// Works out again what the encoding leaves out.
    pub(crate) fn rebuild_caches(&mut self) {
        let all = Condition::IN_ANY_GAME.iter().copied();
        self.running = all.filter(|&condition| self.timer(condition) > 0).collect();
        self.pack.edit_all(|_, _| {});
    }

    /// The form's HP while polymorphed, otherwise the hero's own.
    #[inline]
    pub(crate) fn hp(&self) -> Pool {
        self.form.map_or(self.own_hp, |form| form.hp)
    }

    /// Nothing else limits what a million potions or tins can add up to.
    pub(crate) fn cap_figures(&mut self) {
        let form_hp = self.form.as_mut().map(|form| &mut form.hp);
        for pool in [&mut self.own_hp, &mut self.energy].into_iter().chain(form_hp) {
            *pool = Pool { now: pool.now.min(LARGEST_FIGURE), max: pool.max.min(LARGEST_FIGURE) };
        }
        self.nutrition = self.nutrition.min(LARGEST_FIGURE);
    }

    pub(crate) fn hp_mut(&mut self) -> &mut Pool {
        self.form.as_mut().map_or(&mut self.own_hp, |form| &mut form.hp)
    }

    #[inline]
    pub(crate) fn form_has(&self, flag: Flag) -> bool {
        self.form.is_some_and(|form| form.kind.has(flag))
    }

    /// The traits of the hero's body, which the hero always knows.
    #[inline]
    pub(crate) fn body_traits(&self) -> SmallSet<Trait> {
        let Some(form) = self.form else { return self.innate };
        let mut traits = self.innate | form.kind.resists.into();
        traits.insert_if(Trait::Regeneration, form.kind.has(Flag::Regenerates));
        traits.insert_if(Trait::SeeInvisible, form.kind.has(Flag::SeesInvisible));
        traits
    }

    #[inline]
    pub(crate) fn traits(&self) -> SmallSet<Trait> {
        self.body_traits() | self.acquired | self.pack.gear().traits
    }

    #[inline]
    pub(crate) fn has(&self, wanted: Trait) -> bool {
        self.traits().contains(wanted)
    }

    #[inline]
    pub(crate) fn timer(&self, condition: Condition) -> u32 {
        self.timers[condition]
    }

    pub(crate) fn set_timer(&mut self, condition: Condition, turns: u32) {
        // Writing a later condition's timer allocates.
        if self.timers[condition] != turns {
            self.timers[condition] = turns;
        }
        self.running.remove(condition);
        self.running.insert_if(condition, turns > 0);
    }

    #[inline]
    pub(crate) fn running_timers(&self) -> SmallSet<Condition> {
        self.running
    }

    #[inline]
    pub(crate) fn conditions(&self) -> SmallSet<Condition> {
        let mut conditions = self.running;
        conditions.remove(Condition::Levitating);
        conditions.insert_if(Condition::Levitating, self.aloft);
        conditions.insert_if(
            Condition::Blind,
            self.form_has(Flag::Eyeless) || self.pack.gear().is_blindfolded,
        );
        conditions.insert_if(Condition::Riding, self.steed.is_some());
        conditions.insert_if(Condition::Invisible, self.is_invisible());
        conditions.insert_if(Condition::Punished, self.fortunes.is_punished);
        if self.held_by.is_some() {
            conditions.insert(self.swallowed.map_or(Condition::Held, |_| Condition::Engulfed));
        }
        if let Some(helpless) = self.helpless {
            conditions.insert(helpless.condition);
        }
        if let Some(entrapment) = self.entrapment {
            conditions.insert(entrapment.condition);
        }
        conditions
    }

    #[inline]
    pub(crate) fn is(&self, condition: Condition) -> bool {
        self.conditions().contains(condition)
    }

    #[inline]
    pub(crate) fn is_invisible(&self) -> bool {
        self.running.contains(Condition::Invisible)
            || (self.acquired | self.pack.gear().traits).contains(Trait::Invisibility)
    }

    #[inline]
    pub(crate) fn is_swallowed(&self) -> bool {
        self.swallowed.is_some() && self.held_by.is_some()
    }

    /// The mean of Str, Dex and Con, which opens and breaks doors.
    pub(crate) fn vigor(&self) -> i32 {
        let body = self.attributes();
        (body.might() + i32::from(body.dex) + i32::from(body.con)) / 3
    }

    /// A carried luckstone adds 3, or if it is cursed takes 3 away.
    #[inline]
    pub(crate) fn total_luck(&self) -> i32 {
        self.luck + self.pack.gear().luckstone.map_or(0, |stone| stone.pick([3, 3, -3]))
    }

    pub(crate) fn is_very_fast(&self) -> bool {
        self.running.contains(Condition::Hasted) || self.has(Trait::VeryFast)
    }

    /// Out of reach of water, lava and the traps in the floor.
    pub(crate) fn is_airborne(&self) -> bool {
        self.aloft || self.form_has(Flag::Flies)
    }

    #[inline]
    pub(crate) fn hunger(&self) -> Hunger {
        match self.nutrition {
            1001.. => Hunger::Satiated,
            151..=1000 => Hunger::NotHungry,
            51..=150 => Hunger::Hungry,
            1..=50 => Hunger::Weak,
            _ => Hunger::Fainting,
        }
    }

    #[inline]
    pub(crate) fn attributes(&self) -> Attributes {
        let mut attributes = self.base;
        if self.hunger() >= Hunger::Weak {
            attributes.set_rank(Attribute::Str, (self.base.rank(Attribute::Str) - 1).max(3));
        }
        let gear = self.pack.gear();
        if gear.boosts.is_some() { gear.boosted(attributes, 1) } else { attributes }
    }

    /// Armor class: lower is better. A bare human has 10.
    pub(crate) fn ac(&self) -> i32 {
        let bare = self.form.map_or(10, |form| form.kind.ac.into());
        bare - self.pack.gear().protection - i32::from(self.fortunes.ward)
    }

    /// Each half of the carrying capacity by which the load exceeds it is one degree worse.
    #[inline]
    pub(crate) fn encumbrance(&self) -> Encumbrance {
        self.encumbrance_with_gold(0)
    }

    #[inline]
    pub(crate) fn encumbrance_with_gold(&self, more: u32) -> Encumbrance {
        let purse = self.gold.saturating_add(more).saturating_add(50) / 100;
        let limp = if self.running.contains(Condition::WoundedLegs) { 100 } else { 0 };
        let capacity = if self.aloft || self.steed.is_some() {
            1000
        } else if let Some(Form { capacity: Some(share), .. }) = self.form {
            (self.attributes().capacity() * i32::from(share) / 1000 - limp).max(1)
        } else {
            self.attributes().capacity() - limp
        };
        let load = self.pack.gear().weight.saturating_add(purse as i32);
        if load <= capacity {
            return Encumbrance::Unencumbered;
        }
        match 2 * (load.min(10 * capacity) - capacity) / capacity {
            0 => Encumbrance::Burdened,
            1 => Encumbrance::Stressed,
            2 => Encumbrance::Strained,
            3 => Encumbrance::Overtaxed,
            _ => Encumbrance::Overloaded,
        }
    }

    #[inline]
    pub(crate) fn announced_state(&self) -> AnnouncedState {
        let (conditions, hunger) = (self.conditions(), self.hunger());
        AnnouncedState {
            conditions,
            hunger,
            encumbrance: self.encumbrance(),
            has_light: self.pack.gear().has_light,
        }
    }

    /// Halves physical damage, rounding up, for a hero with that trait.
    pub(crate) fn soften(&self, damage: i32) -> i32 {
        if self.has(Trait::HalfPhysicalDamage) { (damage + 1) / 2 } else { damage }
    }
}
