//! Finds the headings and the fenced blocks that give a lesson its shape.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use std::ops::Range;

pub(super) struct Part<'a> {
    pub(super) landmark: Landmark<'a>,
    /// The bytes of the whole lines that it stands on.
    pub(super) lines: Range<usize>,
    /// The number of the first of them.
    pub(super) line: usize,
}

pub(super) enum Landmark<'a> {
    /// One that starts with `#`, with its level.
    Heading(usize, &'a str),
    /// `words` follow its opening fence.
    Block { words: &'a str, body: String },
}

/// The landmarks outside lists and quotes, in order, and the definitions of links.
pub(super) fn read(text: &str) -> (Vec<Part<'_>>, Vec<&str>) {
    // A lesson shows HTML as text, so a tag must not swallow the heading under it. The copy has the same offsets.
    let without_tags = text.replace('<', "x");
    let parser = Parser::new(&without_tags);
    let mut definitions: Vec<_> = parser.reference_definitions().iter().map(|(_, it)| &text[it.span.clone()]).collect();
    definitions.sort_unstable();
    let (mut parts, mut depth, mut counted, mut line) = (Vec::<Part>::new(), 0, 0, 1);
    for (event, range) in parser.into_offset_iter() {
        match event {
            Event::Start(tag) => {
                if let Some(landmark) = landmark(&tag, &text[range.clone()]).filter(|_| depth == 0) {
                    let start = text[..range.start].rfind('\n').map_or(0, |before| before + 1);
                    let last = range.start + text[range].trim_end_matches('\n').len();
                    let end = text[last..].find('\n').map_or(text.len(), |more| last + more + 1);
                    line += text[counted..start].matches('\n').count();
                    counted = start;
                    parts.push(Part { landmark, lines: start..end, line });
                }
                depth += 1;
            }
            Event::End(_) => depth -= 1,
            Event::Text(_) => {
                if let Some(Part { landmark: Landmark::Block { body, .. }, lines, .. }) = parts.last_mut()
                    && lines.contains(&range.start)
                {
                    body.push_str(&text[range]);
                }
            }
            _ => {}
        }
    }
    (parts, definitions)
}

fn landmark<'a>(tag: &Tag, written: &'a str) -> Option<Landmark<'a>> {
    let first = written.lines().next()?.trim();
    match tag {
        // A rule of dashes under a paragraph makes a heading too, but is not meant to start a step.
        Tag::Heading { level, .. } if first.starts_with('#') && written.trim_end().lines().count() == 1 => {
            let title = first.trim_start_matches('#');
            let unclosed = Some(title.trim_end_matches('#')).filter(|rest| rest.ends_with(' '));
            Some(Landmark::Heading(*level as usize, unclosed.unwrap_or(title).trim()))
        }
        Tag::CodeBlock(CodeBlockKind::Fenced(_)) => {
            Some(Landmark::Block { words: first.trim_start_matches(['`', '~']).trim(), body: String::new() })
        }
        _ => None,
    }
}
