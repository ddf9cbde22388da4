//! Checks that the folders of `analysis` stand on four floors, and import each other in one direction only.

use proc_macro2::{TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use walkdir::WalkDir;

/// From the ground up.
const FLOORS: [&str; 4] = ["base", "services", "techniques", "course"];

/// A folder or a single file on a floor, such as `["services", "check"]`.
type Folder = [String; 2];
type Imports = BTreeMap<Folder, BTreeSet<Folder>>;

/// Follows one path, or a tree of them such as `a::{b, c::d}`, from the module `from`. Each end is added to `ends`.
fn follow(from: &[String], tokens: &[TokenTree], ends: &mut Vec<Vec<String>>) {
    let mut module = from.to_vec();
    match tokens.first() {
        Some(TokenTree::Group(branches)) => {
            let branches: Vec<_> = branches.stream().into_iter().collect();
            let branches = branches.split(|token| token.to_string() == ",").filter(|branch| !branch.is_empty());
            return branches.for_each(|branch| follow(from, branch, ends));
        }
        Some(TokenTree::Ident(name)) if name == "crate" => module.clear(),
        Some(TokenTree::Ident(name)) if name == "super" => _ = module.pop(),
        Some(TokenTree::Ident(name)) if name != "self" => module.push(name.to_string()),
        _ => {}
    }
    match tokens {
        [_, first, second, rest @ ..] if format!("{first}{second}") == "::" => follow(&module, rest, ends),
        _ => ends.push(module),
    }
}

/// Where each path that starts with `crate::` or `super::` leads, in `use` lines, in code and in macros alike.
fn paths(module: &[String], code: TokenStream, ends: &mut Vec<Vec<String>>) {
    let tokens: Vec<_> = code.into_iter().collect();
    let text = |index: usize| tokens.get(index).map(TokenTree::to_string).unwrap_or_default();
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) if index >= 2 && text(index - 2) == "mod" => {
                paths(&[module, &[text(index - 1)]].concat(), group.stream(), ends);
            }
            TokenTree::Group(group) => paths(module, group.stream(), ends),
            TokenTree::Ident(name) if (name == "crate" || name == "super") && text(index + 1) == ":" => {
                let continues_a_path = index >= 3 && text(index - 3) == "super";
                if !continues_a_path {
                    follow(module, &tokens[index..], ends);
                }
            }
            _ => {}
        }
    }
}

/// Each file is a path under `src`, without its extension, and its text.
fn imports(files: &[(String, String)]) -> Imports {
    let mut imports = Imports::new();
    for (file, code) in files.iter().filter(|(file, _)| file != "lib") {
        let module: Vec<_> = file.trim_end_matches("/mod").split('/').map(str::to_owned).collect();
        assert!(FLOORS.contains(&module[0].as_str()), "{file} stands on no floor");
        let mut ends = Vec::new();
        paths(&module, code.parse().unwrap(), &mut ends);
        ends.retain(|end| end.first().is_some_and(|first| FLOORS.contains(&first.as_str())));
        for end in ends {
            let (Some(user), Some(used)) = (module.first_chunk::<2>(), end.first_chunk::<2>()) else {
                panic!("{file} imports a whole floor or passes one on, which would hide what is used");
            };
            if user != used {
                imports.entry(user.clone()).or_default().insert(used.clone());
            }
        }
    }
    imports
}

fn offences(imports: &Imports) -> Vec<String> {
    let height = |folder: &Folder| FLOORS.iter().position(|floor| *floor == folder[0]);
    let mut offences = Vec::new();
    for (user, all_used) in imports {
        for used in all_used {
            let reason = if height(used) > height(user) {
                "which is on a higher floor"
            } else if user[0] == "techniques" && used[0] == "techniques" {
                "which is another technique"
            } else if leads_to(imports, used, user) {
                "which leads back to it"
            } else {
                continue;
            };
            offences.push(format!("{} uses {}, {reason}", user.join("/"), used.join("/")));
        }
    }
    offences
}

fn leads_to(imports: &Imports, start: &Folder, goal: &Folder) -> bool {
    let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(folder) = waiting.pop() {
        if seen.insert(folder) {
            waiting.extend(imports.get(folder).into_iter().flatten());
        }
    }
    seen.contains(goal)
}

#[test]
fn the_folders_of_analysis_use_only_what_is_below_them_and_form_no_circle() {
    let source = crate::root().join("crates/analysis/src");
    let files = WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(&source).unwrap().with_extension("").to_string_lossy().replace('\\', "/");
        (name, std::fs::read_to_string(path).unwrap())
    };
    let imports = imports(&files.map(read).collect::<Vec<_>>());
    assert!(imports[&["techniques", "locfaults"].map(String::from)].contains(&["base", "session"].map(String::from)));
    assert_eq!(offences(&imports), [""; 0]);
}

#[test]
fn each_kind_of_offence_is_noticed_however_it_is_written() {
    let files = [
        ("base/session/mod", "fn f() { format!(\"{}\", crate::services::run::name()); }"),
        ("services/a", "use crate::{base::words, services::{b::B}};"),
        ("services/b/inner", "use super::super::a; mod tests { use super::*; }"),
        ("techniques/races", "use super::locfaults::locate; // crate::course::plant"),
    ];
    let files = files.map(|(name, code)| (name.to_owned(), code.to_owned()));
    let expected = [
        "base/session uses services/run, which is on a higher floor",
        "services/a uses services/b, which leads back to it",
        "services/b uses services/a, which leads back to it",
        "techniques/races uses techniques/locfaults, which is another technique",
    ];
    assert_eq!(offences(&imports(&files)), expected);
}
