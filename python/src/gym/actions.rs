//! The table of discrete actions.

use quaff_catalog::{ItemClass, Named, Spell};
use quaff_protocol::{Action, Aim, Dir, Letter, Observation, Vessel};
use quaff_session::AnyGame;
use serde_json::{Value, json};

use super::numbering::{Numbering, Version};

/// How many of the objects underfoot can be chosen from.
const PILE: u32 = 4;
/// One more than the highest number of a letter, direction, spell or skill in a key.
const CHOICES: usize = Letter::COUNT + 2;
const VERBS: usize = 39;
/// How many spells v0 has. Their actions keep their places in later versions.
const FIRST_SPELLS: usize = 4;
const ABSENT: u16 = u16::MAX;

/// In its actions, an `object` is a place in the pile underfoot instead of an id.
pub(super) struct Table {
    actions: Vec<Action>,
    /// Each action's index, by its key.
    indices: Vec<u16>,
}

impl Table {
    /// For the first `slots` inventory letters.
    pub(super) fn new(codes: &Numbering, slots: usize) -> Self {
        let spells = codes.spell.listed();
        let (first_spells, more_spells) = spells.split_at(FIRST_SPELLS);
        let mut actions = first_actions(first_spells, slots);
        if codes.version != Version::V0 {
            actions.extend(nethack_actions(slots));
            actions.extend(codes.skill.listed().into_iter().map(|skill| Action::Enhance { skill }));
            actions.extend(casts(more_spells));
        }
        let mut indices = vec![ABSENT; CHOICES * VERBS * CHOICES];
        for (index, &action) in (0..).zip(&actions) {
            indices[key(action).expect("every action of the table has a key")] = index;
        }
        Self { actions, indices }
    }

    pub(super) fn len(&self) -> usize {
        self.actions.len()
    }

    /// The protocol's action for an index. `None` if the pile has no such place.
    pub(super) fn action(&self, index: usize, view: &Observation) -> Option<Action> {
        let mut action = self.actions[index];
        if let Some(object) = object_of(&mut action) {
            *object = Some(view.objects_at(view.hero.pos()).nth((*object)? as usize)?.id);
        }
        Some(action)
    }

    /// The index that stands for just this action, if there is one.
    pub(super) fn index(&self, action: Action, view: &Observation) -> Option<usize> {
        let action = with_place_in_pile(action, view)?;
        self.index_by_key(action).filter(|&index| self.actions[index] == action)
    }

    #[inline(always)]
    fn index_by_key(&self, action: Action) -> Option<usize> {
        self.indices.get(key(action)?).filter(|&&index| index != ABSENT).map(|&index| index.into())
    }

    /// Goes through the indices of the legal actions. Another engine's observation must list them.
    #[inline]
    pub(super) fn for_each_legal(&self, game: &AnyGame, mut visit: impl FnMut(usize)) {
        let view = game.observation();
        // `wait` is there even after the end, so that there is always something to choose.
        self.index_by_key(Action::WAIT).into_iter().for_each(&mut visit);
        let mut take = |action: Action| {
            // A listed action has its free choices at their defaults, so only these share a key.
            let has_twin = matches!(action, Action::Rub { on: Some(_), .. })
                || matches!(action, Action::Apply { object, corpse, .. } if object.is_some() || corpse.is_some());
            let action = with_place_in_pile(action, view).filter(|_| !has_twin);
            action.and_then(|action| self.index_by_key(action)).into_iter().for_each(&mut visit);
        };
        match game.own_game() {
            Some(game) => game.for_each_legal_action(take),
            None => view.legal_actions.iter().flatten().for_each(|&action| take(action)),
        }
    }

    pub(super) fn fill_mask(&self, game: &AnyGame, mask: &mut [bool]) {
        mask.fill(false);
        self.for_each_legal(game, |index| mask[index] = true);
    }

    pub(super) fn to_json(&self) -> Value {
        let row = |action| {
            let mut row = json!(action);
            if let Some(place) = row.as_object_mut().and_then(|fields| fields.remove("object")) {
                row["pile"] = place;
            }
            row
        };
        self.actions.iter().map(row).collect()
    }
}

