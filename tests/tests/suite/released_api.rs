//! Rust programs that were written against release 0.1 still compile.

use std::panic::{RefUnwindSafe, UnwindSafe};

use quaff_catalog::{Set, Trait, set};

/// Every path that was public. Each list has a module to itself, since some names are in several.
#[cfg(unix)]
#[allow(deprecated, unused_imports, reason = "the imports are the test")]
mod paths {
    mod cli {
        use quaff::{LocalSession, run};
    }

    mod bots {
        use quaff_bots::{
            Bot, Client, Decision, Error, Lookahead, Random, RemoteSession, Session, Situation,
            Strategist, Strategy, catalog, play, play_watched, protocol, recall,
        };
    }

    mod bots_samples {
        use quaff_bots::samples::{
            ALL, Sample, alchemist, explorer, levitator, lookahead, medic, nurse_dancer, paralyzer,
            random, survivor,
        };
    }

    mod bots_strategies {
        use quaff_bots::strategies::{
            Alchemy, BuyPotions, Collect, Cross, CureSenses, CureSickness, Descend, Dig, Dress,
            Eat, EatNurse, Elbereth, EmergencyHealing, Escape, Explore, Fight, FindSecrets, Finish,
            Gamble, Hunt, Lure, NurseDance, Paralyze, Patrol, Pray, ReadScrolls, Rearm, Rest,
            Retreat, Shoot, StayAloft, TakeRisks, TastePotions, TinNurses, TopUp, Unload, Want,
            WearRings,
        };
    }

    mod bots_toolkit {
        use quaff_bots::toolkit::{
            Chart, Faith, Flight, Illness, Lore, Memory, Navigator, Route, Threat, cost_of_fight,
            foes, hostiles, is_best_left_alone, throw_line, throw_range, throw_weapon,
        };
    }

    mod catalog {
        use quaff_catalog::{
            Alignment, Appearance, AppearanceSpec, Armor, Attack, AttackEffect, AttackMethod,
            Attribute, Attributes, Beatitude, BodySlot, Casting, Customer, Dice, Flag, Food,
            Growth, Handling, ItemClass, ItemKind, ItemSpec, KitEntry, Looks, Magic, MagicSpec,
            Material, MonsterKind, Named, Potion, Race, RaceSpec, Rank, Recipe, Role, RoleSpec,
            Set, ShopKind, ShopSpec, Size, Skill, Species, Spell, SpellSpec, Terrain, TerrainSpec,
            Tin, Trait, TrapKind, TrapSpec, UnknownName, Weapon,
        };
    }

    mod engine {
        use quaff_engine::{Game, REVISION, SnapshotError};
    }

    mod lab {
        use quaff_lab::{
            Autopsy, Change, Choice, Compared, Comparison, Conduct, Counter, Diagnosis, Divergence,
            Error, Estimate, Estimates, Evaluation, Failure, Fault, Finding, Finish, Forfeit,
            Guardian, Keep, Listed, Metric, Overrides, Played, Player, Row, Scored, Setup, Shard,
            Side, Summary, Test, Tested, Timing, Verdict, Watcher, junit, merge,
        };
    }

    mod lab_conform {
        use quaff_lab::conform::{Breach, Case, Checked, Grade, Kit, Report};
    }

    mod lab_text {
        use quaff_lab::text::{printable, shell_word};
    }

    mod protocol {
        use quaff_protocol::{
            Act, Action, Actor, Aim, Answer, Attitude, Catalog, Ceiling, Changes, Condition,
            Counters, Decline, Deed, Delta, Dir, Encumbrance, Ending, ErrorCode, ErrorReply, Event,
            EventKind, Failure, Field, Footing, HEIGHT, Harm, Hello, Hero, HeroDelta, History,
            Hunger, Inscription, Intent, Item, Letter, Letters, Limits, MAX_COUNT, Map, MapRun,
            MapRuns, Monster, MonsterCondition, Notice, Observation, Outcome, PROTOCOL_VERSION,
            PastStep, Pos, Reason, Refusal, Rejected, Remedy, Reply, Request, Rules, Scenario,
            ScenarioChoice, Seed, Speech, Spells, Squares, Start, Started, Task, Text, Trap,
            Vessel, View, WIDTH, Wave, schema,
        };
    }

    mod protocol_recording {
        use quaff_protocol::recording::{
            Damage, FORMAT_VERSION, HASH_INTERVAL, Line, Reader, checksum, checksum_of_written,
            state_hash,
        };
    }

    mod protocol_scenario {
        use quaff_protocol::scenario::{
            Area, AttributeSetup, BUILT_IN, Chance, DrawnMap, Expect, Goal, HeroSetup, ItemPhrase,
            LevelKind, LevelSetup, MAX_DEPTH, MonsterSetup, ObjectSetup, Occurrence, OneOf, Origin,
            Pattern, Rules, Scenario, ScenarioError, SeedRange, Span, Stock, Tile, Timers,
            TrapSetup, World, WorldSetup,
        };
    }

    mod protocol_spectator {
        use quaff_protocol::spectator::{Frame, Request, State, Step, Summary};
    }

    mod server {
        use quaff_server::{
            Assignment, Config, Connection, Departure, Faults, Hub, LocalSession, Mismatch, Page,
            Pages, Peer, Referee, Replay, Runner, Server, Session, Verified, VerifyError, verify,
        };
    }

    mod viewer {
        use quaff_viewer::{
            Autopsy, Error, Opening, Recording, Shelf, draw, export, export_games, live_pages,
            open_browser, shelf_pages,
        };
    }
}

/// The traits that the compiler implements by itself are public too.
const _: () = {
    const fn has_every_auto_trait<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    has_every_auto_trait::<quaff_engine::Game>();
    has_every_auto_trait::<quaff_server::Session>();
    has_every_auto_trait::<quaff_server::LocalSession>();
    has_every_auto_trait::<quaff_bots::Client>();
    has_every_auto_trait::<quaff_bots::RemoteSession>();
};

#[test]
fn a_constant_set_can_be_a_pattern() {
    const SNEAKY: Set<Trait> = set![Trait: Fast, Stealth];
    assert!(matches!(Set::from_iter([Trait::Stealth, Trait::Fast]), SNEAKY));
    assert!(!matches!(Set::from_iter([Trait::Stealth]), SNEAKY | Set::EMPTY));
}
