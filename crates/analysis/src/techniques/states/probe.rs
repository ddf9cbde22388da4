//! Looks at the state in which a function is entered, and encodes nothing of its body.

use faultline_encode::merged::{Evaluated, Hooks, Inputs, Point, Scene, Unfolding};
use faultline_ir::{Clause, FuncId};
use faultline_solver::{Budget, Exhausted, Term, Terms};

struct AtEntry<F, T> {
    entry: FuncId,
    look: Option<F>,
    seen: Option<T>,
}

impl<F: FnOnce(&mut Scene) -> T, T> Hooks for AtEntry<F, T> {
    fn point(&mut self, scene: &mut Scene, point: Point) {
        if point == Point::Entry && scene.depth() == 0 && scene.function() == self.entry {
            self.seen = self.look.take().map(|look| look(scene));
            scene.assume(Term::FALSE);
        }
    }
}

/// Calls `look` on the state in which the function is entered. Returns `None` if the globals' initialiser never
/// finishes, so that the function is never entered.
pub(super) fn probe<T>(
    unfolding: Unfolding,
    terms: &mut Terms,
    mut inputs: Inputs,
    budget: &Budget,
    look: impl FnOnce(&mut Scene) -> T,
) -> Result<Option<T>, Exhausted> {
    let mut hooks = AtEntry { entry: unfolding.entry, look: Some(look), seen: None };
    Unfolding { entry_contract: false, ..unfolding }.encode(terms, &mut inputs, &mut hooks, budget)?;
    Ok(hooks.seen)
}

/// The value of some clauses taken together. At most one of the two terms is true.
#[derive(Clone, Copy)]
pub(super) struct Condition {
    pub(super) holds: Term,
    /// True when a quantifier has more instances than the bound allows, so that the clauses may or may not hold.
    pub(super) undecided: Term,
}

impl Condition {
    pub(super) const FALSE: Self = Self { holds: Term::FALSE, undecided: Term::FALSE };

    /// Evaluates the clauses. One that crashes does not hold. Nor does one that overflows, unless numbers may `wrap`.
    pub(super) fn of(scene: &mut Scene, clauses: &[Clause], wrap: bool) -> Self {
        let (mut possible, mut any_cut) = (Term::TRUE, Term::FALSE);
        for clause in clauses {
            let Evaluated { value, crashes, overflows, cut, .. } = scene.evaluate(clause.condition);
            let terms = scene.terms();
            let spoilt = if wrap { crashes } else { terms.or(crashes, overflows) };
            let parts = [possible, terms.or(value, cut), terms.not(spoilt)];
            (possible, any_cut) = (terms.all(parts), terms.or(any_cut, cut));
        }
        let terms = scene.terms();
        let decided = terms.not(any_cut);
        Self { holds: terms.and(possible, decided), undecided: terms.and(possible, any_cut) }
    }
}
