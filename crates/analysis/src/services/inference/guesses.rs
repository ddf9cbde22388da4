//! Guesses a short list of claims for each point: first plain facts, then implications. What another point has already
//! said is left out.

use super::claims::Claim;
use super::fact::{Fact, negated};
use super::infer::{Guess, Rules, infer};
use super::points::{ProgramPoint, Source, Variable};
use super::prune::{Differences, hide_entailed};
use super::samples::{Sample, Samples};
use super::views::View;
use super::wording::Wording;
use crate::base::order::Order;
use crate::base::session::Session;
use faultline_encode::merged::Point;
use faultline_ir::{CompareOp, ExprId, ExprKind, Place, Scalar, Terminator};

const MAX_SHOWN: usize = 15;
const MAX_IMPLICATIONS: usize = 6;
const MAX_PREMISES: usize = 16;
const MAX_LEMMAS: usize = 40;

/// The guesses to show at each point. At a loop head it adds hidden ones, which may only help a proof.
pub(crate) fn guess(session: &Session, points: &[ProgramPoint], samples: &Samples, rules: Rules) -> Vec<Claim> {
    let (mut claims, mut at_exit) = (Vec::new(), Vec::new());
    for (index, point) in points.iter().enumerate().take_while(|_| session.check_budget().is_ok()) {
        let (kind, taken): (_, Vec<_>) = (point.location.1, samples.taken[index].iter().collect());
        let mut guesses = infer(point, &taken, rules);
        let mut known: Vec<_> =
            guesses.iter().filter(|guess| kind != Point::Entry && is_about_inputs(point, &guess.0)).cloned().collect();
        // At one of several returns, a fact about the inputs is news: it says which runs leave there. So only the facts
        // of the common exit count as known.
        if let Point::Return(_) = kind {
            known.clone_from(&at_exit);
        } else if kind == Point::Exit {
            at_exit.clone_from(&guesses);
        }
        let is_size = |it: &Variable| matches!(it.source, Source::Size(_)) || it.view == View::Length;
        let sizes = (0..point.numbers.len()).filter(|&x| is_size(&point.numbers[x]));
        let known = known.into_iter().filter(|guess| guess.1).map(|guess| guess.0);
        let known: Vec<_> = known.chain(sizes.map(|x| Fact::Bound(x, CompareOp::GreaterOrEqual, 0))).collect();
        let facts: Vec<_> = guesses.iter().filter(|guess| guess.1).map(|guess| guess.0.clone()).collect();
        guesses.retain(|guess| !repeats_equal_texts(point, &guess.0, &taken));
        hide_entailed(point.numbers.len(), &mut guesses, &known);
        // Nearly every reference of Java's is never null, so that is the least of the news.
        let is_routine = |fact: &Fact| !session.program.classes.is_empty() && is_never_null(point, fact);
        guesses.order_by_key(|guess| (!guess.1, is_routine(&guess.0), is_derived(point, &guess.0)));
        if kind == Point::Exit {
            let returns = points
                .iter()
                .zip(&samples.taken)
                .filter(|(it, _)| matches!(it.location, (id, Point::Return(_)) if id == point.location.0));
            let mut premises = exit_premises(point, &taken, returns.map(|(_, taken)| &taken[..]));
            premises.extend(condition_premises(session, point));
            let shown = guesses.iter().filter(|guess| guess.1).count();
            let implications = Splitter { point, samples: &taken, rules, facts: &facts }.implications(premises);
            guesses.splice(shown..shown, implications.into_iter().map(|fact| (fact, true)));
        }
        for (_, is_shown) in guesses.iter_mut().skip(MAX_SHOWN) {
            *is_shown = false;
        }
        guesses.retain(|guess| guess.1 || matches!(kind, Point::LoopHead(_)));
        let word = |fact: &Fact, is_code| Wording { point, spelling: session.spelling(), is_code }.fact(fact);
        let claim = |(fact, is_shown): &Guess| Claim::guess(index, word(fact, false), word(fact, true), *is_shown);
        claims.extend(guesses.iter().take(MAX_LEMMAS).map(claim));
        session.charge((taken.len() * point.numbers.len().pow(2)) as u64);
    }
    claims
}

fn is_about_inputs(point: &ProgramPoint, fact: &Fact) -> bool {
    let (numbers, arrays) = fact.variables();
    numbers.iter().all(|&x| point.numbers[x].is_input) && arrays.iter().all(|&a| point.arrays[a].is_input)
}

/// Whether a fact says that two strings are equally long, although they are even equal.
fn repeats_equal_texts(point: &ProgramPoint, fact: &Fact, samples: &[&Sample]) -> bool {
    let &Fact::Compare(x, CompareOp::Equal, y) = fact else { return false };
    // A string's length comes just after its text.
    let text = |length: usize| length.checked_sub(1).filter(|&it| point.numbers[it].view == View::Text);
    let texts = text(x).zip(text(y)).filter(|_| [x, y].iter().all(|&it| point.numbers[it].view == View::Length));
    texts.is_some_and(|(a, b)| samples.iter().all(|sample| Fact::Compare(a, CompareOp::Equal, b).holds(sample)))
}

fn is_never_null(point: &ProgramPoint, fact: &Fact) -> bool {
    let &Fact::Bound(x, CompareOp::Equal, 1) = fact else { return false };
    point.numbers[x].ty == Scalar::Pointer && point.numbers[x].view == View::Plain
}

fn is_derived(point: &ProgramPoint, fact: &Fact) -> bool {
    fact.variables().0.iter().any(|&x| matches!(point.numbers[x].source, Source::Element(..)))
}

