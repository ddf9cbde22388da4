//! Where a lesson's files come from.

use crate::browser::{document, fetch_from_site, kept, site_address, unique_id};
use crate::examples;
use serde::{Deserialize, Serialize};
use web_sys::Url;

const SHELF: &str = "shelf";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Place {
    /// A path from the folder of the built-in lessons.
    BuiltIn(String),
    /// A whole address.
    Site(String),
    /// One of some files that were opened together, and that the tab keeps. They have no folders.
    Opened { shelf: String, name: String },
}

fn joined(base: &str, path: &str) -> String {
    Url::new_with_base(path, base).map_or_else(|_| path.into(), |url| url.href())
}

/// The built-in lessons are in the release's folder, as the style sheet is.
fn built_in_folder() -> String {
    let sheet = document().query_selector("link[rel=stylesheet]").ok().flatten();
    let sheet = joined(&site_address(), &sheet.and_then(|sheet| sheet.get_attribute("href")).unwrap_or_default());
    joined(&sheet, "examples/lessons/")
}

fn decoded(text: &str) -> String {
    js_sys::decode_uri_component(text).map_or_else(|_| text.to_owned(), String::from)
}

/// `name=value`, for an address. A path keeps its slashes.
pub(crate) fn parameter_for(name: &str, value: &str) -> String {
    format!("{name}={}", String::from(js_sys::encode_uri_component(value)).replace("%2F", "/"))
}

impl Place {
    pub(super) fn on_site(path: &str) -> Self {
        Self::Site(joined(&site_address(), path))
    }

    pub(super) fn among(files: &[(String, String)], name: &str) -> Self {
        let shelf = unique_id();
        kept::put(SHELF, &shelf, &files);
        Self::Opened { shelf, name: name.to_owned() }
    }

    /// Where a path in this file leads.
    pub(super) fn beside(&self, path: &str) -> Self {
        match self {
            Self::BuiltIn(_) => Self::BuiltIn(path.to_owned()),
            Self::Site(address) => Self::Site(joined(address, path)),
            Self::Opened { shelf, .. } => {
                Self::Opened { shelf: shelf.clone(), name: decoded(path.rsplit('/').next().unwrap_or_default()) }
            }
        }
    }

    /// The file's name, without its folder.
    pub(super) fn name(&self) -> String {
        let (Self::BuiltIn(path) | Self::Site(path) | Self::Opened { name: path, .. }) = self;
        decoded(path.rsplit('/').next().unwrap_or_default())
    }

    /// The parameter that opens it. Files from the visitor's machine have none.
    pub(super) fn parameter(&self) -> Option<String> {
        match self {
            Self::BuiltIn(name) if name == "index.md" => Some("learn".to_owned()),
            Self::BuiltIn(name) => Some(parameter_for("learn", name.trim_end_matches(".md"))),
            Self::Site(address) => {
                let within = address.strip_prefix(&joined(&site_address(), "./")).map(str::to_owned);
                Some(parameter_for("open", &decoded(&within.or(Url::new(address).ok().map(|url| url.pathname()))?)))
            }
            Self::Opened { .. } => None,
        }
    }

    /// A program that is not there may be one of the gallery's.
    pub(super) async fn read(&self) -> Result<String, String> {
        let own = match self {
            Self::BuiltIn(path) => fetch_from_site(&joined(&built_in_folder(), path)).await,
            Self::Site(address) => fetch_from_site(address).await,
            Self::Opened { shelf, name } => {
                let files: Vec<(String, String)> = kept::get(SHELF, shelf).unwrap_or_default();
                let text = files.into_iter().find(|(other, _)| other == name).map(|(_, text)| text);
                text.ok_or_else(|| format!("The lesson needs {name}: open the two together."))
            }
        };
        own.or_else(|message| {
            examples::named(&self.name()).map(|example| example.request.source.clone()).ok_or(message)
        })
    }
}
