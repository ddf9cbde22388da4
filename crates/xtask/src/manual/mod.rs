//! Checks the links and the Cargo commands of every Markdown file. The command line's tests run its own commands.

mod commands;

pub(crate) use commands::run_cargo_commands;

use crate::root;
use anyhow::Result;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

#[derive(Default)]
struct Page {
    links: Vec<String>,
    /// As GitHub names them.
    anchors: Vec<String>,
    /// Each span, and each line of a block.
    code: Vec<String>,
}

fn read(path: &Path) -> Result<Page> {
    let (text, mut page) = (fs::read_to_string(path)?, Page::default());
    let (mut heading, mut in_block) = (None::<String>, false);
    for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                page.links.push(dest_url.into_string())
            }
            Event::Start(Tag::Heading { .. }) => heading = Some(String::new()),
            Event::End(TagEnd::Heading(_)) => page.anchors.extend(heading.take().map(|title| anchor(&title))),
            Event::Start(Tag::CodeBlock(_)) => in_block = true,
            Event::End(TagEnd::CodeBlock) => in_block = false,
            Event::Text(text) | Event::Code(text) if heading.is_some() => {
                heading.get_or_insert_default().push_str(&text)
            }
            Event::Text(text) if in_block => page.code.extend(text.lines().map(str::to_owned)),
            Event::Code(code) => page.code.push(code.into_string()),
            _ => {}
        }
    }
    Ok(page)
}

fn anchor(title: &str) -> String {
    title.to_lowercase().replace(' ', "-").replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
}

fn files_in(folder: &str) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(root().join(folder)).into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(entries.into_iter().map(|entry| entry.into_path()).filter(|path| path.is_file()).collect())
}

fn pages() -> Result<Vec<PathBuf>> {
    let mut files = [files_in("README.md")?, files_in("docs")?, files_in("examples")?].concat();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    Ok(files)
}

#[test]
fn every_link_leads_somewhere_and_every_page_is_linked() -> Result<()> {
    let mut reached = Vec::new();
    for page in pages()? {
        for link in read(&page)?.links {
            let (file, fragment) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let target = target.canonicalize().unwrap_or_else(|_| panic!("{page:?} links to {link}"));
            assert!(fragment.is_empty() || read(&target)?.anchors.iter().any(|it| it == fragment), "{page:?}: {link}");
            reached.push(target);
        }
    }
    for file in files_in("docs")? {
        assert!(reached.contains(&file.canonicalize()?), "nothing links to {file:?}");
    }
    Ok(())
}
