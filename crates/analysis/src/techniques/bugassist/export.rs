//! Writes the textbook formula for other solvers to read. It has a copy of the program for each failing test, and a
//! selector for each line.

use super::selectors::Selectors;
use crate::Refusable;
use crate::base::session::Session;
use crate::services::bench::Subject;
use crate::services::bound;
use crate::services::goal;
use faultline_api::{BugAssistOptions, Field, Occurrence, Problem, SystemFormat};
use faultline_solver::{Definition, Exhausted, System, Term, Terms};

pub(crate) fn export(session: &Session, options: &BugAssistOptions, format: SystemFormat) -> Refusable<String> {
    let Subject { bench, .. } = Subject::new(session)?;
    if bench.failing().next().is_none() {
        return Err(Problem::error(Field::Input, "No run fails, so there is no formula to write.").into());
    }
    let write = || -> Result<String, Exhausted> {
        let (mut terms, mut selectors, budget) = (Terms::new(), Selectors::open(session, options), session.budget());
        let mut hard = Vec::new();
        for entry in bench.failing() {
            let bound = bound::for_test(session.request.unwind, entry.bound_needed);
            hard.push(goal::of_test(session, entry, bound, &mut terms, &mut selectors, budget)?.passes);
        }
        let kept = |&variable| Definition { variable, value: Term::FALSE, demand: Term::TRUE };
        let system = System { hard, soft: selectors.freed.values().map(kept).collect() };
        let (comment, text) = match format {
            SystemFormat::Dimacs => ("c", system.to_dimacs(&mut terms, budget)?),
            SystemFormat::Wcnf => ("c", system.to_wcnf(&mut terms, budget)?),
            SystemFormat::Smtlib => (";", system.to_smtlib(&terms)),
        };
        let legend = selectors.freed.into_keys().enumerate().map(|(index, (line, iteration))| {
            format!("{comment} soft {index} keeps line {}\n", Occurrence { line, iteration, ..Occurrence::default() })
        });
        Ok(legend.chain([text]).collect())
    };
    write().map_err(|exhausted| {
        Problem::error(Field::Options, session.journal.explain(exhausted, "writing the formula")).into()
    })
}
