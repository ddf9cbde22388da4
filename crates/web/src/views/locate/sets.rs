//! The chosen path's correction sets, grouped by line so that thousands stay readable, and their dual, the conflicts.

use super::paths::AnalysisProps;
use super::report;
use super::selection::{Selection, deviated, members};
use crate::engine::use_query;
use crate::state::{Analysis, Pointed, use_app};
use crate::ui::{Mark, Spot, Term, use_shown, words};
use faultline_api::{Answer, Constraint, Mcs, Query, Replay, Request};
use std::{collections::BTreeMap, rc::Rc};
use yew::prelude::*;

const TICK: &str = "The program was run with these new values, and that run passed. This does not make the line the \
    fault. A set without a tick corrects this one path, but no values were found that mend the whole run.";
const CONFLICT: &str = "A minimal unsatisfiable subset (MUS): assignments that cannot all stay as they are if this \
    path is to come right. Every correction set takes at least one member from every conflict.";

/// The sets that share their lines, as indices, in the order in which each group first appears.
pub(super) fn by_lines(sets: &[Mcs]) -> Vec<(Vec<u32>, Vec<usize>)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (index, set) in sets.iter().enumerate() {
        let mut lines: Vec<_> = set.members.iter().map(|member| member.at.line).collect();
        lines.sort_unstable();
        lines.dedup();
        groups.entry(lines).or_default().push(index);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, indices)| indices[0]);
    groups
}

