//! The files of a zip. They are read into memory, within limits, and never written anywhere.

use faultline_api::link;
use faultline_api::order::Order;
use std::io::{Cursor, Read};
use zip::ZipArchive;

const MIB: u64 = 1 << 20;
/// The most that a zip may take, both as it is and inflated.
pub const MAX_ARCHIVE_BYTES: u64 = 256 * MIB;
/// Text that does not compress is a third longer as a link than as a file.
pub const MAX_FILE_BYTES: u64 = 2 * link::MAX_BYTES as u64;
const MAX_ENTRIES: usize = 100_000;

/// A host's way from bytes to text. It gives `None` for what is no text.
pub type Decode = fn(&[u8]) -> Option<String>;

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    /// As the marks name it.
    pub path: String,
    /// The end of the path that lies within what the lecturer gave. Only that says whose it is.
    pub within: String,
    /// Or why there is none.
    pub text: Result<String, String>,
}

pub fn is_archive(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".zip")
}

/// Whether it is among what Git and macOS leave beside people's files.
pub fn is_hidden(path: &str) -> bool {
    path.split(['/', '\\']).any(|part| part == "__MACOSX" || (part.starts_with('.') && part != "." && part != ".."))
}

/// In the order of their paths. A bad entry gives a file without text. A zip within the zip is opened too, since
/// students send them.
pub fn unzip(path: &str, bytes: &[u8], decode: Decode) -> Result<Vec<File>, String> {
    let mut reader = Reader { decode, bytes_left: MAX_ARCHIVE_BYTES, entries_left: MAX_ENTRIES, files: Vec::new() };
    match reader.archive(path, "", bytes) {
        Ok(()) if reader.files.is_empty() => Err(format!("{path} holds no files.")),
        Ok(()) => {
            reader.files.order_by(|a, b| a.path.cmp(&b.path));
            Ok(reader.files)
        }
        Err(Refusal::Unreadable(why) | Refusal::TooMuch(why)) => Err(format!("{path} {why}")),
    }
}

struct Reader {
    decode: Decode,
    bytes_left: u64,
    entries_left: usize,
    files: Vec<File>,
}

/// Each completes a sentence that starts with a file's name.
enum Refusal {
    /// Only this entry is lost.
    Unreadable(String),
    /// The whole zip is refused.
    TooMuch(String),
}

fn damaged(error: impl std::fmt::Display) -> Refusal {
    Refusal::Unreadable(format!("cannot be unzipped: {error}."))
}

impl Reader {
    /// `folder` is the name of a zip within the outer one, with a `/`, and otherwise empty.
    fn archive(&mut self, path: &str, folder: &str, bytes: &[u8]) -> Result<(), Refusal> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let too_many = || Refusal::TooMuch("has more entries than the limit of 100,000.".to_owned());
        self.entries_left = self.entries_left.checked_sub(archive.len()).ok_or_else(too_many)?;
        for index in 0..archive.len() {
            let name = archive.name_for_index(index).and_then(Result::ok).map(|name| name.replace('\\', "/"));
            let name = name.unwrap_or_else(|| format!("entry {}", index + 1));
            if name.ends_with('/') || (is_hidden(&name) && !leads_outside(&name)) {
                continue;
            }
            let within = format!("{folder}{name}");
            let text = match self.entry(&mut archive, index, &name) {
                Ok(bytes) if is_archive(&name) && folder.is_empty() => {
                    self.archive(path, &format!("{name}/"), &bytes).map(|()| None)
                }
                Ok(bytes) => {
                    (self.decode)(&bytes).map(Some).ok_or(Refusal::Unreadable("is not a text file.".to_owned()))
                }
                Err(refusal) => Err(refusal),
            };
            let text = match text {
                Ok(None) => continue,
                Ok(Some(text)) => Ok(text),
                Err(Refusal::Unreadable(why)) => Err(format!("This file {why}")),
                Err(too_much) => return Err(too_much),
            };
            self.files.push(File { path: format!("{path}/{within}"), within, text });
        }
        Ok(())
    }

    fn entry(&mut self, archive: &mut ZipArchive<Cursor<&[u8]>>, index: usize, name: &str) -> Result<Vec<u8>, Refusal> {
        if leads_outside(name) {
            return Err(Refusal::Unreadable("names a path outside the zip.".to_owned()));
        }
        let entry = archive.by_index(index).map_err(damaged)?;
        let too_large = || Refusal::Unreadable(format!("inflates past the limit of {} MiB.", MAX_FILE_BYTES / MIB));
        if entry.size() > MAX_FILE_BYTES {
            return Err(too_large());
        }
        // The size that an entry states may be a lie.
        let mut bytes = Vec::new();
        let outcome = entry.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
        let too_much = || Refusal::TooMuch(format!("inflates past the limit of {} MiB.", MAX_ARCHIVE_BYTES / MIB));
        self.bytes_left = self.bytes_left.checked_sub(bytes.len() as u64).ok_or_else(too_much)?;
        outcome.map_err(damaged)?;
        if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large()) } else { Ok(bytes) }
    }
}

fn leads_outside(name: &str) -> bool {
    name.starts_with('/') || name.get(1..3) == Some(":/") || name.split('/').any(|part| part == "..")
}
