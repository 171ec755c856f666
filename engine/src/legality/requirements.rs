//! The requirements that many actions share.

use quaff_protocol::{Condition, Encumbrance, Observation, Reason, Refusal};

pub(super) type Verdict = Result<(), Refusal>;

pub(super) fn unless(refused: bool, why: impl Into<Refusal>) -> Verdict {
    if refused { Err(why.into()) } else { Ok(()) }
}

pub(super) fn count_within(count: Option<u32>, most: u32) -> Verdict {
    unless(count.is_some_and(|count| !(1..=most).contains(&count)), Reason::BadCount)
}

pub(super) fn has_strength_to_spare(view: &Observation) -> Verdict {
    unless(view.hero.encumbrance >= Encumbrance::Overtaxed, Reason::Overburdened)
}

pub(super) fn has_hands(view: &Observation) -> Verdict {
    unless(!view.hero.has_hands(), Reason::WrongForm)
}

pub(super) fn is_trapped(view: &Observation) -> bool {
    let entrapments = [
        Condition::Held,
        Condition::InPit,
        Condition::InBearTrap,
        Condition::InLava,
        Condition::InWeb,
    ];
    entrapments.into_iter().any(|entrapment| view.hero.is(entrapment))
}
