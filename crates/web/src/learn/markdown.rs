//! CommonMark with tables, as elements and text nodes. It never makes HTML of a lesson's text, so markup stays text.

use super::is_lesson;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use yew::prelude::*;
use yew::virtual_dom::VTag;

/// Stands for a `|` in code while a table is read, since the table's own rule would split the cell there.
const SHIELDED_BAR: &str = "\u{fdd0}";
/// Deeper marks are read but not shown, since a tree is built and dropped by recursion.
const MOST_DEPTH: usize = 32;

pub(super) struct Links<'a> {
    /// Told of a click on a link to another Markdown file.
    pub(super) follow: Callback<String>,
    /// What follows such a link.
    pub(super) badge: &'a dyn Fn(&str) -> Html,
}

fn shielded(text: &str) -> String {
    let (mut shielded, mut done) = (String::new(), 0);
    for (event, range) in Parser::new(text).into_offset_iter() {
        if matches!(event, Event::Code(_)) && !text[range.clone()].contains('\n') {
            shielded.extend([&text[done..range.start], &text[range.clone()].replace('|', SHIELDED_BAR)]);
            done = range.end;
        }
    }
    shielded + &text[done..]
}

pub(super) fn render(text: &str, links: &Links) -> Html {
    let text = shielded(text);
    let (mut open, mut children, mut unshown) = (Vec::<(Tag, Vec<Html>)>::new(), Vec::new(), 0);
    for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
        match event {
            Event::Start(_) if open.len() == MOST_DEPTH => unshown += 1,
            Event::End(_) if unshown > 0 => unshown -= 1,
            Event::Start(tag) => open.push((tag, std::mem::take(&mut children))),
            Event::End(_) => {
                let Some((tag, before)) = open.pop() else { continue };
                let is_in_head = open.last().is_some_and(|(outer, _)| outer.to_end() == TagEnd::TableHead);
                let inside = std::mem::replace(&mut children, before);
                children.push(container(&tag, inside, is_in_head, links));
            }
            Event::Code(code) => {
                // In a table, `\|` is the other way to write a bar.
                let is_in_table = open.iter().any(|(tag, _)| matches!(tag, Tag::Table(_)));
                let code =
                    if is_in_table { code.replace(&format!("\\{SHIELDED_BAR}"), "|") } else { code.into_string() };
                children.push(element("code", vec![code.replace(SHIELDED_BAR, "|").into()]).into());
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                children.push(text.replace(SHIELDED_BAR, "|").into());
            }
            Event::SoftBreak => children.push(" ".into()),
            Event::HardBreak => children.push(html! { <br /> }),
            Event::Rule => children.push(html! { <hr /> }),
            _ => {}
        }
    }
    children.into_iter().collect()
}

fn element(name: &'static str, children: Vec<Html>) -> VTag {
    let mut element = VTag::new(name);
    element.add_children(children);
    element
}

fn container(tag: &Tag, children: Vec<Html>, is_in_head: bool, links: &Links) -> Html {
    let name = match tag {
        Tag::Link { dest_url, .. } => return link(dest_url, children, links),
        Tag::List(Some(start)) => return html! { <ol start={start.to_string()}>{ for children }</ol> },
        Tag::Paragraph | Tag::HtmlBlock => "p",
        Tag::Heading { .. } => "h3",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead | Tag::TableRow => "tr",
        Tag::TableCell if is_in_head => "th",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        // An image leaves its description.
        _ => "span",
    };
    element(name, children).into()
}

/// A link leads to the web or to another Markdown file. Any other is only its words.
fn link(target: &str, label: Vec<Html>, links: &Links) -> Html {
    let path = target.to_owned();
    html! {
        if target.starts_with("https://") || target.starts_with("http://") {
            <a href={path} target="_blank" rel="noopener noreferrer">{ for label }</a>
        } else if is_lesson(target) {
            <button type="button" class="lesson-link" onclick={links.follow.reform(move |_| path.clone())}>{ for label }</button>
            { (links.badge)(target) }
        } else {
            { for label }
        }
    }
}
