//! The difference between one observation and the next.

use std::borrow::Cow;

use quaff_catalog::{Set, Skill, Terrain, named};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::input::lenient;
use crate::observation::branch::Branch;
use crate::observation::level_kind::LevelKind;
use crate::observation::map::{Symbols, read_symbols};
use crate::observation::presence::Presence;
use crate::{
    Action, Event, HEIGHT, Hero, HeroDelta, Item, Map, Monster, Observation, Outcome, Pos, Squares,
    Trap, WIDTH,
};

/// The fields of an observation that changed. `events` never carry over.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Delta<'a> {
    /// The new turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u32>,
    /// The new depth.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u8>,
    /// The new part of the dungeon.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "lenient::read")]
    pub branch: Option<Branch>,
    /// The new sort of level.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "lenient::read")]
    pub level_kind: Option<LevelKind>,
    /// The new score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
    /// Those fields of `hero` that changed.
    #[serde(default, skip_serializing_if = "HeroDelta::is_empty")]
    pub hero: HeroDelta,
    /// The stretches of the map that changed.
    #[serde(default, skip_serializing_if = "MapRuns::is_empty")]
    #[schemars(with = "Vec<MapRun<'a>>")]
    pub map: MapRuns<'a>,
    /// All the squares now in sight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visible: Option<Cow<'a, Squares>>,
    /// All the known traps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traps: Option<Cow<'a, [Trap]>>,
    /// All the monsters that the hero perceives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub monsters: Option<Cow<'a, [Monster]>>,
    /// All the monsters that the hero cannot make out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub presences: Option<Cow<'a, [Presence]>>,
    /// All the skills that can be raised.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "lenient::read")]
    pub can_enhance: Option<Cow<'a, [Skill]>>,
    /// All that the hero carries.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inventory: Option<Cow<'a, [Item]>>,
    /// All the remembered floor items.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objects: Option<Cow<'a, [Item]>>,
    /// All that the hero perceived during this step.
    #[serde(default, skip_serializing_if = "<[Event]>::is_empty")]
    pub events: Cow<'a, [Event]>,
    /// All the actions that would be accepted now.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(default, deserialize_with = "lenient::read")]
    pub legal_actions: Option<Cow<'a, [Action]>>,
    /// How the game ended, if this step ended it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Cow<'a, Outcome>>,
}

impl Observation {
    /// Turns this observation into the next one.
    pub fn apply(&mut self, delta: Delta<'_>) {
        fn replace<T: ToOwned + ?Sized>(field: &mut T::Owned, new: Option<Cow<'_, T>>) {
            if let Some(new) = new {
                *field = new.into_owned();
            }
        }
        self.turn = delta.turn.unwrap_or(self.turn);
        self.depth = delta.depth.unwrap_or(self.depth);
        self.branch = delta.branch.or(self.branch);
        self.level_kind = delta.level_kind.unwrap_or(self.level_kind);
        self.score = delta.score.unwrap_or(self.score);
        delta.hero.apply(&mut self.hero);
        for run in delta.map.iter() {
            for (x, &terrain) in (run.start.x..).zip(run.terrain.iter()) {
                self.map.set(Pos::new(x, run.start.y), terrain);
            }
        }
        replace(&mut self.visible, delta.visible);
        replace(&mut self.traps, delta.traps);
        replace(&mut self.monsters, delta.monsters);
        self.presences = delta.presences.map(Cow::into_owned).or(self.presences.take());
        self.can_enhance = delta.can_enhance.map(Cow::into_owned).or(self.can_enhance.take());
        replace(&mut self.inventory, delta.inventory);
        replace(&mut self.objects, delta.objects);
        self.events = delta.events.into_owned();
        self.legal_actions = delta.legal_actions.map(Cow::into_owned).or(self.legal_actions.take());
        self.outcome = delta.outcome.map(Cow::into_owned).or(self.outcome.take());
    }
}

/// The terrain that changed, written as a list of runs.
#[derive(Clone, Debug, Default)]
pub struct MapRuns<'a> {
    /// As they were read.
    listed: Vec<MapRun<'a>>,
    /// As an engine has them, which takes no allocation.
    marked: Option<(&'a Squares, &'a Map)>,
}

