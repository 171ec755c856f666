//! The mistakes that a well-formed scenario can still hold.

use std::fmt::Display;
use std::ops::RangeInclusive;

use quaff_catalog::{Attribute, BodySlot, Content, Flag, Handling, Named, Role, Terrain, Trait};

use super::{
    Area, DrawnMap, Goal, ItemPhrase, LevelKind, MAX_DEPTH, MonsterSetup, OneOf, Scenario,
    ScenarioError, Span, Stock, Timers,
};
use crate::input::mistake::Mistake;
use crate::{Attitude, Condition, Letter, MonsterCondition, Pos, Squares};

const MAX_HP: u32 = 1_000_000;
const MAX_TURNS: u32 = 1_000_000;
const MAX_ENTRIES: usize = 500;
const MAX_STOCK: u32 = 100;
const DEEPEST_GOAL_IN_NETHACK: u8 = 50;

type Checked = Result<(), Mistake>;

fn require(holds: bool, path: &str, cause: impl Display) -> Checked {
    if holds { Ok(()) } else { Err(Mistake::new(path, cause)) }
}

fn within<T: PartialOrd + Display>(path: &str, value: T, range: RangeInclusive<T>) -> Checked {
    let (least, most) = (range.start(), range.end());
    require(range.contains(&value), path, format_args!("{value} is not from {least} to {most}"))
}

fn span_within(path: &str, span: Option<Span>, range: RangeInclusive<u32>) -> Checked {
    let Some(span) = span else { return Ok(()) };
    require(
        span.least <= span.most,
        path,
        format_args!("{span} has its ends the wrong way round"),
    )?;
    within(path, span.least, range.clone()).and(within(path, span.most, range))
}

fn each<T>(name: &str, list: &[T], mut check: impl FnMut(&T) -> Checked) -> Checked {
    within(name, list.len(), 0..=MAX_ENTRIES)
        .map_err(|_| Mistake::new(name, format_args!("more than {MAX_ENTRIES} entries")))?;
    list.iter().enumerate().try_for_each(|(index, entry)| {
        check(entry).map_err(|mistake| mistake.inside(&format!("{name}[{index}]")))
    })
}

fn check_hit_points(hp: Option<Span>, max_hp: Option<Span>) -> Checked {
    span_within("hp", hp, 1..=MAX_HP)?;
    span_within("max_hp", max_hp, 1..=MAX_HP)?;
    let Some((hp, max_hp)) = hp.zip(max_hp) else { return Ok(()) };
    require(hp.most <= max_hp.least, "hp", format_args!("{hp} can be above max_hp, {max_hp}"))
}

fn check_stack(item: &OneOf<ItemPhrase>, count: Option<Span>, can_be_in_use: bool) -> Checked {
    span_within("count", count, 1..=ItemPhrase::MAX_COUNT)?;
    item.options().iter().try_for_each(|phrase| {
        require(count.is_none() || phrase.count == 1, "count", "the item phrase has a count too")?;
        let most = count.map_or(phrase.count, |count| count.most);
        phrase.check_count(most).map_err(|why| Mistake::new("count", why))?;
        let in_use = phrase.worn || phrase.wielded;
        require(can_be_in_use || !in_use, "item", "an item on the floor is not worn or wielded")
    })
}

/// Refuses an inventory that could need the same part of the body twice.
fn check_inventory(inventory: &[Stock]) -> Checked {
    let cause = format_args!("a pack has only {} slots", Letter::COUNT);
    require(inventory.len() <= Letter::COUNT, "inventory", cause)?;
    each("inventory", inventory, |stock| check_stack(&stock.item, stock.count, true))?;
    let entries = |test: &dyn Fn(&ItemPhrase) -> bool| {
        inventory.iter().filter(|stock| stock.item.options().iter().any(test)).count()
    };
    let worn_at = |slot| entries(&|item| item.worn && item.kind.body_slot() == slot);
    for &slot in BodySlot::IN_ANY_GAME {
        require(
            worn_at(Some(slot)) <= 1,
            "inventory",
            format_args!("more than one {} is worn", slot.id().replace("eyes", "blindfold")),
        )?;
    }
    require(worn_at(None) <= 2, "inventory", "more than two rings are worn")?;
    require(entries(&|item| item.wielded) <= 1, "inventory", "more than one item is wielded")?;
    let two_handed = entries(&|item| {
        item.wielded && item.kind.weapon.is_some_and(|w| w.handling == Handling::TwoHanded)
    });
    let cause = "a shield does not go with a two-handed weapon";
    require(two_handed == 0 || worn_at(Some(BodySlot::Shield)) == 0, "inventory", cause)
}

