//! Algorithmic debugging (Shapiro, 1983): the culprit is a wrong call whose own calls are all right.

mod calls;
mod oracle;
mod search;

use super::{as_tests, figure, refuse_threads, rivals};
use crate::Refusable;
use crate::base::session::Session;
use crate::base::suite;
use crate::base::trial::{Trial, values};
use crate::base::words::counted;
use crate::services::check::failure_to_explain;
use calls::Calls;
use faultline_api::{
    CallQuestion, DebugOptions, DebugReport, Expect, Field, Graph, Marks, Node, Occurrence, Problem, Replay, Shape,
    Test,
};
use faultline_exec::Outcome;
use faultline_ir::Type;
use oracle::Oracle;
use search::Search;

const COMPARISON_WORK: u64 = 5_000_000;

pub(crate) fn debug(session: &Session, options: &DebugOptions) -> Refusable<DebugReport> {
    refuse_threads(session)?;
    let (trial, mut report) = choose_run(session)?;
    let Some(trial) = trial else { return Ok(report) };
    let calls = session.journal.stage("Record calls", || Calls::of(session, session.entry, &trial.case, usize::MAX));
    if !calls.is_whole {
        session.journal.cut("The run has more calls and values than can be kept. Give a smaller input.");
    }
    if !calls.is_whole || calls.all.is_empty() {
        return Ok(report);
    }
    session.journal.note(std::mem::take(&mut report.summary));
    let parents: Vec<_> = calls.all.iter().map(|call| call.parent).collect();
    let mut search = session.journal.stage("Plan", || Search::new(&parents));
    let (optimum, oracle) = (search.left(), Oracle::new(session, &calls, &trial.case));
    let debugger = Debugger { session, options, calls: &calls, oracle };
    session.journal.stage("Ask", || debugger.ask(&mut search, &mut report));

    let (suspects, tree) = search.remaining(true);
    let call = report.next.as_ref().map_or(search.root, |next| next.call);
    report.left = search.left() + usize::from(report.next.is_some() && search.next() != Some(call));
    let is_over = report.left == 0;
    let found = (is_over && suspects.len() == 1).then_some(call);
    report.summary = if found.is_some() {
        debugger.hand_over(call, &mut report);
        format!(
            "The fault is in `{}`: {} That is wrong, and no call that it made is.",
            calls.name(call),
            calls.sentence(call)
        )
    } else if is_over {
        let skipped = counted(suspects.len() - 1, "skipped call");
        format!("The fault is in `{}`, or in {skipped} below it.", calls.label(call))
    } else {
        let (left, all) = (counted(report.left, "question"), parents.len());
        format!("{} of {all} calls may hold the fault: {left} to go, at worst.", suspects.len())
    };
    report.culprit = found.map(|call| calls.name(call).to_owned());
    report.comparison = comparison(session, &parents, found, found.map_or(optimum, |_| report.questions.len()));
    report.tree = debugger.draw(&suspects, &tree, call, found.is_some());
    (report.line, report.step) = (debugger.place(call).line, calls.all[call].step);
    report.replay = Replay { input: trial.input.clone(), expect: trial.expect.clone(), ..Replay::default() };
    Ok(report)
}

/// Chooses the run to debug, which is a failing one if possible. Otherwise the user's own run is taken to be wrong,
/// provided that no postcondition or expected result could judge it.
fn choose_run(session: &Session) -> Refusable<(Option<Trial>, DebugReport)> {
    let checked = failure_to_explain(session)?;
    let mut report = DebugReport { summary: checked.report.summary, ..DebugReport::default() };
    if checked.failing.is_some() {
        return Ok((checked.failing, DebugReport { fails: true, ..report }));
    }
    let mut trials = session.trials()?;
    if let Ok(without_input) = session.trial(Test::default())
        && trials.is_empty()
    {
        trials.push(without_input);
    }
    let is_allowed = checked.report.runs.first().is_none_or(|run| run.excluded.is_none());
    let is_unjudged = |trial: &Trial| is_allowed && trial.expect.is_empty() && session.function().ensures.is_empty();
    let trial = trials.into_iter().next().filter(is_unjudged);
    match trial {
        Some(_) => "Nothing says what this run should do, so it is taken to be wrong.".clone_into(&mut report.summary),
        None => report.summary += " To debug, give an input whose run is wrong.",
    }
    Ok((trial, report))
}