#[component]
pub(super) fn Sets(AnalysisProps { analysis }: &AnalysisProps) -> Html {
    let app = use_app();
    let selection = report(analysis).and_then(|report| Selection::of(report, &app.request.view));
    let sets = selection.as_ref().and_then(|selection| selection.path).map_or(&[][..], |path| &path.mcs);
    let groups = by_lines(sets);
    let (shown, more) = use_shown(groups.len(), 6);
    let chosen = selection
        .and_then(|selection| selection.chosen)
        .and_then(|chosen| sets.iter().position(|set| std::ptr::eq(set, chosen)));
    let listed = groups
        .into_iter()
        .enumerate()
        .filter(|(place, (_, indices))| *place < shown || chosen.is_some_and(|chosen| indices.contains(&chosen)));
    html! {
        <>
            <ul class="sets">
                for (_, (lines, indices)) in listed { <Group analysis={analysis.clone()} {lines} {indices} /> }
            </ul>
            { more }
            if sets.iter().any(|set| set.confirmed) {
                <p class="hint"><Term word="What does a tick mean?" meaning={TICK} /></p>
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct GroupProps {
    analysis: Analysis,
    lines: Vec<u32>,
    /// Among the chosen path's sets.
    indices: Vec<usize>,
}

/// One set speaks for the group: the chosen one, or else a confirmed one, or else the first.
#[component]
fn Group(GroupProps { analysis, lines, indices }: &GroupProps) -> Html {
    let app = use_app();
    let (shown, more) = use_shown(indices.len(), 8);
    let selection = report(analysis).and_then(|report| Selection::of(report, &app.request.view));
    let Some(Selection { path: Some(path), chosen, .. }) = selection else { return Html::default() };
    let sets: Vec<_> = indices.iter().filter_map(|&index| path.mcs.get(index)).collect();
    let is_chosen = |set: &Mcs| chosen.is_some_and(|chosen| std::ptr::eq(chosen, set));
    let Some(&speaker) = sets.iter().min_by_key(|set| (!is_chosen(set), !set.confirmed)) else {
        return Html::default();
    };

    let is_steered =
        report(analysis).and_then(|report| report.steered.as_ref()).is_some_and(|own| std::ptr::eq(&own.path, path));
    let toggle = |set: &Mcs| {
        let choice = ((!is_steered).then(|| deviated(&path.deviations)), (!is_chosen(set)).then(|| members(set)));
        app.on(move |request, ()| (request.view.path, request.view.mcs) = choice.clone())
    };
    let names: Vec<_> = sets.iter().take(shown).map(|set| words::set(members(set))).collect();
    let chip = |(set, name): (&&Mcs, &String)| {
        // The paper's notation does not tell apart the assignments of one line, or those of different calls.
        let has_twin = names.iter().filter(|other| *other == name).count() > 1;
        let values: Vec<_> = set.members.iter().map(|it| format!("{} = {}", it.target, it.value)).collect();
        html! {
            <Spot class="chip" at={Pointed::Occurrences(members(set))} chosen={is_chosen(set)} onclick={toggle(set)}>
                { name }
                if has_twin { { " " }{ values.join(", ") } }
                if set.confirmed { { Mark::Pass.html() }<span class="visually-hidden">{ "run passes" }</span> }
            </Spot>
        }
    };
    html! {
        <li>
            <Spot
                class="set"
                at={Pointed::Occurrences(members(speaker))}
                chosen={is_chosen(speaker)}
                onclick={toggle(speaker)}
            >
                { heading(lines, speaker, sets.len()) }
                <span class="prose">{ words::with_code(&speaker.summary) }</span>
                { words::when(speaker.members.iter().map(|member| &member.at)) }
            </Spot>
            if sets.len() > 1 { <div class="chips">{ for sets.iter().zip(&names).map(chip) }{ more }</div> }
        </li>
    }
}

pub(super) fn heading(lines: &[u32], set: &Mcs, count: usize) -> Html {
    html! {
        <span class="set-head">
            { Mark::Mcs.html() }
            <b>{ words::capitalised(&words::lines(lines)) }</b>
            if let ([_], [member, ..]) = (lines, &*set.members) { <code>{ &member.text }</code> }
            if count > 1 { <span class="hint">{ words::count(count, "way") }</span> }
            if set.confirmed { <span class="badge" title={TICK}>{ Mark::Pass.html() }{ "run passes" }</span> }
        </span>
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct ConflictsProps {
    pub(super) request: Rc<Request>,
    pub(super) replay: Replay,
}

#[component]
pub(super) fn Conflicts(ConflictsProps { request, replay }: &ConflictsProps) -> Html {
    let asked = use_query(request, Some(Query::Conflicts(replay.clone())));
    let found = if let Some(Answer::Conflicts(found)) = asked.answer() { Some(found) } else { None };
    let (shown, more) = use_shown(found.map_or(0, |found| found.conflicts.len()), 4);
    let Some(found) = found else {
        return html! {
            <p class="hint">
                { asked.problems().first().map_or("Looking for conflicts…", |problem| &problem.message) }
            </p>
        };
    };
    html! {
        <>
            <p class="hint">
                { "Each " }<Term word="conflict" meaning={CONFLICT} />{ " holds assignments that cannot all be right." }
            </p>
            <ul class="conflicts">
                for constraints in &found.conflicts[..shown] { <Conflict constraints={constraints.clone()} /> }
            </ul>
            { more }
            if let Some(cut) = &found.cut { <p class="hint">{ cut }</p> }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ConflictProps {
    constraints: Vec<Constraint>,
}

#[component]
fn Conflict(ConflictProps { constraints }: &ConflictProps) -> Html {
    let (shown, more) = use_shown(constraints.len(), 8);
    html! {
        <li>
            for Constraint { at, text, .. } in &constraints[..shown] {
                <Spot at={Pointed::Occurrences(at.iter().cloned().collect())}>
                    <span class="hint">{ at.as_ref().map(ToString::to_string) }</span><code>{ text }</code>
                </Spot>
            }
            { more }
        </li>
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use faultline_api::{Member, Occurrence};

    fn set(lines: &[u32]) -> Mcs {
        let member = |&line| {
            let [text, target, was, value] = Default::default();
            Member { at: Occurrence { line, ..Occurrence::default() }, text, target, was, value }
        };
        Mcs {
            members: lines.iter().map(member).collect(),
            confirmed: false,
            by_dependence: false,
            summary: String::new(),
        }
    }

    #[test]
    fn groups_keep_the_order_of_the_sets() {
        let sets = [set(&[13]), set(&[8]), set(&[13]), set(&[9, 8]), set(&[8, 9, 9])];
        assert_eq!(by_lines(&sets), [(vec![13], vec![0, 2]), (vec![8], vec![1]), (vec![8, 9], vec![3, 4])]);
    }
}