impl Scenario {
    /// Looks for mistakes. Every way of loading a scenario does this; call it after editing one.
    pub fn check(&self) -> Result<(), ScenarioError> {
        self.check_against(self.content())
    }

    /// As [`Scenario::check`], for an engine whose kinds are these and not those of `rules`.
    pub fn check_against(&self, content: &Content) -> Result<(), ScenarioError> {
        self.check_kinds(content)?;
        Ok(self.find_mistake()?)
    }

    pub(super) fn find_mistake(&self) -> Checked {
        within("max_steps", self.max_steps, 1..=u32::MAX)?;
        within("horizon", self.horizon.unwrap_or(1), 1..=u32::MAX)?;
        self.check_origin()?;
        self.check_level().map_err(|mistake| mistake.inside("level"))?;
        self.check_appearances().map_err(|mistake| mistake.inside("appearances"))?;
        let bottomless = self.level.depth == MAX_DEPTH
            && !self.is_for_nethack()
            && self
                .map
                .iter()
                .flat_map(DrawnMap::tiles)
                .any(|(_, tile)| tile.terrain().leads_down());
        require(!bottomless, "map", "the last level can have no stairs down")?;
        self.check_hero().map_err(|mistake| mistake.inside("hero"))?;
        let mut taken = Vec::from_iter(self.hero_square());
        each("monsters", &self.monsters, |monster| self.check_monster(monster, &mut taken))?;
        each("objects", &self.objects, |object| {
            check_stack(&object.item, object.count, false)?;
            self.check_place("an object", object.at, object.within, Terrain::is_land)
        })?;
        let mut trapped = Vec::new();
        each("traps", &self.traps, |trap| {
            require(!self.level.kind.is_plane(), "", "a Plane has no floor for a trap")?;
            let plain = |terrain| matches!(terrain, Terrain::Floor | Terrain::Corridor);
            self.check_place("a trap", trap.at, trap.within, plain)?;
            claim(&mut trapped, trap.at, "another trap")
        })?;
        self.check_crowding()?;
        if let Some(expect) = &self.expect {
            expect.check().map_err(|mistake| mistake.inside("expect"))?;
        }
        let deepest = if self.is_for_nethack() { DEEPEST_GOAL_IN_NETHACK } else { MAX_DEPTH };
        match self.goal {
            Some(Goal::Survive { turns }) => within("goal.turns", turns, 1..=MAX_TURNS),
            Some(Goal::ReachDepth { depth }) => within("goal.depth", depth, 1..=deepest),
            Some(Goal::MaxHp { at_least }) => within("goal.at_least", at_least, 1..=MAX_HP),
            Some(Goal::KillAll | Goal::Amulet) | None => Ok(()),
        }
    }

    fn check_origin(&self) -> Checked {
        let plain = Self::default();
        let given = [
            ("map", self.map.is_some()),
            ("level", self.level != plain.level),
            ("hero", self.hero != plain.hero),
            ("monsters", !self.monsters.is_empty()),
            ("objects", !self.objects.is_empty()),
            ("traps", !self.traps.is_empty()),
            ("appearances", !self.appearances.is_empty()),
            ("world", self.world != plain.world),
        ];
        given.into_iter().try_for_each(|(field, is_given)| {
            require(self.from.is_none() || !is_given, field, "the snapshot in from settles this")
        })
    }

