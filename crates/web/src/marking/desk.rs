//! The files that the lecturer has given for marking.

use faultline_class::{Class, File, Key, roster};
use std::collections::BTreeSet;
use std::rc::Rc;
use yew::Reducible;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    Key,
    HandIns,
    HiddenTests,
    Roster,
}

#[derive(Clone)]
pub(super) struct Named {
    pub(super) name: String,
    pub(super) text: String,
}

#[derive(Clone, Default)]
pub(super) struct Desk {
    /// Counts changes, each of which starts the marking again.
    pub(super) version: u32,
    pub(super) key: Option<Named>,
    pub(super) hidden_tests: Option<Named>,
    pub(super) roster: Option<Named>,
    pub(super) files: Vec<File>,
    /// Why some of the last files were not taken.
    pub(super) troubles: Vec<String>,
}

pub(super) enum Change {
    Take { texts: Vec<(Slot, Named)>, files: Vec<File>, troubles: Vec<String> },
    Clear(Slot),
}

impl Reducible for Desk {
    type Action = Change;

    fn reduce(self: Rc<Self>, change: Change) -> Rc<Self> {
        let mut desk = Rc::unwrap_or_clone(self);
        desk.troubles.clear();
        match change {
            Change::Take { texts, files, troubles } => {
                texts.into_iter().for_each(|(slot, named)| desk.put(slot, Some(named)));
                let paths: BTreeSet<_> = files.iter().map(|file| file.path.clone()).collect();
                desk.files.retain(|old| !paths.contains(&old.path));
                desk.files.extend(files);
                desk.troubles = troubles;
            }
            Change::Clear(slot) => desk.put(slot, None),
        }
        desk.version += 1;
        Rc::new(desk)
    }
}

impl Desk {
    fn put(&mut self, slot: Slot, named: Option<Named>) {
        match slot {
            Slot::Key => self.key = named,
            Slot::HiddenTests => self.hidden_tests = named,
            Slot::Roster => self.roster = named,
            Slot::HandIns => self.files.clear(),
        }
    }

    /// `None` until there are both a key and hand-ins.
    pub(super) fn class(&self) -> Result<Option<Class>, String> {
        let Some(Named { name, text }) = &self.key else { return Ok(None) };
        let mut key = Key::read(name, text, self.hidden_tests.as_ref().map_or("", |tests| &tests.text))?;
        match &self.roster {
            Some(_) if !key.students.is_empty() => {
                return Err("This key has its own class list. Remove the other.".to_owned());
            }
            Some(list) => key.students = roster::read(&list.text)?,
            None => {}
        }
        Ok((!self.files.is_empty()).then(|| Class::new(key, &self.files)))
    }
}
