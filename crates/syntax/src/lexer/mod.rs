//! Text to tokens. A comment that holds a contract is opened up, and its words become tokens too.

mod comment;
mod pasted;

use logos::Logos;

use crate::token::{INFORMAL, Kind, Token};
use crate::{Diagnostic, Dialect, Edit, Span};

/// Names are copied freely, so they have a limit.
const MAX_NAME_CHARS: usize = 255;

pub(crate) const BLOCK_QUOTE: &str = "\"\"\"";

/// What is one token in a contract, and several in code.
const CONTRACT_SIGNS: [&str; 6] = ["...", "..", "{|", "|}", "<=!=>", "^^"];

/// ACSL allows these mathematical signs, and Frama-C prints them.
const ACSL_SYMBOLS: [(char, Kind, &str); 17] = [
    ('∀', Kind::Backslashed, "\\forall"),
    ('∃', Kind::Backslashed, "\\exists"),
    ('∈', Kind::Backslashed, "\\in"),
    ('ℤ', Kind::Word, "integer"),
    ('ℝ', Kind::Word, "real"),
    ('𝔹', Kind::Word, "boolean"),
    ('≤', Kind::Punctuation, "<="),
    ('≥', Kind::Punctuation, ">="),
    ('≡', Kind::Punctuation, "=="),
    ('≢', Kind::Punctuation, "!="),
    ('≠', Kind::Punctuation, "!="),
    ('∧', Kind::Punctuation, "&&"),
    ('∨', Kind::Punctuation, "||"),
    ('⊻', Kind::Punctuation, "^^"),
    ('¬', Kind::Punctuation, "!"),
    ('⇒', Kind::Punctuation, "==>"),
    ('⇔', Kind::Punctuation, "<==>"),
];

/// How a token begins. Those that may be long, or may never end, are finished by hand.
#[derive(Logos, Clone, Copy, PartialEq)]
enum Start {
    #[regex(r"[ \t\x0B\x0C\x1A]+|\\\r?\n|\\\r|\u{FEFF}")]
    Space,
    #[regex(r"[\r\n]")]
    Newline,
    #[token("//")]
    LineComment,
    #[token("/*")]
    BlockComment,
    #[regex(r"[a-zA-Z_$]")]
    Word,
    #[regex(r"\\[a-zA-Z]")]
    Backslashed,
    #[regex(r"\.?[0-9]")]
    Number,
    #[regex(r#"["']"#)]
    Quote,
    #[regex(r"[-+*/%&|^!=<>]=?|[~?:;,.(){}\[\]#@]|\+\+|--|&&|\|\||->|::|##|<<=?|>>=?|>>>=?|==>|<==")]
    #[token("<==>")]
    Punctuation,
}

#[derive(Default)]
pub(crate) struct Lexed<'s> {
    pub(crate) tokens: Vec<Token<'s>>,
    pub(crate) comments: Vec<Span>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// An unclosed comment swallowed the rest, so parsing would only find false errors.
    pub(crate) is_cut_short: bool,
}

struct Lexer<'s> {
    source: &'s str,
    dialect: Dialect,
    out: Lexed<'s>,
    /// Plain replacements for the typographic characters met so far.
    pasted: Vec<Edit>,
    starts_line: bool,
    follows_space: bool,
    in_contract: bool,
}

pub(crate) fn lex(source: &str, dialect: Dialect) -> Lexed<'_> {
    let mut lexer = Lexer {
        source,
        dialect,
        out: Lexed { tokens: Vec::with_capacity(source.len() / 4), ..Lexed::default() },
        pasted: Vec::new(),
        starts_line: true,
        follows_space: false,
        in_contract: false,
    };
    lexer.read(0, source.len());
    lexer.out.diagnostics.extend(pasted::diagnostic(source, lexer.pasted));
    lexer.out
}

/// Explains a refusal to read text that is no program as it stands.
pub(crate) fn unreadable(source: &str) -> Option<Diagnostic> {
    let binary = source.find('\0').map(|at| {
        Diagnostic::error(Span::from(at..at + 1), "This is not plain text: it holds a zero byte.")
            .with_help("Open the source file itself, saved as UTF-8, and not a compiled program or a document.")
    });
    binary.or_else(|| pasted::fence(source)).or_else(|| pasted::line_numbers(source))
}

