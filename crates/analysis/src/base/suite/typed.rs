//! Values as they are typed: `i = 0; tab = {3, 2}, p = {x = 1}, c = 'a'`. A JSON object is one way to type them.

use faultline_api::{Input, Value, alias};
use faultline_syntax::{Dialect, ast::ExprKind, parse_claim};
use serde_json::Map;

use super::scalar::scalar;
use super::{Mistake, quote};

const MAX_NESTING: usize = 64;
const EXAMPLE: &str = "Write an input as `i = 0, tab = [3, 2, 1]`.";

pub(super) fn input(text: &str) -> Result<Input, Mistake> {
    let mut reader = Reader { text, at: 0 };
    let pairs = if reader.eat('{') { reader.pairs(Some('}'), 0)? } else { reader.pairs(None, 0)? };
    reader.end()?;
    Ok(Input(pairs.into_iter().collect()))
}

/// Reads a text that is one value.
pub(super) fn value(text: &str) -> Result<Value, Mistake> {
    let mut reader = Reader { text, at: 0 };
    let value = reader.value(0)?;
    reader.end().map(|()| value)
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    /// Moves past white space, and returns what is left.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
        self.at = self.text.len() - rest.len();
        rest
    }

    fn eat(&mut self, c: char) -> bool {
        let found = self.rest().starts_with(c);
        self.at += if found { c.len_utf8() } else { 0 };
        found
    }

    /// The run of characters that comes next, up to a separator.
    fn word(&mut self) -> &'a str {
        let rest = self.rest();
        &rest[..rest.find(|c: char| c.is_whitespace() || ",;=:[]{}".contains(c)).unwrap_or(rest.len())]
    }

    fn expected(&mut self, what: &str) -> Mistake {
        let (word, rest) = (self.word(), self.rest());
        let found = if word.is_empty() { &rest[..rest.ceil_char_boundary(1)] } else { word };
        let named = if found.is_empty() { "the end".into() } else { quote(found) };
        Mistake::new(format!("Expected {what}, but found {named}.")).at(self.at..self.at + found.len())
    }

    fn end(&mut self) -> Result<(), Mistake> {
        if self.rest().is_empty() { Ok(()) } else { Err(self.expected("nothing more")) }
    }

    /// Reads `name = value` pairs up to `close`, or to the end.
    fn pairs(&mut self, close: Option<char>, depth: usize) -> Result<Map<String, Value>, Mistake> {
        let (mut pairs, mut aliases) = (Map::new(), Vec::new());
        loop {
            while self.eat(',') || self.eat(';') {}
            match close {
                Some(close) if self.eat(close) => break,
                Some(_) if self.rest().is_empty() => return Err(self.expected("`}`")),
                None if self.rest().is_empty() => break,
                _ => {}
            }
            let start = self.at;
            let name = self.name()?;
            if pairs.contains_key(&name) {
                return Err(Mistake::new(format!("{} is given twice.", quote(&name))).at(start..self.at));
            }
            let word = self.word();
            match self.value(depth) {
                Ok(value) => _ = pairs.insert(name, value),
                // In `q = p`, `p` may be a name that is given later. So the mistake is kept until all names are known.
                Err(mistake) if depth == 0 && word.starts_with(starts_a_name) => {
                    self.at += word.len();
                    pairs.insert(name, alias(word));
                    aliases.push((word, mistake));
                }
                Err(mistake) => return Err(mistake),
            }
        }
        match aliases.into_iter().find(|(word, _)| !pairs.contains_key(*word)) {
            Some((_, mistake)) => Err(mistake),
            None => Ok(pairs),
        }
    }

    /// Reads a name, and the `=` or `:` after it.
    fn name(&mut self) -> Result<String, Mistake> {
        let rest = self.rest();
        let name = if rest.starts_with(['"', '“']) {
            self.quoted()?
        } else if rest.trim_start_matches('.').starts_with(starts_a_name) {
            let word = self.word();
            self.at += word.len();
            word.trim_start_matches('.').into()
        } else {
            return Err(self.expected("a name").with_help(EXAMPLE));
        };
        if !self.eat('=') && !self.eat(':') {
            return Err(self.expected(&format!("`=` after {}", quote(&name))).with_help(EXAMPLE));
        }
        Ok(name)
    }

    fn value(&mut self, depth: usize) -> Result<Value, Mistake> {
        if depth == MAX_NESTING {
            let message = format!("The nesting of this value is deeper than the limit of {MAX_NESTING}.");
            return Err(Mistake::new(message).at(self.at..self.at));
        }
        if self.eat('[') {
            return self.list(']', depth + 1);
        }
        if self.eat('{') {
            let has_names = self.clone().name().is_ok();
            return if has_names {
                self.pairs(Some('}'), depth + 1).map(Value::Object)
            } else {
                self.list('}', depth + 1)
            };
        }
        if self.rest().starts_with(['"', '“']) {
            return self.quoted().map(Value::String);
        }
        if self.rest().starts_with(['\'', '‘']) {
            let text = self.quoted()?;
            return Ok(match text.chars().collect::<Vec<_>>()[..] {
                [c] => u32::from(c).into(),
                _ => text.into(),
            });
        }
        let word = self.word();
        let Some(value) = scalar(word) else {
            let help = "A value is a number with no leading zero, `true`, `false`, text in quotes, an array such as `[1, 2]`, or the name of an array that is given.";
            return Err(self.expected("a value").with_help(help));
        };
        self.at += word.len();
        Ok(value)
    }

    fn list(&mut self, close: char, depth: usize) -> Result<Value, Mistake> {
        let mut values = Vec::new();
        while !self.eat(close) {
            values.push(self.value(depth)?);
            if !self.eat(',') && !self.eat(';') && !self.rest().starts_with(close) {
                return Err(self.expected(&format!("a comma or `{close}`")));
            }
        }
        Ok(values.into())
    }

    /// Reads text in straight or curly quotes, with the escapes of JSON or of C.
    fn quoted(&mut self) -> Result<String, Mistake> {
        let (rest, start) = (self.rest(), self.at);
        let mut chars = rest.char_indices();
        let open = chars.next().map_or('"', |(_, c)| c);
        let close = match open {
            '“' => '”',
            '‘' => '’',
            straight => straight,
        };
        let mut is_escaped = false;
        let end = chars.find(|&(_, c)| {
            let closes = c == close && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            closes
        });
        let Some((end, _)) = end else {
            return Err(Mistake::new("This quote is never closed.").at(start..start + open.len_utf8()));
        };
        self.at += end + close.len_utf8();
        unescape(&rest[open.len_utf8()..end])
            .ok_or_else(|| Mistake::new("This text has a `\\` that begins no escape.").at(start..self.at))
    }
}

fn starts_a_name(c: char) -> bool {
    c.is_alphabetic() || c == '_' || c == '$'
}

fn unescape(text: &str) -> Option<String> {
    if !text.contains('\\') {
        return Some(text.replace("\r\n", "\n"));
    }
    let literal = format!("\"{}\"", text.replace('\r', "").replace('\n', "\\n"));
    serde_json::from_str(&literal).ok().or_else(|| match parse_claim(&literal, Dialect::C).ok()?.kind {
        ExprKind::String(bytes) => {
            Some(String::from_utf8(bytes).unwrap_or_else(|e| e.into_bytes().into_iter().map(char::from).collect()))
        }
        _ => None,
    })
}
