//! Where a lesson's files come from.

use crate::browser::{document, fetch_from_site, site_address};
use crate::examples;
use std::rc::Rc;
use web_sys::Url;

#[derive(Clone)]
pub(super) enum Shelf {
    /// Paths lead from this address.
    Site(String),
    /// Files that were opened together, by name. They have no folders.
    Opened(Rc<[(String, String)]>),
}

impl Shelf {
    pub(super) fn site() -> Self {
        Self::Site(site_address())
    }

    /// The built-in lessons are in the release's folder, as the style sheet is.
    pub(super) fn built_in() -> Self {
        let sheet = document().query_selector("link[rel=stylesheet]").ok().flatten();
        Self::site()
            .beside(&sheet.and_then(|sheet| sheet.get_attribute("href")).unwrap_or_default())
            .beside("examples/lessons/")
    }

    /// The shelf that the file at `path` stands on.
    pub(super) fn beside(&self, path: &str) -> Self {
        match self {
            Self::Site(base) => {
                Self::Site(Url::new_with_base(path, base).map_or_else(|_| path.into(), |url| url.href()))
            }
            Self::Opened(_) => self.clone(),
        }
    }

    /// A program that is not there may be one of the gallery's.
    pub(super) async fn read(&self, path: &str) -> Result<String, String> {
        let name = path.rsplit('/').next().unwrap_or_default();
        let own = match self.beside(path) {
            Self::Site(address) => fetch_from_site(&address).await,
            Self::Opened(files) => {
                let text = files.iter().find(|(other, _)| other == name).map(|(_, text)| text.clone());
                text.ok_or_else(|| format!("The lesson needs {name}: open the two together."))
            }
        };
        own.or_else(|message| examples::named(name).map(|example| example.request.source.clone()).ok_or(message))
    }
}
