//! Takes the lecturer's files, and tells the key, the class list and the hidden tests from hand-ins.

use super::desk::{Change, Desk, Named, Slot};
use crate::browser::{decode, read_bytes};
use crate::ui::{Button, Icon, Picker, words};
use faultline_api::link;
use faultline_api::order::Order;
use faultline_class::{File, Key, MAX_ARCHIVE_BYTES, MAX_FILE_BYTES, is_archive, is_hidden, roster, unzip};
use yew::platform::spawn_local;
use yew::prelude::*;

/// Without a `slot`, each file's content says what it is.
pub(super) fn take(desk: &UseReducerDispatcher<Desk>, mut picked: Vec<web_sys::File>, slot: Option<Slot>) {
    if picked.is_empty() {
        return;
    }
    picked.retain(|file| !is_hidden(&path(file)));
    picked.order_by_key(path);
    let desk = desk.clone();
    spawn_local(async move {
        let (mut texts, mut files, mut troubles) = (Vec::<(Slot, Named)>::new(), Vec::new(), Vec::new());
        for file in picked {
            let (name, may_be_work) = (path(&file), slot.is_none_or(|slot| slot == Slot::HandIns));
            if is_archive(&name) && may_be_work {
                match read_bytes(&name, &file, MAX_ARCHIVE_BYTES).await.and_then(|bytes| unzip(&name, &bytes, decode)) {
                    // A zip within a folder is one student's, and the folder may say whose.
                    Ok(inner) if name.contains('/') => {
                        files.extend(inner.into_iter().map(|it| File { within: it.path.clone(), ..it }))
                    }
                    Ok(inner) => files.extend(inner),
                    Err(why) if name.contains('/') => {
                        files.push(File { path: name.clone(), within: name, text: Err(why) })
                    }
                    Err(why) => troubles.push(why),
                }
                continue;
            }
            let bytes =
                read_bytes(&name, &file, if slot == Some(Slot::HandIns) { MAX_FILE_BYTES } else { MAX_ARCHIVE_BYTES })
                    .await;
            let text = bytes.and_then(|bytes| decode(&bytes).ok_or_else(|| format!("{name} is not a text file.")));
            match (slot.unwrap_or_else(|| text.as_ref().map_or(Slot::HandIns, |text| sorted(&name, text))), text) {
                (Slot::HandIns, text) => files.push(File { path: name.clone(), within: name, text }),
                (slot, _) if let Some((_, other)) = texts.iter().find(|(taken, _)| *taken == slot) => {
                    troubles.push(format!("{name} was not taken, since {} has its place.", other.name));
                }
                (slot, Ok(text)) => texts.push((slot, Named { name, text })),
                (_, Err(why)) => troubles.push(why),
            }
        }
        desk.dispatch(Change::Take { texts, files, troubles });
    });
}

/// Within the folder that was chosen, if one was.
fn path(file: &web_sys::File) -> String {
    let within = js_sys::Reflect::get(file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
    within.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name())
}

fn sorted(name: &str, text: &str) -> Slot {
    let (saved, name) = (link::from_file(text), name.to_ascii_lowercase());
    let is_blank =
        |request: &faultline_api::Request| request.exercise().is_some_and(|exercise| !exercise.has_answers());
    match saved {
        _ if Key::is_one(text) => Slot::Key,
        Ok(request) if is_blank(&request) => Slot::Key,
        Err(link::Error::NotAFile) if [".csv", ".tsv", ".json"].iter().any(|ending| name.ends_with(ending)) => {
            if roster::is_one(text) {
                Slot::Roster
            } else {
                Slot::HiddenTests
            }
        }
        _ => Slot::HandIns,
    }
}

pub(super) fn show(desk: &UseReducerHandle<Desk>) -> Html {
    let name = |named: &Option<Named>| named.as_ref().map(|named| named.name.clone());
    let files = (!desk.files.is_empty()).then(|| words::count(desk.files.len(), "file"));
    html! {
        <>
            <p class="hint">{ "Drop the key and the hand-ins here, or choose them. Nothing leaves this machine." }</p>
            <div class="intake">
                { tray(desk, Slot::Key, "Key", "From Plant, or an exercise's file", name(&desk.key)) }
                { tray(desk, Slot::HandIns, "Hand-ins", "Files, a folder, or a course system's zip", files) }
                { tray(desk, Slot::HiddenTests, "Hidden tests", "If a fix must pass more", name(&desk.hidden_tests)) }
                { tray(desk, Slot::Roster, "Class list", "If the key has none", name(&desk.roster)) }
            </div>
        </>
    }
}

fn tray(desk: &UseReducerHandle<Desk>, slot: Slot, title: &'static str, wanted: &str, held: Option<String>) -> Html {
    let (taker, clearer) = (desk.dispatcher(), desk.dispatcher());
    let on_pick = Callback::from(move |files| take(&taker, files, Some(slot)));
    html! {
        <div class={classes!("tray", held.is_some().then_some("held"))} role="group" aria-label={title}>
            <h3 class="eyebrow">{ title }</h3>
            <p class={classes!(held.is_none().then_some("hint"))}>{ held.as_deref().unwrap_or(wanted) }</p>
            <div class="actions">
                <Picker label="Choose…" multiple={slot == Slot::HandIns} on_pick={&on_pick} />
                if slot == Slot::HandIns { <Picker label="Folder…" folder=true {on_pick} /> }
                if held.is_some() {
                    <Button label="Remove" icon={Icon::Close} icon_only=true quiet=true onclick={move |()| clearer.dispatch(Change::Clear(slot))} />
                }
            </div>
        </div>
    }
}