    fn check_level(&self) -> Checked {
        let (level, drawn) = (&self.level, self.map.is_some());
        within("depth", level.depth, 1..=MAX_DEPTH)?;
        require(level.lit || drawn, "lit", "this needs a drawn map")?;
        let can_be_generated = matches!(level.kind, LevelKind::Ordinary | LevelKind::NoCeiling);
        require(
            can_be_generated || drawn,
            "kind",
            format_args!("{} needs a drawn map", level.kind),
        )?;
        for (field, given) in [("shop", level.shop.is_some()), ("stock", level.stock.is_some())] {
            require(level.kind == LevelKind::Shop || !given, field, "this needs kind = \"shop\"")?;
        }
        span_within("stock", level.stock, 0..=MAX_STOCK)
    }

    fn check_appearances(&self) -> Checked {
        self.appearances.iter().try_for_each(|(kind, look)| {
            let cause = format_args!("a {} cannot look like a {}", kind.name, look.name);
            require(kind.looks == Some(look.looks), kind.id(), cause)?;
            let shared = self.appearances.values().filter(|&other| other == look).count() > 1;
            require(!shared, kind.id(), format_args!("another kind is {look} too"))
        })
    }

    fn check_abilities_and_steed(&self) -> Checked {
        let hero = &self.hero;
        within("prayer_timeout", hero.prayer_timeout, 0..=MAX_TURNS)?;
        span_within("energy", hero.energy, 0..=MAX_HP)?;
        let levitates =
            hero.conditions.iter().any(|(condition, _)| condition == Condition::Levitating);
        let cause = "this needs the condition levitating";
        require(levitates || !hero.levitation_control, "levitation_control", cause)?;
        let mut carried = hero.inventory.iter().flatten().flat_map(|stock| stock.item.options());
        let saddled =
            carried.clone().any(|item| item.worn && item.kind.worn_at == Some(BodySlot::Saddle));
        require(!saddled, "inventory", "only a monster can wear a saddle")?;
        let Some(steed) = hero.steed else { return Ok(()) };
        require(steed.has(Flag::Steed), "steed", format_args!("no one can ride a {}", steed.name))?;
        let lifted = levitates
            || carried.any(|item| item.worn && item.kind.grants == Some(Trait::Levitation));
        require(
            !lifted || hero.levitation_control,
            "steed",
            "a levitating rider needs levitation_control",
        )?;
        require(
            hero.form.is_none_or(|form| form.has(Flag::UsesItems)),
            "steed",
            "a rider needs hands",
        )
    }

    /// Where the hero starts on a drawn map.
    pub fn hero_square(&self) -> Option<Pos> {
        self.hero.at.or(self.map.as_ref()?.hero())
    }

    fn check_character(&self) -> Checked {
        let hero = &self.hero;
        let (role, race, alignment) = (hero.role, hero.race, hero.alignment_or_default());
        if role == Role::RANDOM {
            let cause = format_args!("no {race} of any role is {alignment}");
            return require(!hero.fitting_roles(self.content()).is_empty(), "alignment", cause);
        }
        if !role.races.contains(race) {
            let races = role.races.iter().map(Named::id).collect::<Vec<_>>().join(" or ");
            return Err(Mistake::new(
                "race",
                format_args!("a {} is {races}, not {race}", role.name),
            ));
        }
        let cause = format_args!("no {race} {} is {alignment}", role.name);
        require(hero.alignment_suits(role), "alignment", cause)
    }

    fn check_hero(&self) -> Checked {
        let hero = &self.hero;
        self.check_character()?;
        span_within("level", Some(hero.level), 1..=30)?;
        check_hit_points(hero.hp, hero.max_hp)?;
        for &attribute in Attribute::ALL {
            span_within(attribute.id(), hero.attributes.get(attribute), 3..=25)
                .map_err(|mistake| mistake.inside("attributes"))?;
        }
        within("luck", hero.luck, -10..=10)?;
        within("nutrition", hero.nutrition, -100..=MAX_TURNS as i32)?;
        if let Some(form) = hero.form {
            let cause = format_args!("nothing can polymorph into {form}");
            require(!form.has(Flag::NoPolymorph) && form.speed > 0, "form", cause)?;
        }
        for (condition, turns) in hero.conditions.iter() {
            let cause =
                format_args!("{condition} comes from a trap, monster or steed; give that instead");
            require(condition < Condition::Held, "conditions", cause)?;
            let longest = if condition < Condition::Paralyzed { MAX_TURNS } else { 1000 };
            within("conditions", turns, 1..=longest)?;
        }
        let cause = "levitation is a condition, or comes from a ring or boots";
        require(!hero.traits.contains(&Trait::Levitation), "traits", cause)?;
        check_inventory(hero.inventory.as_deref().unwrap_or_default())?;
        self.check_abilities_and_steed()?;
        self.check_hero_square()
    }