/// Reports the first token that no parser could read.
pub(crate) fn first_invalid(tokens: &[Token]) -> Option<Diagnostic> {
    tokens.iter().find_map(|token| match token.kind {
        Kind::Unclosed if token.text.starts_with(BLOCK_QUOTE) => {
            let error = Diagnostic::error(token.span, "This text block is never closed.");
            Some(error.with_help("In Java its three quotes end a line, and three more close it. C has none."))
        }
        Kind::Unclosed => {
            let (what, quote) = if token.text.starts_with('\'') { ("character", '\'') } else { ("string", '"') };
            let error = Diagnostic::error(token.span, format!("This {what} is never closed."));
            Some(error.with_help(format!("It needs a closing {quote} on the same line.")))
        }
        Kind::Stray => {
            let c = token.text.chars().next()?;
            let shown = if c.is_control() { String::new() } else { format!("{} ", c.escape_debug()) };
            let message =
                format!("The character {shown}(U+{:04X}) cannot stand outside a string or a comment.", c as u32);
            Some(Diagnostic::error(token.span, message.replace("\\\\", "\\")).with_fix("Remove it", token.span, ""))
        }
        Kind::Word if token.text.len() > MAX_NAME_CHARS && token.text.chars().count() > MAX_NAME_CHARS => {
            Some(Diagnostic::error(token.span, format!("This name is over the limit of {MAX_NAME_CHARS} characters.")))
        }
        _ => None,
    })
}

/// The length of the text block that `rest` begins with, if it is a whole one.
fn text_block_len(rest: &str) -> Option<usize> {
    rest.strip_prefix(BLOCK_QUOTE)?.trim_start_matches([' ', '\t']).strip_prefix(['\r', '\n'])?;
    let (bytes, mut at) = (rest.as_bytes(), BLOCK_QUOTE.len());
    while !bytes.get(at..)?.starts_with(BLOCK_QUOTE.as_bytes()) {
        at += if bytes.get(at) == Some(&b'\\') { 2 } else { 1 };
    }
    Some(at + BLOCK_QUOTE.len())
}

impl<'s> Lexer<'s> {
    fn read(&mut self, mut at: usize, end: usize) {
        while at < end {
            at += self.token(at, &self.source[at..end]);
        }
    }

    /// Reads whatever `rest` begins with, and returns its length.
    fn token(&mut self, at: usize, rest: &'s str) -> usize {
        if rest.starts_with(' ') {
            return self.space(rest.bytes().take_while(|&byte| byte == b' ').count());
        }
        if self.in_contract
            && let Some((kind, text, len)) = self.contract_sign(rest)
        {
            return self.push(Token::new(kind, text, Span::from(at..at + len)));
        }
        let mut starts = Start::lexer(rest);
        let Some(Ok(start)) = starts.next() else { return self.unusual(at, rest) };
        let len = starts.span().end;
        let (kind, len) = match start {
            Start::Space => return self.space(len),
            Start::Newline => {
                self.starts_line |= !self.in_contract;
                return self.space(len);
            }
            Start::LineComment => return self.line_comment(at, rest),
            Start::BlockComment => return self.block_comment(at, rest),
            Start::Quote => return self.quoted(at, rest),
            Start::Word => (Kind::Word, word_len(rest)),
            Start::Backslashed => (Kind::Backslashed, 1 + word_len(&rest[1..])),
            Start::Number => (Kind::Number, number_len(rest)),
            Start::Punctuation if self.in_contract && rest.starts_with('@') => return self.space(len),
            Start::Punctuation if rest.starts_with("...") => (Kind::Punctuation, 3),
            Start::Punctuation => (Kind::Punctuation, len),
        };
        self.push(Token::new(kind, &rest[..len], Span::from(at..at + len)))
    }

    /// The token that `rest` begins with, and its length, if it is one that only contracts have.
    fn contract_sign(&self, rest: &str) -> Option<(Kind, &'static str, usize)> {
        if let Some(sign) = CONTRACT_SIGNS.iter().find(|sign| rest.starts_with(**sign)) {
            return Some((Kind::Punctuation, sign, sign.len()));
        }
        if self.dialect == Dialect::Java {
            return Some((Kind::Backslashed, INFORMAL, rest.strip_prefix(INFORMAL)?.find("*)")? + 4));
        }
        let (symbol, kind, text) = ACSL_SYMBOLS.iter().find(|it| rest.starts_with(it.0))?;
        Some((*kind, text, symbol.len_utf8()))
    }

