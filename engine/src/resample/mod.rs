//! Another game that the hero could not tell from this one.
//!
//! [`Game::recollect`] copies out what the hero knows. The new game is then built from that and a
//! seed alone, so no hidden fact of the old one can reach it.

mod branches;
mod fortunes;
mod gear;
mod ground;
mod hero;
mod items;
mod level;
mod monsters;

use std::sync::Arc;

use quaff_catalog::{Appearance, AppearanceSet, Attributes, ItemKind, MonsterKind, Skill};
use quaff_protocol::scenario::Goal;
use quaff_protocol::{self as protocol, Scenario};

use crate::Game;
use crate::calendar::Calendar;
use crate::dungeon::{Dungeon, Visited};
use crate::generate::Census;
use crate::knowledge::{Knowledge, LastShown, Memory, StoredKnowledge};
use crate::level_id::LevelId;
use crate::rng::{Purpose, Stream};
use crate::ruleset::Ruleset;
use crate::state::{Fortunes, Ground, Level, table};

/// All that the hero knows, or could work out from what the hero has seen and done.
struct KnownFacts<'a> {
    rules: &'static Ruleset,
    scenario: Arc<Scenario>,
    view: &'a protocol::Observation,
    /// The level that the hero is on.
    here: LevelId,
    steps: u32,
    knowledge: StoredKnowledge,
    shown: LastShown,
    /// The levels left behind.
    memories: Vec<(LevelId, Arc<Memory>)>,
    deepest: u8,
    /// The looks whose kind the hero knows. Those of `felt` are added to them.
    looks: Vec<(ItemKind, Appearance)>,
    /// Empty until [`KnownFacts::settle_gear`] has drawn them.
    felt: Vec<FeltItem>,
    /// Whether the scenario calls some item with these looks unidentified.
    disguises: table!(AppearanceSet => bool),
    genocided: table!(MonsterKind => bool),
    wizards_killed: u8,
    progress: HeroProgress,
    /// Without the hour.
    calendar: Calendar,
    /// What the hero put into containers, or saw in them.
    stashed: Vec<(u32, protocol::Item)>,
}

/// What follows from the hero's past observations, and is not in the present one.
struct HeroProgress {
    peak: Attributes,
    peak_level: u8,
    ranks: table!(Skill => u8),
    skill_slots_spent: u8,
    starting_gold: u32,
    starting_experience: u32,
    fortunes: Fortunes,
}

/// An item whose kind has to fit how wearing it felt.
struct FeltItem {
    id: u32,
    kind: ItemKind,
    enchantment: Option<i8>,
}

impl Game {
    /// A game with the same observation, in which all that the hero does not know is drawn anew
    /// from `seed`: future dice, unseen squares, levels and monsters, hit points and timers, and
    /// unidentified kinds and beatitudes. It keeps nothing of this game's seed.
    pub fn resample(&self, seed: u64) -> Self {
        let mut child = self.recollect().build_game(seed);
        // That goal has to know of the monsters on other levels.
        while let Some(&(id, _)) = child.dungeon.recalled.first()
            && child.goal == Some(Goal::KillAll)
        {
            child.build_recalled_level(id);
        }
        if self.observation().legal_actions.is_some() {
            child.list_legal_actions();
        }
        child
    }

    /// Makes a level that is only a memory into one that can be entered.
    pub(crate) fn build_recalled_level(&mut self, id: LevelId) {
        let recalled = &mut self.dungeon.recalled;
        let Some(index) = recalled.iter().position(|(at, _)| *at == id) else { return };
        let (_, mut memory) = recalled.remove(index);
        self.forget_what_is_held(Arc::make_mut(&mut memory));
        let rng = Stream::for_level(self.seed, Purpose::Placements, id);
        let mut scratch = Self { rng, ..self.clone() };
        self.recollect().redraw_level(&mut scratch, id, &memory);
        self.census = scratch.census;
        self.dungeon.store(Visited { level: scratch.level, memory });
    }

