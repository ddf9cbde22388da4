//! The permalink, and the same analysis as a file.
//!
//! A link is `#v1/` and then unpadded base64url of raw deflate of a [`Request`]'s JSON. Defaults are written out, so
//! that a later change of default cannot change an old link, and unknown fields are ignored.

use crate::Request;
use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::{Deserialize, Serialize};

/// Past this many characters, some mail and course systems cut a link.
pub const SAFE_LENGTH: usize = 2000;

/// The most bytes of JSON that a link or a saved file may hold.
pub const MAX_BYTES: usize = 4 << 20;

/// How the name of a saved analysis ends.
pub const FILE_SUFFIX: &str = ".faultline.json";

const VERSION: u64 = 1;
const MOST_LINKS: usize = 20;
const BEST_COMPRESSION: u8 = 9;

/// A link may be cut in the middle of a byte.
const BASE64: GeneralPurpose = GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("This is not a Faultline link: one has #v1/ after the address of the page.")]
    NotALink,
    #[error("This is not an analysis that Faultline saved.")]
    NotAFile,
    #[error("This link is cut off. Mail and course systems shorten long links: ask for all of it, or for a file.")]
    CutOff,
    #[error("This analysis was made by a newer version of Faultline. Update Faultline, or reload the page.")]
    Newer,
    #[error("This analysis is too large: a link or a saved file holds at most 4 MiB.")]
    TooLarge,
    #[error("This analysis is damaged: {0}.")]
    Damaged(String),
}

#[derive(Serialize)]
struct SavedFile<'a> {
    faultline: u64,
    #[serde(flatten)]
    request: &'a Request,
}

#[derive(Deserialize)]
struct FileHeader {
    faultline: u64,
}

/// The fragment, from its `#` on. It fails only for a request so large that the link would not open.
pub fn encode(request: &Request) -> Result<String, Error> {
    let json = within_limit(serde_json::to_string(request))?;
    Ok(format!("#v{VERSION}/{}", BASE64.encode(compress_to_vec(json.as_bytes(), BEST_COMPRESSION))))
}

/// Reads a whole address, or only its fragment.
pub fn decode(link: &str) -> Result<Request, Error> {
    let fragment = fragment(link);
    let versioned = fragment.strip_prefix('v').ok_or(Error::NotALink)?;
    let (version, payload) = versioned.split_once('/').unwrap_or((versioned, ""));
    if versioned.is_empty() {
        return Err(Error::CutOff);
    }
    match version.parse() {
        Ok(VERSION) => parse(&inflate(payload)?),
        Ok(VERSION..) => Err(Error::Newer),
        _ => Err(Error::NotALink),
    }
}

/// Reads the links that stand within other text, such as a mail or a web page, up to the first twenty.
pub fn within(text: &str) -> Vec<Result<Request, Error>> {
    let text = unescaped(text);
    let read = |rest: &str| {
        let (version, payload) = rest.strip_prefix('v')?.split_once('/')?;
        version.parse::<u64>().ok()?;
        Some(decode(&format!("#v{version}/{}", payload_at(payload))))
    };
    text.split('#').skip(1).filter_map(read).take(MOST_LINKS).collect()
}

/// Follows a link over wrapped lines and through tags. Words after it do no harm, since deflate marks its own end.
fn payload_at(text: &str) -> String {
    let (mut payload, mut is_in_tag) = (String::new(), false);
    for letter in text.chars() {
        match letter {
            '<' | '>' => is_in_tag = letter == '<',
            _ if is_in_tag || letter.is_whitespace() || matches!(letter, '=' | '\u{ad}' | '\u{200b}') => {}
            _ if letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_') => payload.push(letter),
            _ => break,
        }
    }
    payload
}

fn unescaped(text: &str) -> String {
    let escapes = [("%23", "#"), ("%2F", "/"), ("%2f", "/"), ("&#x2F;", "/"), ("&#47;", "/"), ("&nbsp;", " ")];
    escapes.iter().fold(text.to_owned(), |text, (escape, plain)| text.replace(escape, plain))
}

/// The text of a saved analysis: the link's JSON, with the version as the field `faultline`.
pub fn to_file(request: &Request) -> Result<String, Error> {
    within_limit(serde_json::to_string_pretty(&SavedFile { faultline: VERSION, request }).map(|json| json + "\n"))
}

/// Any text that does not start as a saved analysis gives [`Error::NotAFile`], so a caller can try this first.
pub fn from_file(text: &str) -> Result<Request, Error> {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    if !(text.starts_with('{') && text.contains("\"faultline\"")) {
        return Err(Error::NotAFile);
    }
    if text.len() > MAX_BYTES {
        return Err(Error::TooLarge);
    }
    match serde_json::from_str::<FileHeader>(text) {
        Ok(FileHeader { faultline: VERSION }) => parse(text.as_bytes()),
        Ok(FileHeader { faultline: VERSION.. }) => Err(Error::Newer),
        Err(error) if !error.is_data() => Err(Error::Damaged(error.to_string())),
        _ => Err(Error::NotAFile),
    }
}

fn within_limit(json: serde_json::Result<String>) -> Result<String, Error> {
    let json = json.map_err(|error| Error::Damaged(error.to_string()))?;
    if json.len() > MAX_BYTES { Err(Error::TooLarge) } else { Ok(json) }
}

