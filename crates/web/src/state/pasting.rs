//! Pasting another program. It inherits nothing, and the one before it is put aside with all its settings.

use super::{App, Notice, State, likeness, visits};
use crate::{browser::unique_id, examples::Example, supporting, views};
use faultline_api::{Request, Technique};
use std::mem::{replace, take};
use std::rc::Rc;

/// A program that was pasted over, with all that was set up for it. Undoing the paste brings it back.
#[derive(Clone)]
pub(super) struct PastedOver {
    program_id: String,
    example: Option<&'static Example>,
    request: Rc<Request>,
}

impl State {
    /// If this source is another program, puts the present one aside, and gives the settings for the other.
    pub(super) fn follow_pasting(&mut self, source: &str) -> Option<Request> {
        let old = &self.request.source;
        let is_exercise = matches!(self.request.technique, Technique::Exercise(_));
        if is_exercise || !likeness::is_sweeping(old, source) || likeness::is_same_program(old, source) {
            return None;
        }
        let returning = self.pasted_over.iter().rposition(|it| likeness::is_same_program(&it.request.source, source));
        let was_blank = likeness::is_scrap(old);
        let next = match returning {
            Some(index) => self.pasted_over.remove(index),
            // What was set up on a blank page is meant for the program that comes.
            None if was_blank => return None,
            None => {
                let request = views::of(&self.request).blank();
                PastedOver { program_id: unique_id(), example: None, request: Rc::new(request) }
            }
        };
        let present = PastedOver {
            program_id: replace(&mut self.program_id, next.program_id),
            example: replace(&mut self.example, next.example),
            request: self.request.clone(),
        };
        self.pasted_over.extend((!was_blank).then_some(present));
        (self.analysis, self.problems) = Default::default();
        self.notices.retain(|notice| notice.undo.is_none());
        if returning.is_none() && (self.earlier_work().is_some() || !self.request.supporting.is_empty()) {
            self.notices.push(cleared(self.request.clone()));
        }
        let mut request = Rc::unwrap_or_clone(next.request);
        if was_blank {
            // A blank page is not put aside, so the files that were added to it go on with this program.
            for file in &self.request.supporting {
                supporting::put_back(&mut request, usize::MAX, file.clone());
            }
        }
        visits::turn(&mut request, views::of(&self.request));
        Some(request)
    }

    /// The tests of the user's own program that this one was pasted over, while it has none.
    pub(crate) fn earlier_tests(&self) -> Option<&str> {
        let tests = &self.earlier_work()?.tests;
        (!tests.trim().is_empty() && self.request.tests.trim().is_empty()).then_some(tests)
    }

    /// The request that this program was pasted over, if the user had typed more of it than the program.
    fn earlier_work(&self) -> Option<&Request> {
        let earlier = &*self.pasted_over.last().filter(|earlier| earlier.example.is_none())?.request;
        let texts = [&earlier.tests, &earlier.reference, &earlier.input, &earlier.stdin];
        texts.iter().any(|text| !text.trim().is_empty()).then_some(earlier)
    }
}

/// Says that a paste has left the `earlier` settings behind, and offers to apply them to the new program after all.
fn cleared(earlier: Rc<Request>) -> Notice {
    let files = if earlier.supporting.is_empty() { "" } else { "files, " };
    let undo = move |app: App| {
        let earlier = Request::clone(&earlier);
        app.edit(move |request| *request = Request { source: take(&mut request.source), ..earlier });
    };
    let text = format!("Cleared the last program’s {files}input, tests and settings.");
    Notice { text, warning: false, undo: Some(undo.into()) }
}
