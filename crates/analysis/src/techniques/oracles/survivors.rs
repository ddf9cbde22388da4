//! A mutant's row of the kill matrix, and why it survives the oracles that it does.
//!
//! To be killed, a fault must be reached, infect the state, and spread to where the oracle looks.

use super::mutants::{Compared, Tried, operator};
use super::search::{self, Finding};
use super::study::{Study, for_input};
use super::suite::Suite;
use crate::base::trial::values::{shortened, shown};
use faultline_api::{Fate, Input, Mutant, Survival};
use faultline_exec::{Datum, Fault};
use faultline_ir::{Site, Span};

pub(super) fn describe(study: &Study, suite: &Suite, mutant: &Tried) -> Mutant {
    let (mutation, places) = (&mutant.mutation, &study.session.places);
    let cause = cause(study, suite, mutant);
    Mutant {
        line: mutation.line,
        range: places.range(mutation.span),
        replacement: mutation.text.clone(),
        operator: operator(mutation.kind).unwrap_or_default().to_owned(),
        description: mutation.description(places.source),
        change: mutation.change(places.source),
        equivalent: mutant.is_equivalent(),
        bound: if let Some(Finding::Nothing(depth)) = mutant.solved { search::bound(depth) } else { None },
        fates: (0..study.oracles.len()).map(|oracle| fate(study, suite, mutant, oracle, &cause)).collect(),
    }
}

/// How far the fault gets on the tests.
struct Cause {
    survival: Survival,
    variable: Option<String>,
    text: String,
}

fn fate(study: &Study, suite: &Suite, mutant: &Tried, oracle: usize, cause: &Cause) -> Fate {
    let killed_by: Vec<_> = mutant.killers(oracle, suite).collect();
    if let Some(&first) = killed_by.first() {
        let text = killing(study, suite, first, &mutant.trials[first]);
        return Fate { killed_by, survival: None, text, variable: None, killing_input: None };
    }
    let killing_input = killing_input(study, suite, mutant, oracle).filter(|_| !mutant.is_equivalent());
    let text = match (&killing_input, &mutant.solved) {
        (Some(input), _) => format!("{} The oracle kills it {}.", cause.text, for_input(input)),
        (None, Some(Finding::Undecided(why))) => format!("{} No killing input is known: {why}.", cause.text),
        (None, Some(Finding::Nothing(_))) => cause.text.clone(),
        (None, _) => format!("{} No input that was tried makes this oracle fail it.", cause.text),
    };
    Fate { killed_by, survival: Some(cause.survival), text, variable: cause.variable.clone(), killing_input }
}

fn killing_input(study: &Study, suite: &Suite, mutant: &Tried, oracle: usize) -> Option<Input> {
    let solved =
        if let Some(Finding::Found((case, compared))) = &mutant.solved { Some((case, compared)) } else { None };
    let killing = suite.cases().zip(&mutant.trials).chain(solved).filter(|(_, compared)| compared.kills[oracle]);
    // A run that ends is better evidence than one that was stopped.
    killing.min_by_key(|(_, compared)| compared.seems_endless()).map(|(case, _)| study.input(case))
}

fn killing(study: &Study, suite: &Suite, test: usize, compared: &Compared) -> String {
    let input = for_input(&study.input(&suite.pool[test].case));
    let what = match compared.run.fault() {
        Some(fault) if fault.is_endless() => "it runs on until it is stopped".to_owned(),
        Some(Fault::ErrorCall) => "it reports an error".to_owned(),
        _ if !compared.run.ends_well() => "it crashes".to_owned(),
        _ if study.session.runs_unit_tests() && !compared.run.meets_assertions => "an assertion fails".to_owned(),
        _ => difference(study, suite, test, compared).map_or("an assertion fails".to_owned(), |it| it.1),
    };
    if compared.is_correct {
        format!("Failed {input}: {what}. That run is still correct, so this is a false alarm.")
    } else {
        format!("Killed {input}: {what}.")
    }
}

/// Finds an output that differs on a test, or else a variable that does. Returns its name, and words that say how it
/// differs.
fn difference(study: &Study, suite: &Suite, test: usize, compared: &Compared) -> Option<(Option<String>, String)> {
    let (own, run) = (&suite.pool[test].run, &compared.run);
    if let Some(index) = study.differing_output(run, own) {
        let (output, semantics) = (&study.outputs[index], study.session.program.semantics());
        let value = |it: &Option<Datum>| {
            it.as_ref().map_or("absent".to_owned(), |it| shortened(&shown(it, &output.ty, semantics)))
        };
        let (name, got, wanted) = (&output.name, value(&run.outputs[index]), value(&own.outputs[index]));
        return Some((Some(name.clone()), format!("`{name}` is {got} in place of {wanted}")));
    }
    if run.printed != own.printed {
        return Some((None, "it prints other text".to_owned()));
    }
    let index = (0..own.histories.len()).find(|&index| own.histories[index] != run.histories[index])?;
    Some(match study.variables.names.get(index) {
        Some(name) => (Some(name.clone()), format!("`{name}` takes other values")),
        None => (None, "it assigns a variable that the program leaves alone".to_owned()),
    })
}

fn cause(study: &Study, suite: &Suite, mutant: &Tried) -> Cause {
    let plain = |survival, text: String| Cause { survival, variable: None, text };
    if let Some(Finding::Nothing(depth)) = mutant.solved {
        return plain(Survival::Equivalent, format!("No input changes its outputs {}.", search::extent(depth)));
    }
    let trials = mutant.trials[..suite.tests].iter().enumerate().filter(|(_, trial)| trial.run.ends_well());
    let differences =
        trials.filter_map(|(test, trial)| Some((test, trial.shows, difference(study, suite, test, trial)?)));
    if let Some((test, shows, (variable, what))) = differences.min_by_key(|(_, shows, _)| !shows) {
        let input = for_input(&study.input(&suite.pool[test].case));
        let why = if shows { "but the oracle lets that pass" } else { "but the outputs stay the same" };
        return Cause {
            survival: Survival::Unnoticed,
            variable,
            text: format!("The state differs {input}: {what}, {why}."),
        };
    }
    let span = mutant.mutation.span;
    let overlaps = |other: &Span| other.start < span.end && span.start < other.end;
    let is_edited = |site: &Site| overlaps(&site.span) || site.macros.iter().any(overlaps);
    let sites: Vec<_> = study.original.bare.sites.iter().filter(|(_, site)| is_edited(site)).map(|it| it.0).collect();
    if sites.is_empty() || sites.iter().any(|&site| suite.reaches(site)) {
        plain(Survival::SameState, "The tests run it, but no variable ever takes another value.".to_owned())
    } else {
        plain(Survival::NotReached, format!("No test runs this part of line {}.", mutant.mutation.line))
    }
}
