//! The dangers that are easy to miss in an observation, each with its remedy.

use quaff_catalog::{AttackEffect, AttackMethod, Feature, ItemClass, Potion};

use crate::text::danger::{foes, is_undressed};
use crate::text::wording::{letters, words};
use crate::{Condition, Encumbrance, EventKind, Hunger, Inscription, Item, Monster, Observation};

/// A text that differs from Elbereth in at most so many letters was probably meant to be it.
const SMUDGED_LETTERS: usize = 4;

pub(super) fn of(view: &Observation) -> Vec<String> {
    let single = [deadly_condition, low_hp, engraving, hunger, footing, load, debt];
    let mut warnings = Vec::from_iter(single.into_iter().filter_map(|warning| warning(view)));
    for warning in foes(view).filter_map(|foe| about_foe(view, foe)) {
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    warnings
}

fn deadly_condition(view: &Observation) -> Option<String> {
    use Condition::{FoodPoisoned, InLava, Sick, Sliming, Stoning, Strangled};
    let remedies = [
        (Stoning, "eat a lizard or something acidic, or pray"),
        (Sliming, "burn yourself, or pray"),
        (Strangled, "take off the amulet, or pray"),
        (InLava, "move out, or pray"),
        (Sick, "quaff extra or full healing, apply a unicorn horn, or pray"),
        (FoodPoisoned, "quaff extra or full healing, apply a unicorn horn, or pray"),
    ];
    let (condition, remedy) = remedies.into_iter().find(|&(it, _)| view.hero.is(it))?;
    Some(format!("You will soon die ({}): {remedy}.", words(condition)))
}

fn low_hp(view: &Observation) -> Option<String> {
    let heals = |item: &Item| {
        let potion = item.kind.and_then(|kind| kind.potion);
        matches!(potion, Some(Potion::Healing | Potion::ExtraHealing | Potion::FullHealing))
    };
    (view.hero.hp <= view.hero.max_hp / 3).then(|| match letters(view, heals) {
        Some(potions) => format!("Your HP is low. To heal: quaff {potions}."),
        None => "Your HP is low, and you have no known healing potion.".into(),
    })
}

fn engraving(view: &Observation) -> Option<String> {
    let written = view.hero.engraving.filter(|text| !text.is_elbereth())?;
    let text = written.as_str().to_lowercase();
    let was_just_meant = view.events.iter().any(
        |event| matches!(event.kind, EventKind::Engraved { inscription } if inscription.is_elbereth()),
    );
    let word = Inscription::ELBERETH.as_str().to_lowercase();
    if was_just_meant
        || text.contains(&word)
        || strsim::levenshtein(&text, &word) <= SMUDGED_LETTERS
    {
        let text = written.as_str();
        return Some(format!(
            "The Elbereth here is smudged to \"{text}\" and scares nothing: engrave again."
        ));
    }
    (strsim::normalized_levenshtein(&text, "closed for inventory") > 0.6)
        .then(|| "This door is a shop's. Breaking it angers the shopkeeper.".into())
}

fn hunger(view: &Observation) -> Option<String> {
    let state = match view.hero.hunger {
        Hunger::Satiated | Hunger::NotHungry => return None,
        Hunger::Hungry => "hungry",
        Hunger::Weak => "weak from hunger",
        Hunger::Fainting => "fainting, and will starve",
    };
    Some(match letters(view, |item| item.class == ItemClass::Food) {
        Some(food) => format!("You are {state}: eat {food}."),
        None => {
            format!("You are {state}, and carry no food. Eat a fresh corpse, or pray when weak.")
        }
    })
}

fn footing(view: &Observation) -> Option<String> {
    let (hero, below) = (&view.hero, view.map.at(view.hero.pos()));
    if below.liquid && hero.is(Condition::Levitating) {
        return Some(format!("You are over {below}, and fall in when your levitation ends."));
    }
    (hero.is(Condition::Confused) || hero.is(Condition::Stunned))
        .then(|| "Your moves may go in a random direction until your head clears.".into())
}

fn load(view: &Observation) -> Option<String> {
    let load = view.hero.encumbrance;
    (load >= Encumbrance::Stressed).then(|| format!("You are {load}, and slow: drop something."))
}

fn debt(view: &Observation) -> Option<String> {
    let unpaid = letters(view, |item| item.unpaid)?;
    Some(format!("Before you leave the shop, pay or drop {unpaid}."))
}

fn about_foe(view: &Observation, foe: &Monster) -> Option<String> {
    let (kind, name) = (foe.kind, foe.kind.name);
    if kind.is_nurse() && !is_undressed(view) {
        return Some(format!(
            "The {name} hurts you while you are armed, and heals you if you undress."
        ));
    }
    if foe.pos().distance(view.hero.pos()) > 2 {
        return None;
    }
    let is_on_elbereth = view.hero.engraving.is_some_and(|text| text.is_elbereth());
    if is_on_elbereth && (kind.symbol == '@' || kind.has_feature(Feature::IgnoresElbereth)) {
        return Some(format!("The {name} ignores Elbereth."));
    }
    if kind.has_feature(Feature::PetrifiesOnTouch) {
        return Some(format!("Touching the {name} or its corpse turns you to stone."));
    }
    if kind.attacks.iter().any(|it| it.method == AttackMethod::DeathBurst) {
        return Some(format!("The {name} explodes when it is killed. Kill it from afar."));
    }
    Some(match kind.passive()?.effect {
        AttackEffect::Paralyze => {
            format!("Striking the {name} in melee can paralyze you for long.")
        }
        effect => format!("Striking the {name} in melee can harm you ({}).", words(effect)),
    })
}
