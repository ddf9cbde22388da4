//! Bytes to text, as editors and spreadsheets save it. The browser has the tables, so the page need not carry them.

use web_sys::TextDecoder;

/// With plain line ends and no byte-order mark. `None` if the bytes are not text.
pub(crate) fn decode(bytes: &[u8]) -> Option<String> {
    let text = TextDecoder::new_with_label(encoding(bytes)).ok()?.decode_with_u8_array(bytes).ok()?;
    (!text.contains('\0')).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn encoding(bytes: &[u8]) -> &'static str {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => "utf-16le",
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => "utf-16be",
        _ if str::from_utf8(bytes).is_ok() => "utf-8",
        _ => "windows-1252",
    }
}
