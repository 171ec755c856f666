//! The text of each event.

use std::fmt::{self, Display, Formatter};

use quaff_catalog::{AttackMethod, Attribute, Flag, MonsterKind, Named};

use crate::observation::item::article;
use crate::{Actor, Condition, Encumbrance, EventKind, Footing, Hunger, Intent, Item, Remedy};

/// An actor's name at the start of a sentence.
struct Subject(Actor);

impl Display for Subject {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        name(f, self.0, ["You", "It", "The"])
    }
}

impl Display for Actor {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        name(f, *self, ["you", "it", "the"])
    }
}

fn name(f: &mut Formatter<'_>, actor: Actor, [you, it, the]: [&str; 3]) -> fmt::Result {
    match actor {
        Actor::Hero => f.write_str(you),
        Actor::Unseen => f.write_str(it),
        Actor::Monster { kind, .. }
            if kind.has(Flag::Unique) && kind != MonsterKind::WizardOfYendor =>
        {
            f.write_str(kind.name)
        }
        Actor::Monster { kind, .. } => write!(f, "{the} {}", kind.name),
    }
}

/// An actor and a verb that agrees with it: "You miss", "The newt misses".
struct ActorAndVerb(Actor, &'static str);

impl Display for ActorAndVerb {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(actor, verb) = *self;
        let ending = match actor {
            Actor::Hero => "",
            _ if verb.ends_with(['s', 'h']) => "es",
            _ => "s",
        };
        write!(f, "{} {verb}{ending}", Subject(actor))
    }
}

