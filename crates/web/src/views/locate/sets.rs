//! The chosen path's correction sets, grouped by line so that thousands stay readable, and their dual, the conflicts.

use super::paths::AnalysisProps;
use super::report;
use super::selection::{Selection, deviated, members};
use crate::engine::use_query;
use crate::state::{Analysis, Pointed, use_app};
use crate::ui::{Mark, Spot, Term, use_shown, words};
use faultline_api::order::Order;
use faultline_api::{Answer, Constraint, Mcs, Member, Query, Replay, Request};
use std::{collections::BTreeMap, rc::Rc};
use yew::prelude::*;

const TICK: &str = "The program was run with these new values, and that run passed. This does not make the line the \
    fault. A set without a tick corrects this one path, but no values were found that mend the whole run.";
const DEPENDENCE: &str = "The failure depends on this value through something that the solver does not follow. No \
    other value is known that would correct the path.";
const CONFLICT: &str = "A minimal unsatisfiable subset (MUS): assignments that cannot all stay as they are if this \
    path is to come right. Every correction set takes at least one member from every conflict.";

/// The sets that share their lines, as indices, in the order in which each group first appears. Groups that rest on
/// dependence alone come last.
pub(super) fn by_lines(sets: &[Mcs]) -> Vec<(Vec<u32>, Vec<usize>)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (index, set) in sets.iter().enumerate() {
        let mut lines: Vec<_> = set.members.iter().map(|member| member.at.line).collect();
        lines.sort_unstable();
        lines.dedup();
        groups.entry(lines).or_default().push(index);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.order_by_key(|(_, indices)| (indices.iter().all(|&it| sets[it].rests_on_dependence()), indices[0]));
    groups
}

/// It is least for the set with the best evidence.
pub(super) fn weakness(set: &Mcs) -> impl Ord + use<> {
    (!set.confirmed, set.by_dependence)
}

/// A pointer's value is a name, which is set as code: "passed last for prev" would read as English.
pub(super) fn summary(set: &Mcs) -> Html {
    words::with_code(&with_pointers_quoted(set))
}

fn with_pointers_quoted(set: &Mcs) -> String {
    let is_name = |text: &str| {
        text.starts_with(|c: char| c.is_alphabetic() || "_&*(".contains(c))
            && (!text.contains(' ') || text.contains(" + "))
            && !matches!(text, "true" | "false")
    };
    let pointers = set.members.iter().filter(|it| is_name(&it.value) || is_name(&it.was));
    let mut names: Vec<_> = pointers.flat_map(|it| [&it.target, &it.was, &it.value]).filter(|it| is_name(it)).collect();
    names.order_by_key(|name| std::cmp::Reverse(name.len()));
    let mut text = set.summary.clone();
    // Only the places where the sentence names a variable or a value count, as a pointer may be called `line` or `run`.
    for (name, word) in
        names.iter().flat_map(|name| ["set", "to", "not", "passed", "for", "returned"].map(|it| (name, it)))
    {
        for end in [' ', ','] {
            text = text.replace(&format!(" {word} {name}{end}"), &format!(" {word} `{name}`{end}"));
        }
    }
    text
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

/// One set speaks for the group: the chosen one, or else the one with the best evidence.
#[component]
fn Group(GroupProps { analysis, lines, indices }: &GroupProps) -> Html {
    let app = use_app();
    let (shown, more) = use_shown(indices.len(), 8);
    let selection = report(analysis).and_then(|report| Selection::of(report, &app.request.view));
    let Some(Selection { path: Some(path), chosen, .. }) = selection else { return Html::default() };
    let sets: Vec<_> = indices.iter().filter_map(|&index| path.mcs.get(index)).collect();
    let is_chosen = |set: &Mcs| chosen.is_some_and(|chosen| std::ptr::eq(chosen, set));
    let Some(&speaker) = sets.iter().min_by_key(|set| (!is_chosen(set), weakness(set))) else {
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
        let change = |it: &Member| {
            if set.rests_on_dependence() { it.target.clone() } else { format!("{} = {}", it.target, it.value) }
        };
        let values: Vec<_> = set.members.iter().map(change).collect();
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
                <span class="prose">{ summary(speaker) }</span>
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
            if set.rests_on_dependence() { <span class="badge" title={DEPENDENCE}>{ "dependence alone" }</span> }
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
    use faultline_api::Occurrence;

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
    fn dependence_alone_comes_last() {
        let sets = [Mcs { by_dependence: true, ..set(&[3]) }, set(&[8])];
        assert_eq!(by_lines(&sets), [(vec![8], vec![1]), (vec![3], vec![0])]);
    }

    #[test]
    fn pointers_are_quoted_and_numbers_are_not() {
        let quoted = |target: &str, value: &str, was: &str| {
            let mut set = Mcs { summary: format!("Had line 1 set {target} to {value} and not {was}, it"), ..set(&[1]) };
            [set.members[0].target, set.members[0].value, set.members[0].was] = [target, value, was].map(String::from);
            with_pointers_quoted(&set)
        };
        assert_eq!(quoted("line", "s + 3", "s"), "Had line 1 set `line` to `s + 3` and not `s`, it");
        assert_eq!(quoted("k", "1", "2"), "Had line 1 set k to 1 and not 2, it");
    }

    #[test]
    fn groups_keep_the_order_of_the_sets() {
        let sets = [set(&[13]), set(&[8]), set(&[13]), set(&[9, 8]), set(&[8, 9, 9])];
        assert_eq!(by_lines(&sets), [(vec![13], vec![0, 2]), (vec![8], vec![1]), (vec![8, 9], vec![3, 4])]);
    }
}