/// Facts about the result that tell one return from the others.
fn exit_premises<'a>(point: &ProgramPoint, all: &[&Sample], returns: impl Iterator<Item = &'a [Sample]>) -> Vec<Fact> {
    if point
        .numbers
        .first()
        .is_none_or(|first| first.source != Source::Result || first.ty.is_floating() || first.view == View::Text)
    {
        return Vec::new();
    }
    let premise = |samples: &[Sample]| {
        let values = || samples.iter().filter_map(|sample| sample.numbers[0]);
        let (least, greatest) = (values().min()?, values().max()?);
        let constant = (least == greatest).then_some(Fact::Bound(0, CompareOp::Equal, least));
        let mut premises = constant.into_iter().chain([Fact::Bound(0, CompareOp::GreaterOrEqual, 0)]);
        premises.find(|it| {
            samples.iter().all(|sample| it.holds(sample))
                && all.iter().filter(|sample| it.holds(sample)).count() == samples.len()
        })
    };
    returns.filter_map(premise).collect()
}

/// The premises to try: each comparison that the function makes of its inputs, and its negation, and then `x == 0` for
/// each plain variable.
fn condition_premises(session: &Session, point: &ProgramPoint) -> Vec<Fact> {
    let (program, function) = (session.program, &session.program.functions[point.location.0]);
    let input = |id: ExprId| match program.exprs[id].kind {
        ExprKind::Read(Place::Local(local)) if function.parameters.contains(&local) => {
            point.numbers.iter().position(|it| it.text == format!("orig({})", function.locals[local].name))
        }
        _ => None,
    };
    let conditions = function.blocks.values().filter_map(|block| match block.terminator {
        Terminator::Branch { condition, .. } => Some(condition),
        _ => None,
    });
    let mut premises = Vec::new();
    for id in conditions.flat_map(|condition| program.subexpressions(condition)) {
        let ExprKind::Compare(op, left, right) = program.exprs[id].kind else { continue };
        let premise = |op| match (input(left)?, &program.exprs[right].kind, program.exprs[right].ty) {
            (x, &ExprKind::Constant(bits), ty @ Scalar::Int { .. }) => {
                Some(Fact::Bound(x, op, ty.integer(bits).try_into().ok()?))
            }
            (x, ..) => Some(Fact::Compare(x, op, input(right)?)),
        };
        premises.extend([op, negated(op)].into_iter().filter_map(premise));
    }
    let plain =
        point.numbers.iter().enumerate().filter(|(_, it)| !matches!(it.source, Source::Element(..) | Source::Size(_)));
    premises.extend(plain.filter(|(_, it)| it.view != View::Text).map(|(x, _)| Fact::Bound(x, CompareOp::Equal, 0)));
    premises
}

struct Splitter<'a> {
    point: &'a ProgramPoint,
    samples: &'a [&'a Sample],
    rules: Rules<'a>,
    /// What holds without a premise.
    facts: &'a [Fact],
}

impl Splitter<'_> {
    fn implications(&self, premises: Vec<Fact>) -> Vec<Fact> {
        let (mut tried, mut implications) = (Vec::new(), Vec::<(Fact, Fact)>::new());
        for premise in premises {
            if tried.len() < MAX_PREMISES && !tried.contains(&premise) {
                let assumed = Differences::of(self.point.numbers.len(), self.facts.iter().chain([&premise]));
                let mut conclusions = self.conclusions(&premise);
                conclusions
                    .retain(|fact| !implications.iter().any(|(wider, same)| same == fact && assumed.entail(wider)));
                implications.extend(conclusions.into_iter().map(|conclusion| (premise.clone(), conclusion)));
                tried.push(premise);
            }
        }
        let implies = |(premise, conclusion)| Fact::Implies(Box::new(premise), Box::new(conclusion));
        implications.into_iter().take(MAX_IMPLICATIONS).map(implies).collect()
    }

    /// What holds on the runs that meet a premise. Only equations and facts about arrays are kept, since a bound or a
    /// list of values says little when it comes from only part of the runs.
    fn conclusions(&self, premise: &Fact) -> Vec<Fact> {
        let part: Vec<_> = self.samples.iter().copied().filter(|sample| premise.holds(sample)).collect();
        let named = premise.variables().0;
        let is_decided = |numbers: &[usize]| {
            let mut equations = self.facts.iter().filter(|fact| fact.is_equation()).map(|fact| fact.variables().0);
            equations.any(|own| {
                numbers.iter().all(|x| own.contains(x)) && own.iter().all(|x| numbers.contains(x) || named.contains(x))
            })
        };
        let is_news = |fact: &Fact| {
            let (numbers, arrays) = fact.variables();
            let is_element = is_derived(self.point, fact);
            let is_strong = match fact {
                Fact::Compare(_, CompareOp::Equal, _) => true,
                Fact::Elements(..) | Fact::Member(..) => {
                    !matches!(premise, Fact::Bound(x, CompareOp::Equal, 0) if self.point.numbers[*x].ty != Scalar::Bool)
                }
                _ => fact.is_equation() && !is_element,
            };
            let says_nothing = || {
                (is_about_inputs(self.point, premise) && is_about_inputs(self.point, fact))
                    || (arrays.is_empty() && is_decided(&numbers))
                    || self.samples.iter().all(|sample| fact.holds(sample))
            };
            is_strong && !says_nothing() && !repeats_equal_texts(self.point, fact, &part)
        };
        let mut guesses = infer(self.point, &part, self.rules);
        guesses.retain(|(fact, is_shown)| *is_shown && is_news(fact));
        hide_entailed(self.point.numbers.len(), &mut guesses, &[self.facts, std::slice::from_ref(premise)].concat());
        guesses.into_iter().filter(|guess| guess.1).map(|guess| guess.0).collect()
    }
}
