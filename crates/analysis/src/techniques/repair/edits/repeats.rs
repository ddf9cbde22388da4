//! A slip that was made several times over: throughout one line, or with one number throughout the program.

use super::Edit;
use crate::base::order::Order;
use crate::services::mutate::{Kind, Mutation, Outline};
use indexmap::IndexMap;

const MOST_PLACES: usize = 6;

/// Joins those of `edits` that put the same text in place of the same text.
pub(super) fn edits(outline: &Outline, edits: &[Edit]) -> Vec<Edit> {
    let mut groups = IndexMap::<_, (u32, Vec<&Mutation>)>::new();
    for edit in edits.iter().filter(|edit| edit.parts.len() == 1) {
        let (change, old) = (edit.main(), outline.text(edit.main().span));
        let is_word = !old.is_empty() && !change.text.is_empty() && !old.contains(char::is_whitespace);
        if !is_word || matches!(change.kind, Kind::Order | Kind::Term | Kind::Negation | Kind::Statement | Kind::Branch)
        {
            continue;
        }
        let is_notable_number = old.parse::<u64>().is_ok_and(|number| number > 2) && change.text.parse::<u64>().is_ok();
        let line = (!is_notable_number && change.kind != Kind::Type).then_some(change.line);
        let (_, changes) = groups.entry((line, old, &change.text)).or_insert((edit.size, Vec::new()));
        if changes.iter().all(|known| known.span != change.span) {
            changes.push(change);
        }
    }
    let repeated = groups.into_iter().filter(|(_, (_, changes))| (2..=MOST_PLACES).contains(&changes.len()));
    let joined = repeated.map(|((_, old, new), (size, mut changes))| {
        changes.order_by_key(|change| change.span);
        let is_on_one_line = changes.iter().all(|change| change.line == changes[0].line);
        let onward = if is_on_one_line { "" } else { ", here and below" };
        Edit::worded(
            size + 1,
            changes.into_iter().cloned().collect(),
            format!("change each `{old}` to `{new}`{onward}"),
        )
    });
    joined.collect()
}
