//! Actions in a few words. They are read from their JSON, so that a new kind needs nothing here.

use quaff_protocol::{Action, Attitude, Observation};
use serde_json::{Value, json};

/// The verbs that do not just take -ed and -ing.
const IRREGULAR: [(&str, &str, &str); 21] = [
    ("apply", "applied", "applying"),
    ("buy", "bought", "buying"),
    ("cast", "cast", "casting"),
    ("chat", "chatted", "chatting"),
    ("dip", "dipped", "dipping"),
    ("drink", "drank", "drinking"),
    ("drop", "dropped", "dropping"),
    ("eat", "ate", "eating"),
    ("keys", "pressed", "pressing"),
    ("pay", "paid", "paying"),
    ("quit", "quit", "quitting"),
    ("read", "read", "reading"),
    ("ride", "rode", "riding"),
    ("rub", "rubbed", "rubbing"),
    ("sell", "sold", "selling"),
    ("sit", "sat", "sitting"),
    ("take", "took", "taking"),
    ("throw", "threw", "throwing"),
    ("untrap", "untrapped", "untrapping"),
    ("wear", "wore", "wearing"),
    ("zap", "zapped", "zapping"),
];

/// "quaffed f". With the observation, a move into a monster is told as an attack.
pub(crate) fn did(action: Action, view: Option<&Observation>) -> String {
    let (verb, rest) = parts(action, view);
    format!("{}{rest}", forms(&verb).0)
}

/// "quaffing f".
pub(crate) fn doing(action: Action, view: &Observation) -> String {
    let (verb, rest) = parts(action, Some(view));
    format!("{}{rest}", forms(&verb).1)
}

/// The item or monster that an action is about.
pub(crate) fn subject(action: Action, view: &Observation) -> Option<String> {
    let fields = json!(action);
    let carried = view.inventory.iter().find(|item| json!(item.slot) == fields["item"]);
    let lying = || view.objects.iter().find(|item| fields["object"] == item.id);
    let monster = || match action {
        Action::Move { dir } | Action::Attack { dir } => view.monster_at(view.hero.pos().step(dir)),
        _ => None,
    };
    let item = carried.or_else(lying).map(ToString::to_string);
    item.or_else(|| Some(monster()?.kind.name.to_owned()))
}

fn forms(verb: &str) -> (String, String) {
    if let Some((_, past, gerund)) = IRREGULAR.iter().find(|(plain, ..)| *plain == verb) {
        return (past.to_string(), gerund.to_string());
    }
    let stem = verb.strip_suffix('e').unwrap_or(verb);
    (format!("{stem}ed"), format!("{stem}ing"))
}

/// A move into a hostile monster is an attack.
pub(crate) fn plainly(action: Action, view: &Observation) -> Action {
    let Action::Move { dir } = action else { return action };
    match view.monster_at(view.hero.pos().step(dir)) {
        Some(monster) if monster.attitude == Attitude::Hostile => Action::Attack { dir },
        _ => action,
    }
}

fn parts(action: Action, view: Option<&Observation>) -> (String, String) {
    let fields = json!(view.map_or(action, |view| plainly(action, view)));
    let mut words = fields["type"].as_str().unwrap_or_default().split('_');
    let verb = words.next().unwrap_or_default().to_owned();
    let mut rest: String = words.flat_map(|word| [" ", word]).collect();
    let leads = [
        ("item", " "),
        ("spell", " "),
        ("skill", " "),
        ("keys", " "),
        ("text", " "),
        ("object", " object "),
        ("into", " into "),
        ("on", " on "),
        ("dir", " "),
        ("x", " to "),
        ("y", ", "),
        ("count", " x"),
    ];
    for (key, lead) in leads {
        match fields.get(key) {
            Some(Value::String(text)) => rest += &format!("{lead}{}", crate::text::printable(text)),
            Some(Value::Null) => rest += " nothing",
            Some(other) => rest += &format!("{lead}{other}"),
            None => {}
        }
    }
    if action == Action::ELBERETH && rest.is_empty() {
        rest += " Elbereth";
    }
    (verb, rest)
}
