//! Data races: threads under a seeded scheduler, Eraser's locksets checked by vector clocks, and RACEZ's sampling.
//!
//! [`schedule`] makes a [`trace`], and all else reads it.

mod addresses;
mod clocks;
mod ending;
mod lockset;
mod names;
mod record;
mod sampler;
mod schedule;
mod survey;
mod timeline;
mod trace;
mod words;

use crate::Refusable;
use crate::base::order::Order;
use crate::base::session::Session;
use crate::base::trial::Trial;
use crate::services::explain::{self, Warnings};
use faultline_api::{Field, Findings, Problem, Race, RaceAccess, RaceOptions, RaceReport, Sampling, Test};
use faultline_ir::{Instr, ThreadOp};
use names::Names;
use rustc_hash::FxHashSet;
use sampler::{MAX_PERIOD, Sampler, Samples};
use schedule::Run;
use timeline::Timeline;
use trace::{Conflict, Conflicts, Kind, Seen, Trace};

const MAX_SEEDS: u32 = 10_000;
/// The most races, and the most turns of the schedule, that a report keeps.
const MAX_RACES: usize = 200;
const MAX_TURNS: usize = 500;

pub(crate) fn races(session: &Session, options: &RaceOptions) -> Refusable<RaceReport> {
    check_fit(session, options)?;
    let (trial, journal) = (trial(session)?, session.journal);
    let mut warnings = Warnings::default();
    let run = journal.stage("Run", || schedule::run(session, &trial.case, session.request.seed, &mut warnings));
    journal.warn(warnings.problems(session).into_iter().chain(run.warnings.iter().cloned()));
    if run.trace.threads.len() == 1 {
        journal.note("This run created no thread, so nothing could race.");
    }
    let mut report = journal.stage("Detect", || examine(session, options, &run));
    report.summary = words::summary(&report, session.request.seed);
    session.stream(|| Findings::Races(Box::new(report.clone())));
    report.survey = journal.stage("Survey", || survey::survey(session, &trial.case, options, &run));
    report.summary = words::summary(&report, session.request.seed);
    Ok(report)
}

fn check_fit(session: &Session, options: &RaceOptions) -> Result<(), Problem> {
    let creates = |instr: &Instr| matches!(instr, Instr::Thread { op: ThreadOp::Create { .. }, .. });
    let (field, message) = if !session.program.semantics().has_threads {
        let language = session.spelling().language;
        (Field::Source, format!("Races needs a C program that calls `pthread_create`, and this one is {language}."))
    } else if !session.program.instrs().any(creates) {
        (Field::Source, "Races needs threads, and this program never calls `pthread_create`.".to_owned())
    } else if options.period.is_some_and(|period| !(1..=MAX_PERIOD).contains(&period)) {
        (Field::Options, format!("The period must be from 1 to {MAX_PERIOD}."))
    } else if options.overhead == Some(0) {
        (Field::Options, "The overhead must be at least 1%.".to_owned())
    } else if !(1..=MAX_SEEDS).contains(&options.seeds) {
        (Field::Options, format!("The number of schedules must be from 1 to {MAX_SEEDS}."))
    } else {
        return Ok(());
    };
    Err(Problem::error(field, message))
}

/// The test that the request names, or else its first input.
fn trial(session: &Session) -> Refusable<Trial> {
    let (mut trials, wanted) = (session.trials()?, &session.request.test);
    if trials.is_empty() {
        return Ok(session.trial(Test::default()).map_err(|message| Problem::error(Field::Input, message))?);
    }
    let index = trials.iter().position(|trial| wanted.is_empty() || trial.name == *wanted);
    let trial =
        trials.remove(index.ok_or_else(|| Problem::error(Field::Tests, format!("There is no test `{wanted}`.")))?);
    if !trials.is_empty() {
        session.journal.note(format!("Races runs one input, and this is `{}`.", trial.name));
    }
    Ok(trial)
}