impl MapRuns<'_> {
    /// Whether no terrain changed.
    pub fn is_empty(&self) -> bool {
        self.listed.is_empty() && self.marked.is_none()
    }

    /// Each stretch that changed.
    pub fn iter(&self) -> impl Iterator<Item = MapRun<'_>> {
        let listed = self.listed.iter().map(|run| (run.start, &*run.terrain));
        let marked = self.marked.into_iter().flat_map(|(squares, map)| {
            squares.runs().map(|(start, length)| (start, map.run(start, length)))
        });
        listed.chain(marked).map(|(start, terrain)| MapRun { start, terrain: terrain.into() })
    }
}

impl PartialEq for MapRuns<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Serialize for MapRuns<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for MapRuns<'_> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Self { listed: Vec::deserialize(input)?, marked: None })
    }
}

/// New terrain along a row, written as `[x, y, "characters"]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapRun<'a> {
    /// Its leftmost square.
    pub start: Pos,
    /// The terrain from there to the east.
    pub terrain: Cow<'a, [Terrain]>,
}

impl Serialize for MapRun<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.start.x, self.start.y, Symbols(&self.terrain)).serialize(out)
    }
}

impl<'de> Deserialize<'de> for MapRun<'_> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (x, y, symbols) = <(u8, u8, String)>::deserialize(input)?;
        let (start, terrain) = (Pos::new(x.into(), y.into()), read_symbols(&symbols));
        if start.y >= HEIGHT || usize::from(x) + terrain.len() > WIDTH as usize {
            return Err(de::Error::custom(format_args!("the run at {start} leaves the map")));
        }
        Ok(Self { start, terrain: terrain.into() })
    }
}

impl JsonSchema for MapRun<'_> {
    fn schema_name() -> Cow<'static, str> {
        "MapRun".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        <(u8, u8, String)>::json_schema(generator)
    }
}

named! {
    /// A field of an observation that a delta replaces whole.
    #[non_exhaustive]
    pub enum Field as "field" {
        /// The field `turn`.
        Turn "turn",
        /// The field `depth`.
        Depth "depth",
        /// The field `level_kind`.
        LevelKind "level_kind",
        /// The field `score`.
        Score "score",
        /// The field `visible`.
        Visible "visible",
        /// The field `traps`.
        Traps "traps",
        /// The field `monsters`.
        Monsters "monsters",
        /// The field `inventory`.
        Inventory "inventory",
        /// The field `objects`.
        Objects "objects",
        /// The field `legal_actions`.
        LegalActions "legal_actions",
        [other games]
        /// The field `branch`.
        Branch "branch",
        /// The field `presences`.
        Presences "presences",
        /// The field `can_enhance`.
        CanEnhance "can_enhance",
    }
}

/// A record of what changed in an observation, kept by whoever updates it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Changes {
    /// The fields that were replaced.
    pub fields: Set<Field>,
    /// The hero before the changes, to compare with.
    pub hero_before: Hero,
    /// The squares whose terrain changed.
    pub map: Squares,
}

impl Changes {
    /// The delta that leads to `now`. It borrows from the observation.
    #[inline]
    pub fn delta<'a>(&'a self, now: &'a Observation) -> Delta<'a> {
        let changed = |field| self.fields.contains(field);
        let marked = (!self.map.is_empty()).then_some((&self.map, &now.map));
        let legal_actions = now.legal_actions.as_deref().filter(|_| changed(Field::LegalActions));
        Delta {
            turn: changed(Field::Turn).then_some(now.turn),
            depth: changed(Field::Depth).then_some(now.depth),
            branch: now.branch.filter(|_| changed(Field::Branch)),
            level_kind: changed(Field::LevelKind).then_some(now.level_kind),
            score: changed(Field::Score).then_some(now.score),
            hero: HeroDelta::between(&self.hero_before, &now.hero),
            map: MapRuns { listed: Vec::new(), marked },
            visible: changed(Field::Visible).then_some(Cow::Borrowed(&now.visible)),
            traps: changed(Field::Traps).then(|| now.traps.as_slice().into()),
            monsters: changed(Field::Monsters).then(|| now.monsters.as_slice().into()),
            presences: now
                .presences
                .as_deref()
                .filter(|_| changed(Field::Presences))
                .map(Cow::from),
            can_enhance: now
                .can_enhance
                .as_deref()
                .filter(|_| changed(Field::CanEnhance))
                .map(Cow::from),
            inventory: changed(Field::Inventory).then(|| now.inventory.as_slice().into()),
            objects: changed(Field::Objects).then(|| now.objects.as_slice().into()),
            events: now.events.as_slice().into(),
            legal_actions: legal_actions.map(Cow::Borrowed),
            outcome: now.outcome.as_ref().map(Cow::Borrowed),
        }
    }
}
