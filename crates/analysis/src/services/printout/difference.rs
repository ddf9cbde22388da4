//! One run's output beside the expected one, for people.

use super::{Printout, Step, expected_output};
use crate::base::session::Session;
use faultline_api::{OutputDifference, OutputPiece, PieceVerdict, visible};
use faultline_exec::{Case, Limits};

/// How many right pieces are shown before the first wrong one.
const LEAD_IN: usize = 60;
const MAX_PIECE: usize = 400;

/// Compares a run's output with the expected one. Returns `None` if they agree, or if the case expects no output.
pub(crate) fn difference(session: &Session, case: &Case, limits: Limits) -> Option<OutputDifference> {
    case.expected.stdout.as_ref()?;
    let (mut machine, mut printout) = (session.interpreter.start(session.entry, case, limits), Printout::default());
    machine.run_quickly(&mut printout);
    let expected = &*expected_output(&machine)?;
    let alignment = printout.align(&session.program.semantics().printing, machine.output(), expected);
    let first_wrong = alignment.steps.iter().position(|step| step.verdict != PieceVerdict::Right)?;
    let shown = |bytes: &[u8]| String::from_utf8_lossy(bytes).chars().take(MAX_PIECE).collect::<String>();
    let piece = |step: &Step| {
        let at = step.piece.map(|piece| session.occurrence(printout.pieces[piece].at));
        let (printed, expected) =
            (shown(&machine.output()[step.printed.clone()]), shown(&expected[step.expected.clone()]));
        let message = message(step.verdict, at.as_ref().map(|at| at.line), &printed, &expected);
        OutputPiece { printed, expected, at, verdict: step.verdict, message }
    };
    let skipped = first_wrong.saturating_sub(LEAD_IN);
    let pieces = alignment.steps[skipped..].iter().map(piece).collect();
    Some(OutputDifference { pieces, is_cut_short: alignment.is_cut_short || skipped > 0 })
}

fn message(verdict: PieceVerdict, line: Option<u32>, printed: &str, expected: &str) -> String {
    let (printed, expected) = (visible(printed), visible(expected));
    let Some(line) = line else { return format!("Nothing prints `{expected}`.") };
    match verdict {
        PieceVerdict::Right => String::new(),
        PieceVerdict::WrongValue => format!("Line {line} prints the value `{printed}`, and `{expected}` is expected."),
        PieceVerdict::WrongFormat => {
            format!("Line {line} writes the right number as `{printed}`, and not as `{expected}`.")
        }
        PieceVerdict::WrongText => format!("Line {line} prints the text `{printed}`, and `{expected}` is expected."),
        PieceVerdict::Extra => format!("Line {line} prints `{printed}`, which is not expected."),
        PieceVerdict::Missing => format!("`{expected}` is missing, next to what line {line} prints."),
    }
}
