//! The files that stand beside a program: headers, other C files, and classes.

use crate::token::Token;
use crate::{Diagnostic, Dialect, Span, lexer};
use std::borrow::Cow;

/// Each `#include` of a supporting file recurses, so their number has a limit.
const MAX_FILES: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct SupportingFile<'a> {
    /// Without its folder.
    pub name: &'a str,
    pub source: &'a str,
}

/// A supporting file, as tokens whose spans are in the joined text.
pub(crate) struct LexedFile<'s> {
    pub(crate) name: &'s str,
    pub(crate) tokens: Vec<Token<'s>>,
}

/// The source, and then each file from a line of its own. The place of each file is added to `places`.
pub(crate) fn join<'s>(source: &'s str, files: &[SupportingFile], places: &mut Vec<Span>) -> Cow<'s, str> {
    let mut joined = Cow::Borrowed(source);
    for file in files {
        let text = joined.to_mut();
        text.push('\n');
        places.push(Span::from(text.len()..text.len() + file.source.len()));
        text.push_str(file.source);
    }
    joined
}

pub(crate) fn too_many(files: &[SupportingFile]) -> Option<Diagnostic> {
    let message = format!("There are {} supporting files, over the limit of {MAX_FILES}.", files.len());
    (files.len() > MAX_FILES).then(|| Diagnostic::error(Span::default(), message))
}

/// Returns `None` if one of the files cannot be read to its end.
pub(crate) fn lex<'s>(
    files: &[SupportingFile<'s>],
    places: &[Span],
    dialect: Dialect,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Vec<LexedFile<'s>>> {
    let lex_one = |(file, place): (&SupportingFile<'s>, &Span)| {
        let mut lexed = match lexer::unreadable(file.source) {
            Some(refusal) => lexer::Lexed { diagnostics: vec![refusal], is_cut_short: true, ..Default::default() },
            None => lexer::lex(file.source, dialect),
        };
        let shift = |span: &mut Span| *span = span.shifted(place.start);
        lexed.tokens.iter_mut().for_each(|token| shift(&mut token.span));
        for diagnostic in &mut lexed.diagnostics {
            shift(&mut diagnostic.span);
            diagnostic.fix.iter_mut().flat_map(|fix| &mut fix.edits).for_each(|edit| shift(&mut edit.span));
        }
        diagnostics.append(&mut lexed.diagnostics);
        (!lexed.is_cut_short).then_some(LexedFile { name: file.name, tokens: lexed.tokens })
    };
    files.iter().zip(places).map(lex_one).collect()
}
