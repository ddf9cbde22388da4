//! Marking a class: who handed in what, and the sheets that say so. The page and the command line share it, so they
//! give the same marks. It serves those two, and promises other programs no stable interface.
//!
//! A host reads a [`Key`] and some [`File`]s, and makes a [`Class`] of them. It has the engine mark each [`Work`]'s
//! request, and puts the reports in a [`Gradebook`]. Nothing here does I/O or runs a program.
//!
//! ```
//! use faultline_class::{Class, File, Key};
//!
//! let key = Key::read("twice.c", "int twice(int n) { return n + 2; }", "")?;
//! let path = "Student A_71_assignsubmission_file/twice.c".to_owned();
//! let file = File { within: path.clone(), path, text: Ok("int twice(int n) { return 2 * n; }".into()) };
//!
//! let class = Class::new(key, &[file]);
//! assert_eq!(class.works[0].student.name, "Student A");
//! assert!(class.works[0].request.is_ok());
//! # Ok::<(), String>(())
//! ```

mod advice;
mod archive;
mod book;
mod decisions;
mod key;
mod origin;
mod people;
pub mod roster;
pub mod sheets;
pub mod summary;
mod table;
mod work;

pub use advice::{Advice, diagnoses};
pub use archive::{Decode, File, MAX_ARCHIVE_BYTES, MAX_FILE_BYTES, is_archive, is_hidden, unzip};
pub use book::{Answered, Entry, Gradebook, Outcome, points};
pub use decisions::{Decisions, Given};
pub use key::{Key, Paper};
pub use work::{Class, Work};