fn comparison(session: &Session, parents: &[usize], found: Option<usize>, own: usize) -> String {
    let halving = rivals::divide_and_query(parents, found, &session.budget().limit_work(COMPARISON_WORK));
    let halving = halving.map(|count| format!(", and divide-and-query {count}")).unwrap_or_default();
    let (own, top_down) = (counted(own, "question"), rivals::top_down(parents, found));
    match found {
        Some(_) => format!("This took {own}. Top-down would have asked {top_down}{halving}."),
        None => format!("At worst the whole search takes {own}. Top-down takes {top_down}{halving}."),
    }
}

struct Debugger<'a> {
    session: &'a Session<'a>,
    options: &'a DebugOptions,
    calls: &'a Calls<'a>,
    oracle: Oracle<'a>,
}

impl Debugger<'_> {
    /// Asks about calls until the search is over, or until a question needs an answer from the user.
    fn ask(&self, search: &mut Search, report: &mut DebugReport) {
        let mut first = (1..self.calls.all.len()).find(|&call| self.calls.name(call) == self.options.start);
        while let Some(call) = first.take().or_else(|| search.next()) {
            if let Err(exhausted) = self.session.check_budget() {
                return self.session.journal.ran_out(exhausted, "judging calls");
            }
            let question = CallQuestion { call, text: self.calls.sentence(call), ..CallQuestion::default() };
            let given = self.options.answers.iter().find(|given| given.call == call && given.text == question.text);
            let Some((answer, by)) = given.map(|given| (given.answer, "")).or_else(|| self.oracle.judge(call)) else {
                report.next = Some(question);
                return;
            };
            search.answer(call, answer);
            report.questions.push(CallQuestion { answer, by: by.to_owned(), ..question });
        }
    }

    /// Turns the culprit call into a failing test for LocFaults, if it can be run and judged on its own.
    fn hand_over(&self, call: usize, report: &mut DebugReport) {
        if !self.oracle.stands_alone(call) {
            return;
        }
        let (calls, mut expect) = (self.calls, Expect::default());
        let function = &self.session.program.functions[calls.all[call].function];
        let own = calls.behaviour(call, false);
        let breaks_contract = calls.last_left == call
            && matches!(calls.outcome, Outcome::Failed(it) if it.fault == faultline_exec::Fault::Postcondition);
        if let Some(own) = own.filter(|_| !breaks_contract) {
            if let Some(wanted) = self.oracle.wanted(call).flatten() {
                expect.result = wanted.result.filter(|wanted| Some(wanted) != own.result.as_ref());
                expect.stdout = Some(wanted.printed).filter(|wanted| *wanted != own.printed);
            } else if function.result != Type::Void {
                report.wants_expected = true;
                expect.result = self.typed_result(&function.result).filter(|it| Some(it) != own.result.as_ref());
            }
            if expect.is_empty() {
                return;
            }
        }
        let test = Test { name: calls.name(call).to_owned(), input: calls.input(call), stdin: None, expect };
        report.culprit_test = Some(as_tests(test));
    }

    /// Reads the expected result that the user typed. A value that does not fit the type gives a warning and not an
    /// error, so that the findings stay on the page while the user is still typing.
    fn typed_result(&self, ty: &Type) -> Option<faultline_api::Value> {
        let text = Some(self.options.expected.trim()).filter(|text| !text.is_empty())?;
        let value = suite::parse_input(&format!("result = {text}")).ok().and_then(|it| it.0.into_values().next());
        let value = value.unwrap_or_else(|| text.into());
        if let Err(reason) = values::datum(&value, ty, None) {
            let problem = Problem::error(Field::Options, format!("The expected result {reason}."));
            self.session.journal.warn_of(problem);
            return None;
        }
        Some(value)
    }

    fn place(&self, call: usize) -> Occurrence {
        figure::place(self.session, self.session.program.functions[self.calls.all[call].function].name_span)
    }

    fn draw(&self, suspects: &[usize], parents: &[usize], current: usize, is_culprit: bool) -> Graph {
        let place = suspects.binary_search(&current).unwrap_or(0);
        figure::folded("The calls that may hold the fault", parents, &[place, parents[place]], |index| {
            let (call, is_asked) = (suspects[index], index == place && index > 0);
            let node = Node {
                label: self.calls.label(call) + if is_asked { " ?" } else { "" },
                shape: if is_asked { Shape::Condition } else { Shape::Box },
                at: Some(self.place(call)),
                marks: Marks { failed: is_culprit, ..Marks::default() },
                ..Node::default()
            };
            (node, "")
        })
    }
}
