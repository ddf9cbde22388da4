//! Reduced coverage: only the components that the optimal search would ask about, at worst, are to be covered.

mod components;
mod flow;
mod goals;
mod solve;
mod suites;

pub(crate) use suites::{Goals, inputs_to_cover};

use super::strategy::Strategy;
use super::{as_tests, figure, refuse_threads};
use crate::Refusable;
use crate::check::search::has_specification;
use crate::explain::counted;
use crate::session::Session;
use crate::trial::{GIVEN_INPUT, Trial, values};
use components::Components;
use faultline_api::{CoverGraph, CoverOptions, CoverReport, CoverTask, Coverage, Graph, Test};
use faultline_exec::Case;
use goals::Goal;
use std::collections::BTreeMap;

/// Of a larger graph only the spanning tree is drawn, folded.
const MAX_DRAWN: usize = 120;
const ASSUMPTION: &str = "This is a heuristic, not a proof. It assumes that a component that is covered without a \
    failure is less likely to hold the fault, and that one whose test fails while its neighbours' pass holds it.";

pub(crate) fn cover(session: &Session, options: &CoverOptions) -> Refusable<CoverReport> {
    refuse_threads(session)?;
    let (trials, journal) = (session.trials()?, session.journal);
    let components = Components::of(session, options.graph);
    let strategy = journal.stage("Plan", || Strategy::optimal(&components.parents));
    // A lone component leaves nothing to ask, but is still to be covered.
    let chosen = if components.all.len() == 1 { vec![0] } else { strategy.longest() };
    let goals_of = |index: usize| {
        let (component, is_whole) = (components.all[index], options.graph == CoverGraph::Call);
        goals::of(session.program, &components.flows[&component.function], component, is_whole, options.criterion)
    };
    let goals: Vec<_> = chosen.iter().flat_map(|&index| goals_of(index)).collect();
    let mut ledger = Ledger::new(&goals);
    for trial in &trials {
        match session.check_budget() {
            Ok(()) => journal.stage("Run", || ledger.run(session, trial)),
            Err(exhausted) => journal.ran_out(exhausted, "running the tests"),
        }
    }
    if options.solve {
        journal.stage("Find inputs", || solve::solve(session, &mut ledger));
    }
    journal.note(ASSUMPTION);
    if !has_specification(session) && trials.iter().all(|trial| trial.expect.is_empty()) {
        journal.note("With no contract, reference or expected result, only a crash counts as a failure.");
    }
    let tasks: Vec<_> =
        chosen.iter().map(|&index| ledger.task(session, components.all[index], &goals_of(index))).collect();
    let all_goals: usize = (0..components.all.len()).map(|index| goals_of(index).len()).sum();
    Ok(CoverReport {
        summary: summary(&tasks, goals.len(), components.all.len(), all_goals),
        graph: draw(session, &components, &chosen, &tasks),
        decisions: figure::decisions(&strategy, |index| components.all[index].node(session)),
        components: components.all.len(),
        tasks,
    })
}

fn summary(tasks: &[CoverTask], goals: usize, components: usize, all_goals: usize) -> String {
    let count = |(status, word)| {
        let count = tasks.iter().filter(|task| task.status == status).count();
        (count > 0).then(|| format!("{count} {word}"))
    };
    let words = [
        (Coverage::Fails, "failing"),
        (Coverage::Covered, "covered"),
        (Coverage::Infeasible, "infeasible"),
        (Coverage::Open, "open"),
    ];
    let states: Vec<_> = words.into_iter().filter_map(count).collect();
    let goals =
        if all_goals == components { String::new() } else { format!(" ({} of {all_goals})", counted(goals, "goal")) };
    format!("{}, where full coverage has {components}{goals}: {}.", counted(tasks.len(), "task"), states.join(", "))
}

