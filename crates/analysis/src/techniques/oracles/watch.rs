//! The few variables most worth watching beside the outputs, chosen greedily.

use super::mutants::Tried;
use super::oracle::RESULT;
use super::study::Study;
use super::suite::Suite;
use crate::base::words::{counted, listed};
use faultline_api::WatchAdvice;

const MAX_WATCHED: usize = 3;

/// Chooses variables to watch, each time the one that kills the most mutants that are still alive. Returns `None` if no
/// variable would add a kill.
pub(super) fn advise(study: &Study, suite: &Suite, killable: &[&Tried]) -> Option<WatchAdvice> {
    let tests = &suite.pool[..suite.tests];
    let gives_away = |mutant: &Tried, variable: usize| {
        tests
            .iter()
            .zip(&mutant.trials)
            .any(|(test, trial)| test.run.histories[variable] != trial.run.histories[variable])
    };
    let mut alive: Vec<_> =
        killable.iter().filter(|it| it.trials[..suite.tests].iter().all(|trial| !trial.shows)).collect();
    let (at_first, mut variables) = (alive.len(), Vec::new());
    while variables.len() < MAX_WATCHED {
        let gain = |variable| alive.iter().filter(|mutant| gives_away(mutant, variable)).count();
        let gains = (0..study.variables.names.len()).rev().map(|variable| (variable, gain(variable)));
        let Some((best, 1..)) = gains.max_by_key(|it| it.1) else { break };
        alive.retain(|mutant| !gives_away(mutant, best));
        variables.push(study.variables.names[best].clone());
    }
    if variables.is_empty() {
        return None;
    }
    let (quoted, killed) =
        (variables.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>(), killable.len() - alive.len());
    let text = format!(
        "Watching {} as well as the outputs kills {}: {killed} of {} in all.",
        listed(&quoted, "and"),
        counted(at_first - alive.len(), "more mutant"),
        killable.len()
    );
    Some(WatchAdvice { oracle: format!("watch {RESULT}, {}", variables.join(", ")), variables, killed, text })
}
