//! Reduced coverage. Only some components need to be covered: those that the optimal search for a fault would ask about
//! in its worst case.

use super::strategy::Strategy;
use super::{as_tests, figure, refuse_threads};
use crate::Refusable;
use crate::base::session::Session;
use crate::base::words::counted;
use crate::services::coverage::goals::{self, Goal};
use crate::services::coverage::{self, Component, Components, Ledger, Settled};
use crate::services::specification::has_specification;
use faultline_api::{CoverGraph, CoverOptions, CoverReport, CoverTask, Coverage, Graph, Node, Shape};

/// A graph with more components than this is drawn only as its spanning tree, with parts folded away.
const MAX_DRAWN: usize = 120;
const ASSUMPTION: &str = "This is a heuristic, not a proof. It assumes that a component that is covered without a \
    failure is less likely to hold the fault, and that one whose test fails while its neighbours' pass holds it.";

pub(crate) fn cover(session: &Session, options: &CoverOptions) -> Refusable<CoverReport> {
    refuse_threads(session)?;
    let (trials, journal) = (session.trials()?, session.journal);
    let Some(components) = Components::of(session, options.graph, options.criterion) else {
        let (summary, (tasks, graph, decisions)) = ("No tasks were chosen.".to_owned(), Default::default());
        return Ok(CoverReport { summary, tasks, components: 0, graph, decisions });
    };
    let strategy = journal.stage("Plan", || Strategy::optimal(&components.parents));
    // With a single component the strategy asks nothing, but that component must still be covered.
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
        journal.stage("Find inputs", || coverage::solve(session, &mut ledger));
    }
    if goals.iter().any(|goal| ledger.settled(goal).is_some_and(|it| it.status == Coverage::Fails)) {
        journal.note("A part that a failing run goes through may well be right. Debugging that run says which is not.");
    }
    journal.note(ASSUMPTION);
    if !has_specification(session) && trials.iter().all(|trial| trial.expect.is_empty()) {
        journal.note("With no contract, reference or expected result, only a crash counts as a failure.");
    }
    let tasks: Vec<_> =
        chosen.iter().map(|&index| task(session, &ledger, components.all[index], &goals_of(index))).collect();
    let all_goals: usize = (0..components.all.len()).map(|index| goals_of(index).len()).sum();
    Ok(CoverReport {
        summary: summary(&tasks, goals.len(), components.all.len(), all_goals),
        graph: draw(session, &components, &chosen, &tasks),
        decisions: figure::decisions(&strategy, |index| node_of(session, components.all[index])),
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
        (Coverage::Fails, "in a failing run"),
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
        let mut node = node_of(session, components.all[index]);
        let task = chosen.iter().position(|&it| it == index);
        node.marks.idle = task.is_none();
        if let Some(task) = task {
            let tick = if tasks[task].status == Coverage::Covered { " ✓" } else { "" };
            node.label = format!("{}.{tick} {}", task + 1, node.label);
            node.marks.path = tasks[task].status == Coverage::Fails;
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

fn task(session: &Session, ledger: &Ledger, component: Component, goals: &[Goal]) -> CoverTask {
    let node = node_of(session, component);
    let settled = || goals.iter().map(|goal| ledger.settled(goal));
    let sentence = |(goal, settled): (&Goal, Option<&Settled>)| {
        format!("{}: {}.", goal.wording(session), settled.map_or("no input yet", |it| &it.reason))
    };
    CoverTask {
        name: node.label,
        function: session.program.functions[component.function].name.clone(),
        line: node.at.map_or(0, |at| at.line),
        status: settled().map(|it| it.map_or(Coverage::Open, |it| it.status)).max().unwrap_or(Coverage::Open),
        goals: goals.iter().zip(settled()).map(sentence).collect(),
        failing_test: settled().find_map(|it| it?.failing_test.clone()).map(as_tests),
    }
}

fn node_of(session: &Session, component: Component) -> Node {
    let function = &session.program.functions[component.function];
    let (label, span, shape) = match component.site {
        Some(site) => (session.places.site_text(site), session.program.sites[site].span, Shape::Box),
        None => (function.name.clone(), function.name_span, Shape::Rounded),
    };
    Node { label, shape, at: Some(figure::place(session, span)), ..Node::default() }
}