    fn check_hero_square(&self) -> Checked {
        if let Some(map) = &self.map {
            let cause = "the hero needs exactly one square: either an @ in the map, or hero.at";
            require(map.hero().is_some() != self.hero.at.is_some(), "at", cause)?;
        }
        let phases = self.hero.form.is_some_and(|form| form.has(Flag::PassesWalls));
        self.check_place("the hero", self.hero.at, None, |terrain| terrain.passable || phases)
    }

    fn check_monster(&self, monster: &MonsterSetup, taken: &mut Vec<Pos>) -> Checked {
        span_within("count", Some(monster.count), 0..=100)?;
        let alone = monster.at.is_none() || monster.count.most <= 1;
        require(alone, "count", "only one monster fits on a square; use within in place of at")?;
        span_within("level", monster.level, 0..=49)?;
        check_hit_points(monster.hp, monster.max_hp)?;
        for (condition, turns) in monster.conditions.iter() {
            let untimed = !MonsterCondition::TIMED.contains(&condition);
            let cause =
                format_args!("{condition} has no timer; write conditions = [\"{condition}\"]");
            require(!untimed || turns == Timers::<Condition>::DEFAULT_TURNS, "conditions", cause)?;
            within("conditions", turns, 1..=127)?;
        }
        if let Some(tameness) = monster.tameness {
            within("tameness", tameness, 1..=20)?;
            require(
                monster.attitude == Some(Attitude::Tame),
                "tameness",
                "this needs attitude = \"tame\"",
            )?;
        }
        check_inventory(&monster.inventory)?;
        // Every kind needs the same of a random square, and looking for one is slow.
        let to_check = if monster.at.is_some() { usize::MAX } else { 1 };
        for kind in monster.kind.options().iter().take(to_check) {
            self.check_place(
                &format!("the {}", kind.name),
                monster.at,
                monster.within,
                |terrain| {
                    terrain.is_land()
                        || kind.has(if terrain.liquid { Flag::Flies } else { Flag::PassesWalls })
                },
            )?;
        }
        claim(taken, monster.at, "the hero or another monster")
    }

    fn check_place(
        &self,
        what: &str,
        at: Option<Pos>,
        within: Option<Area>,
        suits: impl Fn(Terrain) -> bool,
    ) -> Checked {
        let field = if at.is_some() { "at" } else { "within" };
        let Some(map) = &self.map else {
            let cause = "a fixed place needs a drawn map; leave it out for a random square";
            return require(at.is_none() && within.is_none(), field, cause);
        };
        require(at.is_none() || within.is_none(), field, "give at or within, not both")?;
        let Some(pos) = at else {
            let area = within.map_or(Squares::ALL, Area::squares);
            let room =
                map.tiles().any(|(pos, tile)| area.contains(pos) && tile.terrain().is_land());
            return require(room, field, format_args!("there is no dry land for {what} there"));
        };
        require(pos.on_map(), field, format_args!("{pos} is off the map"))?;
        let terrain = map.terrain_at(pos);
        let name = terrain.id().replace('_', " ");
        require(suits(terrain), field, format_args!("{what} cannot be in the {name} at {pos}"))
    }
}

fn claim(taken: &mut Vec<Pos>, square: Option<Pos>, by: &str) -> Checked {
    let Some(pos) = square else { return Ok(()) };
    require(!taken.contains(&pos), "at", format_args!("{pos} is taken by {by}"))?;
    taken.push(pos);
    Ok(())
}