impl Display for EventKind {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Attack { attacker, target, method, missile, hit, intent, .. } => match intent {
                Intent::Heal => {
                    write!(f, "{}! (I hope you don't mind.)", ActorAndVerb(attacker, "hit"))
                }
                Intent::Spare => Ok(()),
                Intent::Harm => blow(f, attacker, target, method, missile, hit),
            },
            Self::Killed { victim, by: Some(by) } if victim != Actor::Hero => {
                write!(f, "{} {victim}!", ActorAndVerb(by, "kill"))
            }
            Self::Killed { victim, .. } => write!(f, "{}.", ActorAndVerb(victim, "die")),
            Self::Hurt { harm, .. } => f.write_str(harm.message),
            Self::HitHead { ceiling, form, .. } => {
                write!(f, "You hit your {} on the {}.", head_and_feet(form)[0], ceiling.0)
            }
            Self::Quaffed { who, item } => write!(f, "{} {item}.", ActorAndVerb(who, "drink")),
            Self::Healed { who, remedy, .. } => healed(f, who, remedy),
            Self::Threw { who, item } => write!(f, "{} {item}.", ActorAndVerb(who, "throw")),
            Self::PotionHit { target, item } => {
                write!(f, "The {} shatters on {target}.", item.noun())
            }
            Self::PotionBroke { item, .. } => write!(f, "The {} shatters.", item.noun()),
            Self::Frozen { footing, form } => frozen(f, footing, form),
            Self::ConditionStarted { condition } => f.write_str(start_and_end(condition)[0]),
            Self::ConditionEnded { silently: true, .. } => Ok(()),
            Self::ConditionEnded { condition, .. } => f.write_str(start_and_end(condition)[1]),
            Self::Identified { kind, appearance } => {
                write!(f, "You identify the {}: {}.", appearance.name, kind.name)
            }
            Self::ActionFailed { reason } => f.write_str(reason.0),
            Self::Said { speech, .. } => write!(f, "\"{}\"", speech.0),
            Self::MonsterDid { who, deed } => write!(f, "{} {}", Subject(who), deed.0),
            Self::PickedUp { item } => write!(f, "You pick up {item}."),
            Self::Dropped { item } => write!(f, "You drop {item}."),
            Self::Wielded { item: Some(item) } => write!(f, "You wield {item}."),
            Self::Wielded { item: None } => f.write_str("Your hands are empty."),
            Self::Wore { item } => write!(f, "You put on {item}."),
            Self::TookOff { item } => write!(f, "You take off {item}."),
            Self::Ate { item, finished: true } => write!(f, "You eat the {}.", item.noun()),
            Self::Ate { item, .. } => write!(f, "You leave the {} unfinished.", item.noun()),
            Self::Stolen { thief, item } => write!(f, "{} {item}!", ActorAndVerb(thief, "steal")),
            Self::ItemDestroyed { item } => write!(f, "You lose {item}."),
            Self::TrapFound { trap, .. } => write!(f, "You discover a {}.", trap.name),
            Self::TrapSprung { who, trap } => {
                write!(f, "{} into a {}!", ActorAndVerb(who, "blunder"), trap.name)
            }
            Self::DepthChanged { depth } => write!(f, "You arrive at depth {depth}."),
            Self::LevelChanged { level, gained } => {
                write!(f, "You {} to level {level}.", if gained { "rise" } else { "fall" })
            }
            Self::AttributeChanged { attribute, gained } => {
                let change = if gained { "grows" } else { "dwindles" };
                write!(f, "Your {} {change}.", attribute_name(attribute))
            }
            Self::TraitGained { gained } => {
                write!(f, "You have a new trait: {}.", gained.id().replace('_', " "))
            }
            Self::HungerChanged { hunger } => f.write_str(hunger_text(hunger)),
            Self::EncumbranceChanged { encumbrance: Encumbrance::Unencumbered } => {
                f.write_str("You move freely again.")
            }
            Self::EncumbranceChanged { encumbrance } => write!(f, "You are {encumbrance}."),
            Self::Polymorphed { form: Some(form) } => {
                write!(f, "You become {} {}!", article(form.name), form.name)
            }
            Self::Polymorphed { form: None } => f.write_str("You are yourself again."),
            Self::Dipped { item, into: Some(into) } => write!(f, "You dip {item} into {into}."),
            Self::Dipped { item, into: None } => write!(f, "You dip {item} into the water."),
            Self::ItemChanged { before, after } => {
                write!(f, "In place of {before}, you have {after}.")
            }
            Self::ItemRevealed { item } => write!(f, "You recognize {item}."),
            Self::Read { who, item } => write!(f, "{} {item}.", ActorAndVerb(who, "read")),
            Self::Zapped { who, item } => write!(f, "{} {item}.", ActorAndVerb(who, "zap")),
            Self::Applied { item } => write!(f, "You use {item}."),
            Self::Cast { spell, success: true } => write!(f, "You cast {}.", spell.name),
            Self::Cast { spell, .. } => write!(f, "Your spell of {} fizzles.", spell.name),
            Self::SpellLearned { spell } => write!(f, "You learn the spell of {}.", spell.name),
            Self::MagicHit { target, magic, resisted } => {
                let result = if resisted { ", to no effect." } else { "!" };
                write!(f, "The {} hits {target}{result}", magic.name)
            }
            Self::Examined { who, level, hp, max_hp, ac, conditions } => {
                write!(f, "{}: level {level}, {hp} of {max_hp} HP, AC {ac}", Subject(who))?;
                conditions.iter().try_for_each(|condition| write!(f, ", {condition}"))?;
                f.write_str(".")
            }
            Self::Genocided { kind } => write!(f, "No {} is left in the world.", kind.name),
            Self::Engraved { inscription } => write!(f, "You write {inscription:?} in the dust."),
            Self::TinOpened { item } => write!(f, "You open the {}.", item.noun()),
            Self::Bought { item, gold } => write!(f, "You buy {item} for {gold} gold."),
            Self::Sold { item, gold } => write!(f, "You sell {item} for {gold} gold."),
            Self::Notice { notice } => f.write_str(notice.0),
            Self::Message | Self::PromptDeclined | Self::Unknown => Ok(()),
        }
    }
}

fn head_and_feet(form: Option<MonsterKind>) -> [&'static str; 2] {
    form.map_or(["head", "feet"], |form| form.head_and_feet())
}

fn frozen(f: &mut Formatter<'_>, footing: Footing, form: Option<MonsterKind>) -> fmt::Result {
    match footing {
        Footing::Suspended => f.write_str("You are motionlessly suspended."),
        Footing::Saddle => f.write_str("You are frozen in place!"),
        ground => write!(f, "Your {} are frozen to the {ground}!", head_and_feet(form)[1]),
    }
}