fn draw(session: &Session, components: &Components, chosen: &[usize], tasks: &[CoverTask]) -> Graph {
    let title = "The program's components, with the tasks numbered";
    let node = |index: usize| {
        let mut node = components.all[index].node(session);
        let task = chosen.iter().position(|&it| it == index);
        node.marks.idle = task.is_none();
        if let Some(task) = task {
            let tick = if tasks[task].status == Coverage::Covered { " ✓" } else { "" };
            node.label = format!("{}.{tick} {}", task + 1, node.label);
            node.marks.failed = tasks[task].status == Coverage::Fails;
        }
        node
    };
    if components.all.len() > MAX_DRAWN {
        return figure::folded(title, &components.parents, chosen, |index| (node(index), ""));
    }
    let edge = |&(from, to): &(usize, usize)| {
        let mut edge = figure::edge(from, to, "");
        edge.marks.idle = to == 0 || components.parents[to] != from;
        edge
    };
    let (nodes, edges) = ((0..components.all.len()).map(node).collect(), components.edges.iter().map(edge).collect());
    Graph { title: title.to_owned(), nodes, edges, ..Graph::default() }
}

/// What has become of each goal.
struct Ledger<'g> {
    goals: &'g [Goal],
    settled: BTreeMap<&'g Goal, Settled>,
    /// The inputs that the solver found.
    solved: Vec<Case>,
}

struct Settled {
    status: Coverage,
    reason: String,
    failing_test: Option<String>,
}

impl<'g> Ledger<'g> {
    fn new(goals: &'g [Goal]) -> Self {
        Self { goals, settled: BTreeMap::new(), solved: Vec::new() }
    }

    fn is_open(&self, goal: &Goal) -> bool {
        !self.settled.contains_key(goal)
    }

    fn open(&self) -> Vec<&'g Goal> {
        self.goals.iter().filter(|goal| self.is_open(goal)).collect()
    }

    /// A failing run takes the place of one that passes. The solver's trials have no name.
    fn run(&mut self, session: &Session, trial: &Trial) {
        let (outcome, met) = goals::met(session, &trial.case, self.goals);
        let fails = outcome.failure().is_some();
        let (status, verb) = if fails { (Coverage::Fails, "fails for") } else { (Coverage::Covered, "covered by") };
        let input = values::shortened(&trial.input.to_string());
        let reason = match trial.name.as_str() {
            "" | GIVEN_INPUT if input.is_empty() => format!("{verb} the run with no input"),
            "" => format!("{verb} `{input}`, which the solver found"),
            GIVEN_INPUT => format!("{verb} `{input}`"),
            name => format!("{verb} test “{name}”"),
        };
        for goal in met {
            if self.settled.get(goal).is_none_or(|old| old.status < status) {
                let test = || Test {
                    name: "failing".to_owned(),
                    input: trial.input.clone(),
                    stdin: None,
                    expect: trial.expect.clone(),
                };
                let failing_test = fails.then(|| as_tests(test()));
                self.settled.insert(goal, Settled { status, reason: reason.clone(), failing_test });
            }
        }
    }

    fn rule_out(&mut self, goal: &'g Goal, reason: &str) {
        self.settled
            .insert(goal, Settled { status: Coverage::Infeasible, reason: reason.to_owned(), failing_test: None });
    }

    fn task(&self, session: &Session, component: components::Component, goals: &[Goal]) -> CoverTask {
        let node = component.node(session);
        let settled = || goals.iter().map(|goal| self.settled.get(goal));
        let sentence = |(goal, settled): (&Goal, Option<&Settled>)| {
            format!("{}: {}.", goal.wording(session), settled.map_or("no input yet", |it| &it.reason))
        };
        CoverTask {
            name: node.label,
            function: session.program.functions[component.function].name.clone(),
            line: node.at.map_or(0, |at| at.line),
            status: settled().map(|it| it.map_or(Coverage::Open, |it| it.status)).max().unwrap_or(Coverage::Open),
            goals: goals.iter().zip(settled()).map(sentence).collect(),
            failing_test: settled().find_map(|it| it?.failing_test.clone()),
        }
    }
}