/// All that one run shows.
fn examine(session: &Session, options: &RaceOptions, run: &Run) -> RaceReport {
    let trace = &run.trace;
    let names = Names { program: session.program, trace };
    let (timeline, unordered) = (Timeline::new(names), clocks::unordered(trace));
    let sampled = sample(options, trace, session.request.seed);
    let (warned, why_missed) = match &sampled {
        Some((samples, _)) => (samples.warnings(trace), words::UNSAMPLED),
        None => (lockset::warnings(trace, &unordered), words::UNWARNED),
    };
    let (races, missed) = choose(trace, &warned, &unordered);
    if races.len().max(missed.len()) > MAX_RACES {
        session.journal.note(format!("There are more than {MAX_RACES} races. Only the first are listed."));
    }
    let describer = Describer { session, names, timeline: &timeline, unordered: &unordered };
    let racing: Vec<_> =
        races.iter().chain(&missed).filter(|it| unordered.contains_key(&it.0)).map(|it| it.1).collect();
    let focus = match racing.first().or(races.first().map(|it| &it.1)) {
        _ if run.failure().is_some() => timeline.events(),
        pair => pair.map_or(1, |pair| timeline.number(pair[1].op)),
    };
    let (samples, sampling) = sampled.unzip();
    let racing: Vec<_> = racing.iter().flatten().map(|seen| seen.op).collect();
    let from = options.from.unwrap_or(Timeline::start_for(focus));
    let (shown, locations) = timeline.show(from, &racing, &samples.unwrap_or_default());
    RaceReport {
        summary: String::new(),
        races: describer.all(&races, words::UNORDERED),
        missed: describer.all(&missed, why_missed),
        failure: run.failure().map(|failure| explain::failure(session, &run.machine, failure)),
        waits: ending::waits(session, run, names),
        ending: ending::describe(session, run),
        stdout: String::from_utf8_lossy(run.machine.output()).into_owned(),
        threads: trace.threads.iter().map(|thread| session.program.functions[thread.function].name.clone()).collect(),
        schedule: run.turns.iter().take(MAX_TURNS).copied().collect(),
        turns: run.turns.len() as u32,
        timeline: shown,
        events: timeline.events(),
        locations,
        sampling,
        survey: Default::default(),
    }
}

fn sample(options: &RaceOptions, trace: &Trace, seed: u64) -> Option<(Samples, Sampling)> {
    let &RaceOptions { randomise, extend, skid, padding, .. } = options;
    let period = options.overhead.map(|overhead| sampler::period_for(trace, overhead)).or(options.period)?;
    let samples = Sampler { period, randomise, extend, skid, padding }.sample(trace, seed);
    let sampling = Sampling {
        period,
        accesses: trace.accesses(),
        samples: samples.taken,
        examined: samples.examined.len() as u32,
        skidded: samples.skidded,
        overhead: samples.overhead(trace),
        summary: String::new(),
    };
    Some((samples, Sampling { summary: words::sampling(&sampling), ..sampling }))
}

type Listed = Vec<(Conflict, [Seen; 2])>;

/// Chooses the warnings to list, and the races that the warnings missed. Once a location has a warning that is a true
/// race, its other warnings and its missed races add nothing, and are dropped.
fn choose(trace: &Trace, warned: &Conflicts, unordered: &Conflicts) -> (Listed, Listed) {
    let caught: FxHashSet<_> = warned.keys().filter(|it| unordered.contains_key(*it)).map(|it| it.cell).collect();
    let list = |all: &Conflicts| all.iter().map(|(&conflict, &pair)| (conflict, pair)).collect::<Listed>();
    let (mut races, mut missed) = (list(warned), list(unordered));
    races.retain(|(conflict, _)| unordered.contains_key(conflict) || !caught.contains(&conflict.cell));
    races.order_by_key(|&(conflict, pair)| (!unordered.contains_key(&conflict), !sampler::is_skid_alarm(trace, pair)));
    missed.retain(|(conflict, _)| !caught.contains(&conflict.cell));
    (races, missed)
}

struct Describer<'a> {
    session: &'a Session<'a>,
    names: Names<'a>,
    timeline: &'a Timeline<'a>,
    unordered: &'a Conflicts,
}

impl Describer<'_> {
    fn all(&self, listed: &Listed, if_unordered: &str) -> Vec<Race> {
        // The same local in different calls has one name, so races that would read alike are listed once.
        let (mut known, mut races) = (FxHashSet::default(), Vec::new());
        for &(conflict, pair) in listed {
            if races.len() == MAX_RACES {
                break;
            }
            let race = self.race(conflict, pair, if_unordered);
            if known.insert((race.variable.clone(), race.lines.clone())) {
                races.push(race);
            }
        }
        races
    }

    fn race(&self, conflict: Conflict, pair: [Seen; 2], if_unordered: &str) -> Race {
        let (trace, ordered) = (self.names.trace, !self.unordered.contains_key(&conflict));
        let has_skidded = pair.iter().any(|seen| seen.locks != trace.op(seen.op).locks);
        let explanation = match ordered {
            false => if_unordered,
            true if has_skidded && sampler::is_skid_alarm(trace, pair) => words::SKIDDED,
            true => words::ORDERED,
        };
        Race {
            variable: self.names.cell(conflict.cell),
            lines: conflict.lines.to_vec(),
            ordered,
            accesses: pair.map(|seen| self.access(seen)).to_vec(),
            explanation: explanation.to_owned(),
        }
    }

    fn access(&self, seen: Seen) -> RaceAccess {
        let op = self.names.trace.op(seen.op);
        let access = RaceAccess {
            thread: op.thread,
            write: op.kind == Kind::Write,
            locks: self.names.cells(self.names.trace.locks(seen.locks)),
            range: self.session.places.range(self.session.program.sites[op.site].span),
            event: self.timeline.number(seen.op),
            text: String::new(),
        };
        RaceAccess { text: words::access(&access), ..access }
    }
}