/// What follows the `#`, less what mail does to a link: wrapped lines, escapes, and punctuation around it.
fn fragment(link: &str) -> String {
    let joined: String = link.split_whitespace().collect();
    let unescaped = unescaped(&joined);
    let fragment = unescaped.rsplit('#').next().unwrap_or_default();
    fragment.trim_end_matches(['.', ',', ';', ')', ']', '>', '"', '\'', '=', '…']).to_owned()
}

fn inflate(payload: &str) -> Result<Vec<u8>, Error> {
    let damaged = || Error::Damaged("some of the link's characters were changed".into());
    // A last character that stands alone is less than a byte.
    let whole = payload.len() - usize::from(payload.len() % 4 == 1);
    let deflated = BASE64.decode(&payload.as_bytes()[..whole]).map_err(|_| damaged())?;
    decompress_to_vec_with_limit(&deflated, MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Error::TooLarge,
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => Error::CutOff,
        _ => damaged(),
    })
}

fn parse(json: &[u8]) -> Result<Request, Error> {
    let json = std::str::from_utf8(json).map_err(|error| Error::Damaged(error.to_string()))?;
    serde_json::from_str(json).map_err(|error| match error.to_string() {
        // A technique or a choice of option that this version has never heard of.
        message if message.starts_with("unknown variant") => Error::Newer,
        message => Error::Damaged(message),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn request() -> Request {
        Request { source: "int f(int é) {\n  return 1; // <b>\n}".into(), seed: u64::MAX, ..Request::default() }
    }

    fn link_of(json: &str) -> String {
        format!("#v1/{}", BASE64.encode(compress_to_vec(json.as_bytes(), 1)))
    }

    #[test]
    fn a_link_opens_however_mail_wrapped_it() {
        let link = encode(&request()).unwrap();
        let (start, end) = link.split_at(40);
        let forms = [
            link.clone(),
            link[1..].to_owned(),
            format!("<https://example.org/course/?embed{link}>."),
            format!(" {start}\r\n  {end}\n"),
            link.replace('#', "%23").replace('/', "%2F"),
        ];
        for form in forms {
            assert_eq!(decode(&form), Ok(request()), "{form}");
        }
    }

    #[test]
    fn a_link_is_found_within_a_greeting_or_a_page() {
        let link = encode(&request()).unwrap();
        let (start, end) = link.split_at(40);
        let texts = [
            format!("Dear Dr Lee; here is #3: https://example.org/{link}\n\nBest wishes, Zoë"),
            format!("> {start}\n> {end} thanks"),
            format!(r#"<p style="color:#333;">{start}<wbr>{end}&nbsp;</p><p>Bye</p>"#),
            format!(r#"<a href="https://example.org/{link}">mine</a>"#),
        ];
        for text in texts {
            assert_eq!(within(&text), [Ok(request())], "{text}");
        }
        assert_eq!(within(&format!("Here: {start}.")), [Err(Error::CutOff)]);
        assert_eq!(within("#version/2 and #v"), []);
    }

    #[test]
    fn a_link_cut_anywhere_says_so() {
        let link = encode(&request()).unwrap();
        for length in 2..link.len() {
            assert_eq!(decode(&link[..length]), Err(Error::CutOff), "cut at {length}");
        }
    }

    #[test]
    fn what_a_later_version_adds_is_ignored_or_named() {
        assert_eq!(decode(&link_of(r#"{"source": "x", "colour": 3}"#)).unwrap().source, "x");
        assert_eq!(decode("#v2/AAAA"), Err(Error::Newer));
        assert_eq!(decode(&link_of(r#"{"technique": {"name": "divine"}}"#)), Err(Error::Newer));
        assert_eq!(from_file(r#"{"faultline": 2, "source": []}"#), Err(Error::Newer));
    }

    #[test]
    fn the_limit_holds_both_ways() {
        let huge = Request { tests: " ".repeat(MAX_BYTES), ..request() };
        assert_eq!(encode(&huge), Err(Error::TooLarge));
        assert_eq!(to_file(&huge), Err(Error::TooLarge));
        assert_eq!(decode(&link_of(&serde_json::to_string(&huge).unwrap())), Err(Error::TooLarge));
    }

    #[test]
    fn other_text_is_not_a_link() {
        for text in ["", "#", "#main", "#very/long", "#v0/AAAA", "https://example.org/", "é"] {
            assert_eq!(decode(text), Err(Error::NotALink), "{text}");
        }
        for link in ["#v1/é!!!".to_owned(), link_of(r#"{"source": 3}"#), link_of(&"[".repeat(100_000))] {
            assert!(matches!(decode(&link), Err(Error::Damaged(_))), "{link}");
        }
    }

    #[test]
    fn a_file_holds_the_same_analysis() {
        let file = to_file(&request()).unwrap();
        assert_eq!(from_file(&format!("\u{feff}{file}")), Ok(request()));
        assert!(matches!(from_file(&file[..60]), Err(Error::Damaged(_))));
        for other in ["class A {}", "[]", r#"{"i": 0}"#, r#"{"name": "faultline"}"#] {
            assert_eq!(from_file(other), Err(Error::NotAFile), "{other}");
        }
    }
}
