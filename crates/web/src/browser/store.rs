//! The browser's stores, either of which may be full or blocked.

use super::window;
use web_sys::Storage;

#[derive(Clone, Copy)]
pub(crate) enum Store {
    /// Shared by all tabs, and kept between visits.
    Lasting,
    /// This tab's own, kept across reloads.
    Tab,
}

impl Store {
    pub(crate) fn get(self, key: &str) -> Option<String> {
        self.open()?.get_item(key).ok()?
    }

    /// Whether it was stored.
    pub(crate) fn set(self, key: &str, value: &str) -> bool {
        self.open().is_some_and(|storage| storage.set_item(key, value).is_ok())
    }

    pub(crate) fn is_usable(self) -> bool {
        const PROBE: &str = "faultline/probe";
        let is_stored = self.set(PROBE, PROBE);
        self.remove(PROBE);
        is_stored
    }

    pub(crate) fn remove(self, key: &str) {
        if let Some(storage) = self.open() {
            let _ = storage.remove_item(key);
        }
    }

    pub(crate) fn keys(self) -> Vec<String> {
        let Some(storage) = self.open() else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }

    fn open(self) -> Option<Storage> {
        match self {
            Self::Lasting => window().local_storage().ok()?,
            Self::Tab => window().session_storage().ok()?,
        }
    }
}