    /// Reads a character that starts no token of plain ASCII.
    fn unusual(&mut self, at: usize, rest: &'s str) -> usize {
        let c = rest.chars().next().unwrap_or_default();
        let span = Span::from(at..at + c.len_utf8());
        match pasted::plain(c) {
            Some("\"" | "'") => self.quoted(at, rest),
            Some(plain) => {
                self.pasted.push(Edit { span, text: plain.into() });
                if plain.trim().is_empty() {
                    self.space(c.len_utf8())
                } else {
                    self.push(Token::new(Kind::Punctuation, plain, span))
                }
            }
            None if c.is_alphabetic() => {
                let len = word_len(rest);
                self.push(Token::new(Kind::Word, &rest[..len], Span::from(at..at + len)))
            }
            None => self.push(Token::new(Kind::Stray, &rest[..c.len_utf8()], span)),
        }
    }

    /// Reads a string or a character. A curly quote closes it only where a straight one does not.
    fn quoted(&mut self, at: usize, rest: &'s str) -> usize {
        if let Some(len) = text_block_len(rest).filter(|_| self.dialect == Dialect::Java) {
            return self.push(Token::new(Kind::String, &rest[..len], Span::from(at..at + len)));
        }
        let open = rest.chars().next().unwrap_or_default();
        let quote = if open == '\'' || pasted::plain(open) == Some("'") { "'" } else { "\"" };
        let kind = if quote == "'" { Kind::Char } else { Kind::String };
        let is_straight = |c: char| quote.starts_with(c);
        let straight = open.is_ascii().then(|| closing(rest, is_straight)).flatten();
        let close = straight.or_else(|| closing(rest, |c| is_straight(c) || pasted::plain(c) == Some(quote)));
        let Some((close_at, close)) = close.filter(|_| !rest.starts_with(BLOCK_QUOTE)) else {
            let len = line_len(rest, true);
            return self.push(Token::new(Kind::Unclosed, &rest[..len], Span::from(at..at + len)));
        };
        let len = close_at + close.len_utf8();
        let mut token = Token::new(kind, &rest[..len], Span::from(at..at + len));
        for (start, curly) in [(at, open), (at + close_at, close)].into_iter().filter(|(_, c)| !c.is_ascii()) {
            self.pasted.push(Edit { span: Span::from(start..start + curly.len_utf8()), text: quote.into() });
            token.text = format!("{quote}{}{quote}", &rest[open.len_utf8()..close_at]).into();
        }
        self.push(token)
    }

    fn space(&mut self, len: usize) -> usize {
        self.follows_space = true;
        len
    }

    fn push(&mut self, mut token: Token<'s>) -> usize {
        token.starts_line = std::mem::take(&mut self.starts_line);
        token.follows_space = std::mem::take(&mut self.follows_space);
        let len = token.span.range().len();
        self.out.tokens.push(token);
        len
    }
}

fn word_len(text: &str) -> usize {
    let ascii = text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    text[ascii..].find(|c: char| !(c.is_alphanumeric() || c == '_' || c == '$')).map_or(text.len(), |rest| ascii + rest)
}

/// Takes all that could belong to a number, so that `12abc` is one bad number and not two tokens.
fn number_len(text: &str) -> usize {
    let bytes = text.as_bytes();
    let exponent = if text.starts_with("0x") || text.starts_with("0X") { b'p' } else { b'e' };
    let belongs = |at: usize| match bytes[at] {
        b'+' | b'-' => bytes[at - 1].to_ascii_lowercase() == exponent,
        b'.' => bytes.get(at + 1) != Some(&b'.'),
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    (1..bytes.len()).find(|&at| !belongs(at)).unwrap_or(bytes.len())
}

/// The length of the first line. With `splice`, a backslash at its end joins the next line to it.
fn line_len(text: &str, splice: bool) -> usize {
    let is_spliced = |at: usize| splice && (text[..at].ends_with('\\') || text[..=at].ends_with("\\\r\n"));
    memchr::memchr2_iter(b'\r', b'\n', text.as_bytes()).find(|&at| !is_spliced(at)).unwrap_or(text.len())
}

/// Finds the quote, on the same line, that closes the one which `text` begins with.
fn closing(text: &str, is_quote: impl Fn(char) -> bool) -> Option<(usize, char)> {
    let mut chars = text.char_indices().skip(1);
    while let Some((at, c)) = chars.next() {
        match c {
            '\r' | '\n' => return None,
            '\\' if text[at..].starts_with("\\\r\n") => _ = chars.nth(1),
            '\\' => _ = chars.next(),
            _ if is_quote(c) => return Some((at, c)),
            _ => {}
        }
    }
    None
}
