//! What the engine and its hosts say to each other. Plain data: nothing here knows how a program is analysed.
//!
//! A host sends a [`Request`] and gets a [`Report`]. What is too big for a report is asked for afterwards, with a
//! [`Query`] that carries all it needs, so the engine keeps no state. The JSON form of these types is the command
//! line's `--json` and the permalink: fields may be added, but never renamed or removed.
//!
//! # Example
//!
//! A permalink holds a whole request after the `#` of the page's address, so no server has to store anything.
//!
//! ```
//! use faultline_api::{Request, link};
//!
//! let request = Request {
//!     source: "int half(int n) { return n / 2; }".into(),
//!     input: "n = 7".into(),
//!     ..Request::default()
//! };
//! let fragment = link::encode(&request)?;
//! assert!(fragment.starts_with("#v1/"));
//!
//! let address = format!("https://example.org/faultline/{fragment}");
//! assert_eq!(link::decode(&address)?, request);
//! # Ok::<(), link::Error>(())
//! ```

mod caveat;
mod check;
mod diagnosis;
mod exercise;
mod experiment;
mod guided;
mod heading;
mod input;
mod interface;
mod invariants;
pub mod lesson;
pub mod link;
mod locate;
pub mod markdown;
mod memory;
mod mutation;
mod oracles;
#[doc(hidden)]
pub mod order;
pub mod paper;
mod picture;
mod pipeline;
mod place;
mod plant;
mod problem;
mod protocol;
mod races;
mod report;
mod request;
mod run;
mod shrink;
mod slice;
mod spectrum;
mod states;
mod steps;
pub mod table;
mod view;

pub use caveat::*;
pub use check::*;
pub use diagnosis::*;
pub use exercise::*;
pub use experiment::*;
pub use guided::*;
pub use heading::*;
pub use input::*;
pub use interface::*;
pub use invariants::{BrokenInvariant, Invariant, InvariantOptions, InvariantReport, InvariantStatus, Round};
pub use locate::*;
pub use memory::*;
pub use mutation::*;
pub use oracles::*;
pub use picture::*;
pub use pipeline::*;
pub use place::*;
pub use plant::*;
pub use problem::*;
pub use protocol::*;
pub use races::*;
pub use report::*;
pub use request::*;
pub use run::*;
pub use shrink::*;
pub use slice::*;
pub use spectrum::*;
pub use states::*;
pub use steps::*;
pub use view::*;
