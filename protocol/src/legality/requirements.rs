//! The requirements that many actions share.

use crate::{Condition, Encumbrance, Observation, Reason, Refusal};
use quaff_catalog::Feature;

pub(super) type Verdict = Result<(), Refusal>;

pub(super) fn unless(is_refused: bool, why: impl Into<Refusal>) -> Verdict {
    if is_refused { Err(why.into()) } else { Ok(()) }
}

pub(super) fn count_within(count: Option<u32>, most: u32) -> Verdict {
    unless(count.is_some_and(|count| !(1..=most).contains(&count)), Reason::BadCount)
}

pub(super) fn is_able(view: &Observation) -> Verdict {
    unless(view.hero.encumbrance >= Encumbrance::Overtaxed, Reason::Overburdened)
}

pub(super) fn has_hands(view: &Observation) -> Verdict {
    let lacks_them = view.hero.form.is_some_and(|form| {
        form.has_feature(Feature::NoHands) || form.has_feature(Feature::NoLimbs)
    });
    unless(lacks_them, Reason::WrongForm)
}

pub(super) fn is_trapped(view: &Observation) -> bool {
    use Condition::*;
    [Held, InPit, InBearTrap, InLava, InWeb].into_iter().any(|it| view.hero.is(it))
}
