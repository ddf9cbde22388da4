//! The part of Markdown that lessons need. It makes elements and text nodes, never HTML, so markup stays text.

use super::is_lesson;
use faultline_api::lesson::fence;
use yew::prelude::*;
use yew::virtual_dom::VTag;

#[derive(Debug, PartialEq)]
enum Block<'a> {
    Heading(&'a str),
    Paragraph(String),
    Quote(String),
    Code(String),
    /// With whether it is numbered.
    List(bool, Vec<String>),
    /// The first row is the head.
    Table(Vec<Vec<&'a str>>),
}

/// Spans do not nest, but for code within the others.
#[derive(Debug, PartialEq)]
enum Span<'a> {
    Text(&'a str),
    Code(&'a str),
    Strong(&'a str),
    Emphasis(&'a str),
    Link(&'a str, &'a str),
}

/// A mark that is not closed within so many bytes is text. This keeps the time linear.
const LONGEST_SPAN: usize = 1000;

fn list_item(line: &str) -> Option<(bool, &str)> {
    let (mark, text) = line.split_once(' ')?;
    let is_number = mark.strip_suffix('.').is_some_and(|digits| digits.parse::<u8>().is_ok());
    (is_number || mark == "-" || mark == "*").then_some((is_number, text))
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut lines, mut after_gap) = (Vec::new(), text.lines().map(str::trim_end), true);
    while let Some(line) = lines.next() {
        let is_joined = !std::mem::replace(&mut after_gap, line.is_empty());
        let last = blocks.last_mut().filter(|_| is_joined);
        let heading = line.split_once(' ').filter(|(marks, _)| !marks.is_empty() && marks.bytes().all(|it| it == b'#'));
        if let Some((end, _)) = fence(line) {
            let code = lines.by_ref().take_while(|line| *line != end).collect::<Vec<_>>().join("\n");
            blocks.push(Block::Code(code));
        } else if let Some((_, title)) = heading {
            blocks.push(Block::Heading(title));
        } else if let Some((is_numbered, item)) = list_item(line) {
            match blocks.last_mut() {
                Some(Block::List(kind, items)) if *kind == is_numbered => items.push(item.into()),
                _ => blocks.push(Block::List(is_numbered, vec![item.into()])),
            }
        } else if let Some(row) = line.strip_prefix('|') {
            let cells = row.trim_end_matches('|').split('|').map(str::trim).collect();
            match last {
                Some(Block::Table(rows)) if rows.len() == 1 && row.chars().all(|c| "|-: ".contains(c)) => {}
                Some(Block::Table(rows)) => rows.push(cells),
                _ => blocks.push(Block::Table(vec![cells])),
            }
        } else if !line.is_empty() {
            let quoted = line.strip_prefix("> ");
            let open = match last {
                Some(Block::Quote(text)) => Some(text),
                Some(Block::Paragraph(text)) if quoted.is_none() => Some(text),
                Some(Block::List(_, items)) if quoted.is_none() => items.last_mut(),
                _ => None,
            };
            match (open, quoted) {
                (Some(text), _) => text.extend([" ", quoted.unwrap_or(line).trim()]),
                (None, Some(quoted)) => blocks.push(Block::Quote(quoted.into())),
                (None, None) => blocks.push(Block::Paragraph(line.into())),
            }
        }
    }
    blocks
}

/// The span that `text` starts with, and its length with its marks.
fn marked(text: &str) -> Option<(Span<'_>, usize)> {
    let near = &text[..text.floor_char_boundary(LONGEST_SPAN)];
    let between = |mark: &str| {
        let (inside, _) = near.strip_prefix(mark)?.split_once(mark)?;
        (!inside.is_empty() && (mark == "`" || inside.trim() == inside))
            .then_some((inside, inside.len() + 2 * mark.len()))
    };
    match near.as_bytes() {
        [b'\\', escaped, ..] if escaped.is_ascii_punctuation() => Some((Span::Text(&near[1..2]), 2)),
        [b'`', ..] => between("`").map(|(code, length)| (Span::Code(code), length)),
        [b'*', b'*', ..] => between("**").map(|(text, length)| (Span::Strong(text), length)),
        [b'*', ..] => between("*").map(|(text, length)| (Span::Emphasis(text), length)),
        [b'[', ..] => {
            let (label, rest) = near[1..].split_once(']')?;
            let (target, _) = rest.strip_prefix('(')?.split_once(')')?;
            Some((Span::Link(label, target), label.len() + target.len() + 4))
        }
        _ => None,
    }
}

fn spans(text: &str) -> Vec<Span<'_>> {
    let (mut spans, mut done) = (Vec::new(), 0);
    for (at, _) in text.match_indices(['\\', '`', '*', '[']) {
        if at >= done
            && let Some((span, length)) = marked(&text[at..])
        {
            spans.extend([Span::Text(&text[done..at]), span]);
            done = at + length;
        }
    }
    spans.push(Span::Text(&text[done..]));
    spans.retain(|span| *span != Span::Text(""));
    spans
}

fn element(tag: &'static str, children: impl IntoIterator<Item = Html>) -> Html {
    let mut element = VTag::new(tag);
    element.add_children(children);
    element.into()
}

/// `follow` is told of a click on a link to another Markdown file. Other links must be to the web.
pub(super) fn render(text: &str, follow: &Callback<String>) -> Html {
    let inline = |tag, text: &str| element(tag, spans(text).into_iter().map(|span| render_span(span, follow)));
    let row = |tag, cells: &Vec<&str>| element("tr", cells.iter().map(|cell| inline(tag, cell)));
    let block = |block| match block {
        Block::Heading(text) => inline("h3", text),
        Block::Paragraph(text) => inline("p", &text),
        Block::Quote(text) => inline("blockquote", &text),
        Block::Code(code) => element("pre", [code.into()]),
        Block::List(is_numbered, items) => {
            element(if is_numbered { "ol" } else { "ul" }, items.iter().map(|item| inline("li", item)))
        }
        Block::Table(rows) => element(
            "table",
            rows.iter().enumerate().map(|(index, cells)| row(if index == 0 { "th" } else { "td" }, cells)),
        ),
    };
    blocks(text).into_iter().map(block).collect()
}

fn render_span(span: Span, follow: &Callback<String>) -> Html {
    let with_code = crate::ui::words::with_code;
    match span {
        Span::Text(text) => text.into(),
        Span::Code(code) => element("code", [code.into()]),
        Span::Strong(text) => element("strong", [with_code(text)]),
        Span::Emphasis(text) => element("em", [with_code(text)]),
        Span::Link(label, target) if target.starts_with("https://") || target.starts_with("http://") => {
            html! { <a href={target.to_owned()} target="_blank" rel="noopener noreferrer">{ with_code(label) }</a> }
        }
        Span::Link(label, target) if is_lesson(target) => {
            let target = target.to_owned();
            let onclick = follow.reform(move |_| target.clone());
            html! { <button type="button" class="lesson-link" {onclick}>{ with_code(label) }</button> }
        }
        Span::Link(label, _) => with_code(label),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_join_into_blocks() {
        let text = "## A\none\ntwo\n\n- x\n  y\n- z\n\n1. n\n```c\n# a\n\n```\n| h |\n|---|\n| c |\n> q\n> r";
        let wanted = [
            Block::Heading("A"),
            Block::Paragraph("one two".into()),
            Block::List(false, vec!["x y".into(), "z".into()]),
            Block::List(true, vec!["n".into()]),
            Block::Code("# a\n".into()),
            Block::Table(vec![vec!["h"], vec!["c"]]),
            Block::Quote("q r".into()),
        ];
        assert_eq!(blocks(text), wanted);
    }

    #[test]
    fn a_mark_that_is_not_closed_is_text() {
        let wanted =
            [Span::Code("a*b"), Span::Strong("é"), Span::Link("c", "d.md"), Span::Text("*"), Span::Emphasis("e")];
        assert_eq!(spans(r"`a*b`**é**[c](d.md)\**e*"), wanted);
        for text in ["2 * n * m", "a[i] `", "<b>[", r"\result"] {
            assert_eq!(spans(text), [Span::Text(text)]);
        }
    }
}