    fn recollect(&self) -> KnownFacts<'_> {
        let (hero, knowledge, content) = (&self.hero, &self.knowledge, self.rules.content);
        let scenario = Arc::new(self.setting.without_secrets());
        let mut stored = StoredKnowledge { hallucination: 0, ..knowledge.store() };
        for look in std::mem::take(&mut stored.notes.clues.looks_mistaken) {
            stored.notes.looks_seen[look] = false;
        }
        let is_known = |kind, look| stored.notes.looks_seen[look] && knowledge.is_identified(kind);
        let looks =
            content.items.iter().filter_map(|&kind| Some((kind, self.appearances.of(kind)?)));
        let looks = looks.filter(|&(kind, look)| is_known(kind, look)).collect();
        // Calling an item unidentified made the hero forget its kind, which would give it away.
        let mut disguises: table!(AppearanceSet => bool) = Default::default();
        let named = scenario.phrases().map(|phrase| (phrase.kind, phrase.unidentified));
        for (kind, is_disguised) in named.chain(hero.role.knows.iter().map(|&kind| (kind, false))) {
            match kind.looks {
                Some(looks) if is_disguised => disguises[looks] = true,
                Some(_) => stored.identified[kind] = true,
                None => {}
            }
        }
        let mut ranks: table!(Skill => u8) = Default::default();
        content.skills.iter().for_each(|&skill| ranks[skill] = hero.skills[skill].rank);
        KnownFacts {
            rules: self.rules,
            scenario,
            view: self.observation(),
            here: self.level.id,
            steps: self.steps,
            wizards_killed: stored.notes.wizards_killed(),
            knowledge: stored,
            shown: knowledge.last_shown(),
            memories: self.dungeon.memories(),
            deepest: self.dungeon.deepest,
            looks,
            felt: Vec::new(),
            disguises,
            genocided: self.census.genocided.clone(),
            progress: HeroProgress {
                peak: hero.peak,
                peak_level: hero.peak_level,
                ranks,
                skill_slots_spent: hero.skill_slots_spent,
                starting_gold: hero.starting_gold,
                starting_experience: hero.starting_experience,
                fortunes: self.known_fortunes(),
            },
            calendar: Calendar { hour: 0, ..self.calendar },
            stashed: self.known_contents(),
        }
    }
}

impl KnownFacts<'_> {
    fn build_game(mut self, seed: u64) -> Game {
        // Until the game is whole, its play stream is this one.
        let mut rng = Stream::new(seed, Purpose::Placements);
        let recognized = self.looks.len();
        if !self.rules.senses.is_full() {
            self.settle_gear(&mut rng);
        }
        let (appearances, hero) = (self.deal_looks(&mut rng), self.redraw_hero(&mut rng));
        let (calendar, plan) = (self.redraw_calendar(&mut rng), self.redraw_plan(&mut rng));
        let mut game = Game {
            scenario: self.scenario.clone(),
            setting: self.scenario.clone(),
            rules: self.rules,
            world: self.scenario.world(),
            goal: self.scenario.goal(),
            seed,
            steps: self.steps,
            turn: self.view.turn,
            calendar,
            rng,
            appearances,
            census: Census {
                genocided: self.genocided.clone(),
                wizards_killed: self.wizards_killed,
                ..Census::default()
            },
            knowledge: Knowledge::load(
                self.knowledge.clone(),
                &self.shown,
                self.rules,
                &hero,
                seed,
            ),
            hero,
            level: Level::new(self.here, Ground::solid()),
            dungeon: Dungeon::starting_at(self.deepest, plan),
        };
        self.forget_disguised_kinds(&mut game, &self.looks[..recognized]);
        self.refill_pack(&mut game);
        game.dungeon.recalled.clone_from(&self.memories);
        self.redraw_level(&mut game, self.here, &self.knowledge.memory);
        self.redraw_conditions(&mut game);
        if self.rules.dungeon.is_full() {
            self.restore_fortunes(&mut game);
        } else {
            self.match_prices(&mut game);
        }
        game.rng = Stream::new(seed, Purpose::Play);
        game.knowledge.view.outcome.clone_from(&self.view.outcome);
        game.look_again(&self.shown);
        game
    }
}
