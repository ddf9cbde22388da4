//! Adding, renaming, removing and promoting files. Whatever takes a text away can be undone.

use crate::browser::read_file;
use crate::shell::program_name;
use crate::state::{Action, App, LineMap, Pane, visits};
use crate::ui::words;
use faultline_api::{Request, SupportingFile, link};
use std::mem::replace;
use web_sys::File;
use yew::platform::spawn_local;

pub(crate) fn names(files: &[SupportingFile]) -> String {
    words::list(files.iter().map(|file| &file.name), "and")
}

fn position(files: &[SupportingFile], name: &str) -> Option<usize> {
    files.iter().position(|file| file.name == name)
}

pub(crate) fn check_distinct(files: &[SupportingFile]) -> Result<(), String> {
    match files.iter().enumerate().find(|(index, file)| position(files, &file.name) != Some(*index)) {
        Some((_, file)) => Err(format!("Two of these files are named {}. Rename one.", file.name)),
        None => Ok(()),
    }
}

/// Why a new file, or the one at `renamed`, cannot have this name.
pub(super) fn objection(app: &App, name: &str, renamed: Option<usize>) -> Option<&'static str> {
    let holder = position(&app.request.supporting, name);
    if name.contains(['/', '\\']) {
        Some("Give the name without its folder.")
    } else if name == program_name(app) || (holder.is_some() && holder != renamed) {
        Some("Another file has this name.")
    } else if name.rsplit_once('.').is_none_or(|(stem, ending)| stem.is_empty() || ending.is_empty()) {
        Some("Give a name with its ending, such as list.h or Node.java.")
    } else {
        None
    }
}

/// Gives the file at `renamed` this name, or else starts an empty one.
pub(super) fn name_file(app: &App, name: String, renamed: Option<usize>) {
    app.edit(move |request| match renamed.and_then(|index| request.supporting.get_mut(index)) {
        Some(file) => file.name = name,
        None => request.supporting.push(SupportingFile { name, source: String::new() }),
    });
    app.dispatch(Action::ShowFile(renamed.or(Some(app.request.supporting.len()))));
}

pub(super) fn add_from_disk(app: &App, picked: Vec<File>) {
    let app = app.clone();
    spawn_local(async move {
        let mut files = Vec::new();
        for file in picked {
            let name = file.name();
            match read_file(&name, &file).await {
                Ok(source) if link::from_file(&source).is_err() => files.push(SupportingFile { name, source }),
                Ok(_) => return app.warn(format!("{name} is a saved analysis. Open it under File.")),
                Err(message) => return app.warn(message),
            }
        }
        match check_distinct(&files) {
            Ok(()) => add(&app, files, None),
            Err(message) => app.warn(message),
        }
    });
}

/// Puts files beside the program, each in the place of any that has its name. Tests may come with them.
pub(crate) fn add(app: &App, files: Vec<SupportingFile>, tests: Option<String>) {
    let Some(first) = files.first() else { return };
    if app.request.exercise().is_some() {
        return app.warn("An exercise keeps the files that it was set with.");
    }
    let (program, before) = (program_name(app), app.request.supporting.clone());
    if position(&files, &program).is_some() {
        return app.warn(format!("{program} is the name of the program. Rename the file, and add it again."));
    }
    let shown = position(&before, &first.name).unwrap_or(before.len());
    let (mut after, mut replaced) = (before.clone(), Vec::new());
    for file in &files {
        match position(&after, &file.name) {
            Some(index) => replaced.push(replace(&mut after[index], file.clone())),
            None => after.push(file.clone()),
        }
    }
    if let Some(tests) = tests {
        // A notice undoes one change, and opening makes the two into one.
        let request =
            Request { supporting: after, tests, test: String::new(), detour: None, ..Request::clone(&app.request) };
        return app.open(request, &format!("the tests, with {}", names(&files)));
    }
    let notice = match replaced.len() {
        0 => format!("Added {}.", names(&files)),
        all if all == files.len() => format!("Replaced {}.", names(&files)),
        _ => format!("Added {}, in the place of the earlier {}.", names(&files), names(&replaced)),
    };
    let undo = move |app: App| {
        let (files, replaced, before) = (files.clone(), replaced.clone(), before.clone());
        app.edit(move |request| {
            // A file that has been edited since is the user's own work, and stays.
            request.supporting.retain(|file| !files.contains(file));
            for file in replaced {
                put_back(request, position(&before, &file.name).unwrap_or_default(), file);
            }
        });
    };
    app.tell(notice, Some(undo.into()));
    app.edit(|request| request.supporting = after);
    app.dispatch(Action::ShowFile(Some(shown)));
    app.show(&[Pane::Program]);
}

pub(super) fn remove(app: &App, index: usize) {
    let Some(file) = app.request.supporting.get(index).cloned() else { return };
    let (notice, name) = (format!("Removed {}.", file.name), file.name.clone());
    let undo = move |app: App| {
        let file = file.clone();
        app.edit(move |request| put_back(request, index, file));
        app.dispatch(Action::ShowFile(Some(index)));
    };
    app.tell(notice, Some(undo.into()));
    app.edit(move |request| drop(position(&request.supporting, &name).map(|index| request.supporting.remove(index))));
    app.dispatch(Action::ShowFile(None));
}

/// If another file has taken its name, both are kept.
pub(crate) fn put_back(request: &mut Request, index: usize, mut file: SupportingFile) {
    while file.name == request.file_name || position(&request.supporting, &file.name).is_some() {
        file.name.insert_str(0, "old_");
    }
    request.supporting.insert(index.min(request.supporting.len()), file);
}

/// It is opened as new work, so that Back returns to the settings that named places in the earlier program.
pub(super) fn make_program(app: &App, index: usize) {
    let mut request = Request::clone(&app.request);
    if index >= request.supporting.len() {
        return;
    }
    let SupportingFile { name, source } = request.supporting.remove(index);
    let earlier = SupportingFile { name: program_name(app), source: replace(&mut request.source, source) };
    let title = format!("{name} as the program");
    request.file_name = name;
    put_back(&mut request, index, earlier);
    (request.entry, request.detour, request.view.opened, request.view.closed) = Default::default();
    visits::follow_edit(&mut request, &LineMap::default());
    app.open(request, &title);
}
