//! How much room each line leaves for a slip. It tells apart the lines that the runs say the same of.

use crate::base::words::counted;
use crate::services::mutate::Outline;
use faultline_syntax::ast::StmtKind;
use std::collections::BTreeMap;

/// Each loop around a line counts as this many expressions in it.
const A_LOOP: usize = 3;
/// A line with this many expressions has half the full strength.
const HALFWAY: f64 = 10.0;

/// The strength for each line that has code. Only one of at least half is worth a reason, and the others have none.
pub(super) fn of_lines(outline: &Outline) -> BTreeMap<u32, (f64, String)> {
    let mut expressions = BTreeMap::<u32, usize>::new();
    for spot in &outline.spots {
        *expressions.entry(outline.lines.line(spot.expr.span.start)).or_default() += 1;
    }
    let mut loops = BTreeMap::<u32, usize>::new();
    for (repeated, _) in outline.statements.iter().filter(|it| matches!(it.0.kind, StmtKind::Loop(_))) {
        let [first, last] = [repeated.span.start, repeated.span.end].map(|offset| outline.lines.line(offset));
        expressions.range(first..=last).for_each(|(&line, _)| *loops.entry(line).or_default() += 1);
    }
    let judged = |(line, parts): (u32, usize)| {
        let depth = loops.get(&line).copied().unwrap_or(0);
        let room = (parts + A_LOOP * depth) as f64;
        let within = if depth == 0 { String::new() } else { format!(", in {}", counted(depth, "loop")) };
        let reason = format!("It leaves much room for a slip, with {}{within}.", counted(parts, "expression"));
        (line, (room / (room + HALFWAY), if room < HALFWAY { String::new() } else { reason }))
    };
    expressions.into_iter().map(judged).collect()
}
