//! Values that belong to this tab. They outlive a reload if the tab's store has room, and are in memory in any case.

use super::Store;
use serde::{Serialize, de::DeserializeOwned};
use std::{cell::RefCell, collections::BTreeMap};

thread_local!(static MEMORY: RefCell<BTreeMap<String, String>> = RefCell::default());

pub(crate) fn put(kind: &str, id: &str, value: &impl Serialize) {
    let (key, json) = (key(kind, id), serde_json::to_string(value).expect("what is kept is plain data"));
    if !Store::Tab.set(&key, &json) {
        // After a reload, no value is better than an older one.
        Store::Tab.remove(&key);
    }
    MEMORY.with_borrow_mut(|memory| memory.insert(key, json));
}

pub(crate) fn get<T: DeserializeOwned>(kind: &str, id: &str) -> Option<T> {
    let key = key(kind, id);
    serde_json::from_str(&MEMORY.with_borrow(|memory| memory.get(&key).cloned()).or_else(|| Store::Tab.get(&key))?).ok()
}

fn key(kind: &str, id: &str) -> String {
    format!("faultline/{kind}/{id}")
}
