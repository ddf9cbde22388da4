//! Checks the links and the Cargo commands of every Markdown file. The command line's tests run its own commands.

use crate::process::Run;
use crate::{Task, root};
use clap::Parser as _;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde_json::Value;
use std::collections::BTreeSet;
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

fn read(path: &Path) -> Page {
    let (text, mut page) = (fs::read_to_string(path).unwrap(), Page::default());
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
    page
}

fn anchor(title: &str) -> String {
    title.to_lowercase().replace(' ', "-").replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
}

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    WalkDir::new(root().join(folder)).into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let files = ["README.md", "docs", "examples"].into_iter().flat_map(files_in);
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
}

#[test]
fn every_link_leads_somewhere_and_every_page_is_linked() {
    let mut reached = BTreeSet::new();
    for page in pages() {
        for link in read(&page).links {
            let (file, fragment) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let target = target.canonicalize().unwrap_or_else(|_| panic!("{page:?} links to {link}"));
            assert!(fragment.is_empty() || read(&target).anchors.iter().any(|it| it == fragment), "{page:?}: {link}");
            reached.insert(target);
        }
    }
    for file in files_in("docs") {
        assert!(reached.contains(&file.canonicalize().unwrap()), "nothing links to {file:?}");
    }
}

/// Most of them run this test, or take many minutes, so each is checked against what it names.
#[test]
fn every_cargo_command_names_what_exists() {
    let metadata = crate::tools::cargo().args(["metadata", "--no-deps", "--format-version", "1"]).read().unwrap();
    let metadata: Value = serde_json::from_str(&metadata).unwrap();
    let mut checked = 0;
    for (page, code) in pages().flat_map(|page| read(&page).code.into_iter().map(move |code| (page.clone(), code))) {
        let words = shlex::split(&code).unwrap_or_default();
        let words = words.iter().map(String::as_str).skip_while(|word| word.contains('='));
        let outcome = match words.collect::<Vec<_>>()[..] {
            ["cargo", ref task @ ..] if task.len() > 1 && task[0] == "xtask" => check_task(task),
            ["cargo", ref words @ ..] => check_cargo(words, &metadata),
            _ => continue,
        };
        assert_eq!(outcome, Ok(()), "{page:?}: {code}");
        checked += 1;
    }
    assert!(checked > 0);
}

fn check_task(words: &[&str]) -> Result<(), String> {
    Task::try_parse_from(words).map_err(|error| error.to_string())?;
    match words {
        [.., "--", spec] if words.contains(&"--browser") => exists(&format!("tests/browser/{spec}.spec.ts")),
        _ => Ok(()),
    }
}

fn check_cargo(words: &[&str], metadata: &Value) -> Result<(), String> {
    let named = |list: &Value, name: &str| {
        let found = list.as_array().into_iter().flatten().find(|item| item["name"] == name);
        found.cloned().ok_or(format!("there is no {name}"))
    };
    let mut package = Value::Null;
    for pair in words.windows(2) {
        match pair[0] {
            "-p" | "--package" => package = named(&metadata["packages"], pair[1])?,
            "--test" | "--bench" | "--example" => _ = named(&package["targets"], pair[1])?,
            "--path" => exists(pair[1])?,
            _ => {}
        }
    }
    Ok(())
}

fn exists(path: &str) -> Result<(), String> {
    root().join(path).exists().then_some(()).ok_or(format!("there is no {path}"))
}