fn blow(
    f: &mut Formatter<'_>,
    attacker: Actor,
    target: Actor,
    method: AttackMethod,
    missile: Option<Item>,
    hit: bool,
) -> fmt::Result {
    let verb = match method {
        _ if !hit => "miss",
        AttackMethod::Bite => "bite",
        AttackMethod::Kick => "kick",
        AttackMethod::Butt => "butt",
        AttackMethod::Touch => "touch",
        AttackMethod::Sting => "sting",
        AttackMethod::Hug => "squeeze",
        _ => "hit",
    };
    let stop = if hit { '!' } else { '.' };
    match missile {
        Some(item) if hit => write!(f, "The {} hits {target}!", item.noun()),
        Some(item) => write!(f, "The {} misses {target}.", item.noun()),
        None if target == Actor::Hero => write!(f, "{}{stop}", ActorAndVerb(attacker, verb)),
        None => write!(f, "{} {target}{stop}", ActorAndVerb(attacker, verb)),
    }
}

fn healed(f: &mut Formatter<'_>, who: Actor, remedy: Remedy) -> fmt::Result {
    let how = match remedy {
        Remedy::Healing | Remedy::Spell => "better",
        Remedy::ExtraHealing => "much better",
        Remedy::FullHealing | Remedy::NurseMeat | Remedy::Prayer => "whole again",
        Remedy::Splash => "sound and hale again",
        Remedy::Vapors | Remedy::Nurse | Remedy::Drink => return Ok(()),
    };
    write!(f, "{} {how}.", ActorAndVerb(who, if who == Actor::Hero { "feel" } else { "look" }))
}

fn start_and_end(condition: Condition) -> [&'static str; 2] {
    match condition {
        Condition::Blind => ["Everything goes dark.", "Your sight returns."],
        Condition::Deaf => ["Everything goes quiet.", "Your hearing returns."],
        Condition::Hallucinating => ["The world turns strange.", "The world is plain again."],
        Condition::Confused => ["Your head spins.", "Your head clears."],
        Condition::Stunned => ["You reel.", "You find your balance."],
        Condition::Sick => ["You fall deathly ill.", "Your illness is gone."],
        Condition::FoodPoisoned => ["You have food poisoning.", "Your food poisoning is gone."],
        Condition::Vomiting => ["You feel queasy.", "Your stomach settles."],
        Condition::Levitating => ["You rise into the air.", "You are no longer aloft."],
        Condition::Hasted => ["You speed up.", "You slow down."],
        Condition::Invisible => ["You fade from view.", "You come back into view."],
        Condition::WoundedLegs => ["Your leg is wounded.", "Your leg has mended."],
        Condition::DetectingMonsters => {
            ["You sense every monster.", "Your sense of monsters fades."]
        }
        Condition::Paralyzed => ["You are paralyzed.", "You are free to move."],
        Condition::Asleep => ["Sleep overcomes you.", "You are awake."],
        Condition::Unconscious => ["You pass out.", "You come round."],
        Condition::Helpless => ["You cannot act for the moment.", "You are ready to act."],
        Condition::Held => ["Something has hold of you.", "Nothing holds you now."],
        Condition::InPit => ["You are in a pit.", "You are out of the pit."],
        Condition::InBearTrap => ["The bear trap holds you.", "You are out of the bear trap."],
        Condition::InLava => ["You are stuck in the lava.", "You are out of the lava."],
        Condition::InWeb => ["The web holds you.", "You are out of the web."],
        Condition::Riding => ["You are in the saddle.", "You are out of the saddle."],
        Condition::Stoning => ["You begin to turn to stone.", "You are flesh again."],
        Condition::Sliming => ["You begin to turn into slime.", "The slime is gone."],
        Condition::Strangled => ["Something tightens round your neck.", "You breathe freely."],
        Condition::Flying => ["You take to the air.", "You are no longer flying."],
        Condition::Engulfed => ["Something has engulfed you.", "You are out in the open again."],
        Condition::Punished => ["You are chained to a ball.", "The chain is off."],
    }
}

fn attribute_name(attribute: Attribute) -> &'static str {
    match attribute {
        Attribute::Str => "strength",
        Attribute::Int => "intelligence",
        Attribute::Wis => "wisdom",
        Attribute::Dex => "dexterity",
        Attribute::Con => "constitution",
        Attribute::Cha => "charisma",
    }
}

fn hunger_text(hunger: Hunger) -> &'static str {
    match hunger {
        Hunger::Satiated => "You are full.",
        Hunger::NotHungry => "You are neither full nor hungry.",
        Hunger::Hungry => "You are hungry.",
        Hunger::Weak => "You are weak from hunger.",
        Hunger::Fainting => "You are faint from hunger.",
    }
}
