//! Many schedules: how often the program races or fails, and how often each sampler notices.
//!
//! One run of a seed serves every period and every sampler.

use super::sampler::{Sampler, is_skid_alarm};
use super::schedule::{self, End, Run};
use super::trace::Trace;
use super::{clocks, words};
use crate::base::session::Session;
use crate::base::words::counted;
use faultline_api::{DetectionCurve, DetectionPoint, RaceOptions, Survey};
use faultline_exec::Case;

/// No further schedule is begun once the runs have taken this many steps and operations, so long runs get few.
const MAX_WORK: u64 = 3_000_000;
/// The samplers to compare. Each has a name, whether it randomises its period, and whether it extends its samples.
const SAMPLERS: [(&str, bool, bool); 3] =
    [("plain", false, false), ("randomised", true, false), ("extended", true, true)];

struct Tally {
    survey: Survey,
    /// A sampler for each point of each curve, in order, with how many accesses it has examined so far.
    samplers: Vec<(Sampler, u64)>,
    accesses: u64,
    work: u64,
}

/// Tries the schedules of many seeds. `first` is the run of the request's own seed, which has already been made.
pub(super) fn survey(session: &Session, case: &Case, options: &RaceOptions, first: &Run) -> Survey {
    let mut tally = Tally::new(options, &periods(&first.trace));
    tally.add(first, session.request.seed);
    for seed in (1..options.seeds).map(|nth| session.request.seed.wrapping_add(nth.into())) {
        if tally.work > MAX_WORK {
            let tried = counted(tally.survey.seeds as usize, "schedule");
            session.journal.note(format!("The runs are long, so the survey stops at {tried}, of {}.", options.seeds));
            break;
        }
        session.journal.progress(
            || "Trying schedules".to_owned(),
            tally.survey.seeds.into(),
            Some(options.seeds.into()),
        );
        let run = schedule::run(session, case, seed, &mut ());
        if let Err(exhausted) =
            if let End::OutOf(exhausted) = run.end { Err(exhausted) } else { session.check_budget() }
        {
            session.journal.ran_out(exhausted, "trying other schedules");
            break;
        }
        tally.add(&run, seed);
    }
    tally.finish()
}

/// The sampling periods to try, up to the number of accesses of the busiest thread. They are the powers of two, with
/// which loops often fall in step, and one period between each two of those.
fn periods(trace: &Trace) -> Vec<u32> {
    let busiest = trace.threads.iter().map(|thread| thread.accesses.len() as u32).max().unwrap_or(0);
    let mut periods: Vec<_> = (0..22).flat_map(|power| [1 << power, ((181 << power) + 64) >> 7]).collect();
    periods.dedup();
    periods.retain(|&period| period <= busiest.max(8));
    periods
}

impl Tally {
    fn new(&RaceOptions { skid, padding, .. }: &RaceOptions, periods: &[u32]) -> Self {
        let mut tally = Self { survey: Survey::default(), samplers: Vec::new(), accesses: 0, work: 0 };
        for (name, randomise, extend) in SAMPLERS {
            let points = periods.iter().map(|&period| DetectionPoint { period, ..Default::default() }).collect();
            tally.survey.curves.push(DetectionCurve { name: name.to_owned(), points });
            let samplers = periods.iter().map(|&period| (Sampler { period, randomise, extend, skid, padding }, 0));
            tally.samplers.extend(samplers);
        }
        tally
    }

    fn add(&mut self, run: &Run, seed: u64) {
        let (survey, trace) = (&mut self.survey, &run.trace);
        let unordered = clocks::unordered(trace);
        survey.seeds += 1;
        if !unordered.is_empty() {
            survey.racy += 1;
            survey.first_racy.get_or_insert(seed);
        }
        if run.failure().is_some() {
            survey.failing += 1;
            survey.first_failing.get_or_insert(seed);
        }
        self.accesses += u64::from(trace.accesses());
        self.work += run.machine.steps() + schedule::weight(trace) as u64;
        let points = survey.curves.iter_mut().flat_map(|curve| &mut curve.points);
        for (point, (sampler, examined)) in points.zip(&mut self.samplers) {
            let samples = sampler.sample(trace, seed);
            *examined += samples.examined.len() as u64;
            point.detected += u32::from(samples.detect(trace, &unordered));
            if samples.skidded > 0 {
                point.false_alarms +=
                    u32::from(samples.warnings(trace).values().any(|&pair| is_skid_alarm(trace, pair)));
            }
        }
    }

    fn finish(mut self) -> Survey {
        let points = self.survey.curves.iter_mut().flat_map(|curve| &mut curve.points);
        for (point, (_, examined)) in points.zip(self.samplers) {
            point.examined = examined as f64 / self.accesses.max(1) as f64;
        }
        Survey { summary: words::survey(&self.survey), ..self.survey }
    }
}
