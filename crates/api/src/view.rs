//! What the page shows of an answer.

use crate::Occurrence;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The deviations of the chosen path: none for the failing path. At first the smallest MCD is chosen.
    pub path: Option<Vec<Occurrence>>,
    /// The members of the chosen MCS. At first all of the path's are marked.
    pub mcs: Option<Vec<Occurrence>>,
}
