//! What was printed, beside what was expected.

use crate::state::Pointed;
use crate::ui::{Spot, words};
use faultline_api::{OutputDifference, OutputPiece, PieceVerdict, visible};
use yew::prelude::*;

const MAX_MESSAGES: usize = 6;

pub(in crate::views) fn show(difference: &OutputDifference) -> Html {
    let side = |title: &'static str, text: fn(&OutputPiece) -> &str| {
        html! {
            <div>
                <h4>{ title }</h4>
                <pre tabindex="0" data-output={title}>{ for difference.pieces.iter().map(|each| piece(each, text(each))) }</pre>
            </div>
        }
    };
    let wrong = difference.pieces.iter().filter(|piece| piece.verdict != PieceVerdict::Right);
    html! {
        <section>
            <h3 class="eyebrow">{ "Output" }</h3>
            <div class="side-by-side outputs">
                { side("Printed", |piece| &piece.printed) }
                { side("Expected", |piece| &piece.expected) }
            </div>
            <ul class="plain-list">
                for piece in wrong.take(MAX_MESSAGES) { <li><Spot at={pointed(piece)}>{ words::with_code(&piece.message) }</Spot></li> }
            </ul>
            <p class="hint">
                { "· is a space, → a tab and ↵ the end of a line. Point at a piece to see the statement that printed it." }
                if difference.is_cut_short { { " Only the part around the first difference is shown." } }
            </p>
        </section>
    }
}

fn pointed(piece: &OutputPiece) -> Pointed {
    piece.at.as_ref().map_or(Pointed::Nothing, |at| Pointed::Line(at.line))
}

fn piece(piece: &OutputPiece, text: &str) -> Html {
    let text = text
        .split_inclusive('\n')
        .map(|line| visible(line) + if line.ends_with('\n') { "\n" } else { "" })
        .collect::<String>();
    html! {
        if !text.is_empty() {
            <Spot at={pointed(piece)}>
                if piece.verdict == PieceVerdict::Right { { text } } else { <mark title={piece.verdict.name()}>{ text }</mark> }
            </Spot>
        }
    }
}
