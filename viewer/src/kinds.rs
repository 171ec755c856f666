//! The part of the catalogue that the page draws and names things with.

use quaff_catalog::{Content, Flag, ItemClass, MonsterKind, Named, Role, Terrain, TrapKind};
use quaff_protocol::Rules;
use serde_json::{Map, Value, json};

/// Which kinds a page may have to show.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kinds {
    /// Those of the small game.
    Small,
    /// Those of every game.
    All,
}

impl Kinds {
    /// For the recording that has this header.
    pub(crate) fn of_game(header: &serde_json::Value) -> Self {
        let is_small = header["scenario"]["engine"].is_null() && header["rules"] != "faithful";
        if is_small { Self::Small } else { Self::All }
    }

    /// The tables for the page. A monster or a role that the small game lacks is marked `is_extra`.
    pub(crate) fn tables(self) -> Value {
        let small = Rules::Wiki.content();
        let (content, legend) = match self {
            Self::Small => (small, Terrain::ALL),
            Self::All => (&Content::NETHACK, Terrain::IN_ANY_GAME),
        };
        let monster = |kind: &MonsterKind| {
            let row = json!({
                "kind": kind, "name": kind.name, "symbol": symbol_of(*kind), "color": kind.color,
                "speed": kind.speed, "ac": kind.ac,
            });
            let is_extra = !small.monsters.contains(kind);
            marked(row, &[("flies", kind.has(Flag::Flies)), ("is_extra", is_extra)])
        };
        let role = |kind: &Role| {
            marked(json!({ "kind": kind }), &[("is_extra", !small.roles.contains(kind))])
        };
        let terrain = |kind: &Terrain| {
            let row = json!({ "kind": kind, "symbol": kind.symbol });
            marked(row, &[("passable", kind.passable), ("liquid", kind.liquid)])
        };
        let trap = |kind: &TrapKind| {
            marked(json!({ "kind": kind, "name": kind.name }), &[("in_floor", kind.in_floor)])
        };
        json!({
            "monsters": content.monsters.iter().map(monster).collect::<Value>(),
            "roles": content.roles.iter().map(role).collect::<Value>(),
            "legend": legend.iter().map(terrain).collect::<Value>(),
            "traps": content.traps.iter().map(trap).collect::<Value>(),
        })
    }
}

/// Adds the flags that hold. The others are left out, which keeps an export small.
fn marked(mut row: Value, flags: &[(&str, bool)]) -> Value {
    flags.iter().filter(|(_, holds)| *holds).for_each(|(name, _)| row[name] = true.into());
    row
}

/// The symbol of each class of item, by its name.
pub(crate) fn item_symbols() -> Map<String, Value> {
    ItemClass::IN_ANY_GAME.iter().map(|class| (class.id().into(), json!(class.symbol()))).collect()
}

/// NetHack draws a ghost as a blank, which would look like unexplored rock.
pub(crate) fn symbol_of(kind: MonsterKind) -> char {
    if kind.symbol == ' ' { '8' } else { kind.symbol }
}
