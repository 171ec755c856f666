//! The connected parts of a set of squares.

use quaff_protocol::Squares;

/// All of `allowed` that is connected with `reached`.
pub(crate) fn flood(mut reached: Squares, allowed: &Squares) -> Squares {
    loop {
        let mut next = reached.grown();
        next &= allowed;
        next |= &reached;
        if next == reached {
            return reached;
        }
        reached = next;
    }
}

pub(crate) fn parts(mut rest: Squares) -> impl Iterator<Item = Squares> {
    std::iter::from_fn(move || {
        let part = flood(Squares::from_iter([rest.iter().next()?]), &rest);
        rest -= &part;
        Some(part)
    })
}