/// With the place of its object in the pile underfoot, instead of that object's id.
#[inline(always)]
fn with_place_in_pile(mut action: Action, view: &Observation) -> Option<Action> {
    if let Some(object) = object_of(&mut action) {
        let mut pile = view.objects_at(view.hero.pos());
        let place = object.map_or(Some(0), |id| pile.position(|item| item.id == id))?;
        *object = Some(u32::try_from(place).ok().filter(|&place| place < PILE)?);
    }
    Some(action)
}

fn aims() -> impl Iterator<Item = Aim> {
    Aim::ALL.iter().copied()
}

fn aims_or_none() -> impl Iterator<Item = Option<Aim>> {
    [None].into_iter().chain(aims().map(Some))
}

fn aims_away() -> impl Iterator<Item = Aim> {
    aims().filter(|&aim| aim != Aim::Oneself)
}

fn casts(spells: &[Spell]) -> impl Iterator<Item = Action> {
    spells.iter().flat_map(|&spell| {
        let level = aims_or_none().filter(|aim| !matches!(aim, Some(Aim::Up | Aim::Down)));
        level.map(move |dir| Action::Cast { spell, dir })
    })
}

/// The whole table of v0, with which every later one begins.
fn first_actions(spells: &[Spell], slots: usize) -> Vec<Action> {
    let mut actions = Vec::new();
    let aimed: [fn(Dir) -> Action; 7] = [
        |dir| Action::Move { dir },
        |dir| Action::Attack { dir },
        |dir| Action::Open { dir },
        |dir| Action::Close { dir },
        |dir| Action::Kick { dir },
        |dir| Action::Chat { dir },
        |dir| Action::Ride { dir: Some(dir.into()) },
    ];
    actions.extend(aimed.iter().flat_map(|verb| Dir::all().map(verb)));
    actions.extend([Action::WAIT, Action::SEARCH, Action::Ascend, Action::Descend]);
    actions.extend([Action::Pray, Action::ELBERETH]);
    actions.extend([Action::Wield { item: None }, Action::Ride { dir: None }]);
    for verb in [Action::pick_up, Action::eat_from_floor, Action::buy] {
        actions.extend((0..PILE).map(verb));
    }
    actions.extend(casts(spells));
    let letters = || Letter::all().take(slots);
    for item in letters() {
        actions.extend([Action::quaff(item), Action::eat(item), Action::read(item)]);
        actions.extend([Action::Wield { item: Some(item) }, Action::Wear { item }]);
        actions.extend([Action::TakeOff { item }, Action::drop(item), Action::sell(item)]);
        actions.extend(aims_away().map(|dir| Action::Throw { item, dir }));
        actions.extend(aims_or_none().map(|dir| Action::zap(item, dir)));
        actions.extend(aims_or_none().map(|dir| Action::apply(item, dir)));
        let others = letters().filter(|&other| other != item).map(Vessel::Potion);
        actions.extend(
            [Vessel::Here].into_iter().chain(others).map(|into| Action::Dip { item, into }),
        );
    }
    actions
}

/// The actions that only the real NetHack has, but for `enhance`.
fn nethack_actions(slots: usize) -> Vec<Action> {
    let mut actions = vec![Action::Drink, Action::Pay, Action::Force, Action::Sit];
    actions.push(Action::Quiver { item: None });
    actions.extend(aims_away().map(|dir| Action::Fire { dir }));
    let level = aims().filter(|aim| !matches!(aim, Aim::Up | Aim::Down));
    actions.extend(level.map(|dir| Action::Untrap { dir }));
    actions.extend((0..PILE).map(|place| Action::Loot { item: None, object: Some(place) }));
    actions.extend((0..PILE).map(|place| Action::Offer { item: None, object: Some(place) }));
    let letters = || Letter::all().take(slots);
    for slot in letters() {
        let item = Some(slot);
        actions.extend([Action::Quiver { item }, Action::Rub { item: slot, on: None }]);
        actions.extend([Action::Loot { item, object: None }, Action::Offer { item, object: None }]);
        let bags = [None].into_iter().chain(letters().filter(|&bag| bag != slot).map(Some));
        actions.extend(bags.map(|into| Action::Stash { item: slot, into, object: None }));
    }
    actions
}

/// Whether the game might accept an action that it does not list, by ignoring its direction.
pub(super) fn may_ignore_direction(action: Action, view: &Observation) -> bool {
    let class = |slot| view.item(slot).filter(|item| item.kind.is_some()).map(|item| item.class);
    match action {
        Action::Zap { item, dir: Some(_), .. } => class(item) == Some(ItemClass::Wand),
        Action::Apply { item, dir: Some(_), .. } => {
            matches!(class(item), Some(ItemClass::Tool | ItemClass::Potion))
        }
        Action::Cast { spell, dir: Some(_) } => view.hero.spells.chance(spell).is_some(),
        Action::Ride { dir: Some(_) } => view.hero.steed.is_some(),
        _ => false,
    }
}

#[inline(always)]
fn object_of(action: &mut Action) -> Option<&mut Option<u32>> {
    match action {
        Action::PickUp { object }
        | Action::Buy { object, .. }
        | Action::Eat { item: None, object, .. }
        | Action::Loot { item: None, object }
        | Action::Offer { item: None, object } => Some(object),
        _ => None,
    }
}

/// From 0 for `a` to 51 for `Z`.
pub(super) fn place_of(letter: Letter) -> usize {
    match char::from(letter) {
        lower @ 'a'..='z' => lower as usize - 'a' as usize,
        upper => upper as usize - 'A' as usize + 26,
    }
}

/// A number that differs for each action of the table.
#[inline(always)]
fn key(action: Action) -> Option<usize> {
    let slot = |letter| 1 + place_of(letter);
    let aim = |aim: Option<Aim>| aim.map_or(0, |aim| 1 + aim.index());
    let (verb, subject, choice) = match action {
        Action::Move { dir } => (0, 0, dir.index()),
        Action::Attack { dir } => (1, 0, dir.index()),
        Action::Open { dir } => (2, 0, dir.index()),
        Action::Close { dir } => (3, 0, dir.index()),
        Action::Kick { dir } => (4, 0, dir.index()),
        Action::Chat { dir } => (5, 0, dir.index()),
        Action::Ride { dir } => (6, 0, aim(dir)),
        Action::Wait { .. } => (7, 0, 0),
        Action::Search { .. } => (8, 0, 0),
        Action::Ascend => (9, 0, 0),
        Action::Descend => (10, 0, 0),
        Action::Pray => (11, 0, 0),
        Action::Engrave { .. } => (12, 0, 0),
        Action::PickUp { object } => (13, 0, object? as usize),
        Action::Buy { object, .. } => (14, 0, object? as usize),
        Action::Eat { item: None, object, .. } => (15, 0, object? as usize),
        Action::Eat { item: Some(item), .. } => (15, slot(item), 0),
        Action::Cast { spell, dir } => (16, spell.index(), aim(dir)),
        Action::Quaff { item, .. } => (17, slot(item), 0),
        Action::Read { item, .. } => (18, slot(item), 0),
        Action::Wield { item } => (19, item.map_or(0, slot), 0),
        Action::Wear { item } => (20, slot(item), 0),
        Action::TakeOff { item } => (20, slot(item), 1),
        Action::Drop { item: Letter::GOLD, .. } => return None,
        Action::Drop { item, .. } => (21, slot(item), 0),
        Action::Sell { item, .. } => (22, slot(item), 0),
        Action::Throw { item, dir } => (23, slot(item), dir.index()),
        Action::Zap { item, dir, .. } => (24, slot(item), aim(dir)),
        Action::Apply { item, dir, .. } => (25, slot(item), aim(dir)),
        Action::Dip { item, into: Vessel::Here } => (26, slot(item), 0),
        Action::Dip { item, into: Vessel::Potion(into) } => (26, slot(item), slot(into)),
        Action::Drink => (27, 0, 0),
        Action::Pay => (28, 0, 0),
        Action::Force => (29, 0, 0),
        Action::Sit => (30, 0, 0),
        Action::Fire { dir } => (31, 0, dir.index()),
        Action::Untrap { dir } => (32, 0, dir.index()),
        Action::Quiver { item } => (33, item.map_or(0, slot), 0),
        Action::Loot { item: Some(item), .. } => (34, slot(item), 0),
        Action::Loot { item: None, object } => (34, 0, object? as usize),
        Action::Offer { item: Some(item), .. } => (35, slot(item), 0),
        Action::Offer { item: None, object } => (35, 0, object? as usize),
        Action::Stash { item, into, .. } => (36, slot(item), into.map_or(0, slot)),
        Action::Rub { item, .. } => (37, slot(item), 0),
        Action::Enhance { skill } => (38, skill.index(), 0),
        _ => return None,
    };
    Some((subject * VERBS + verb) * CHOICES + choice)
}
