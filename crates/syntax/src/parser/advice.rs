//! Error messages: what went wrong, in a beginner's words, and the likely cure.

use super::{Parsed, Parser};
use crate::token::{Kind, Token};
use crate::words::intended_keyword;
use crate::{Diagnostic, Dialect, Span};

/// Says that a construct, named in the plural, is outside what Faultline reads.
pub(super) fn unsupported(span: Span, what: &str) -> Diagnostic {
    Diagnostic::error(span, format!("{what} are not supported."))
}

impl Parser<'_> {
    pub(super) fn expected<T>(&mut self, what: &str) -> Parsed<T> {
        let diagnostic = self.unexpected(what);
        self.fail(diagnostic)
    }

    fn unexpected(&self, what: &str) -> Diagnostic {
        let found = self.peek();
        // What is missing at the end of a line belongs to that line, and not to the next.
        let is_line_end = (found.starts_line && self.at > 0) || found.kind == Kind::ContractEnd;
        let span =
            if is_line_end && !self.previous().is_any(&[";", "{", "}"]) { self.previous().span } else { found.span };
        self.known_mistake()
            .unwrap_or_else(|| Diagnostic::error(span, format!("Expected {what}, but found {}.", found.describe())))
    }

    pub(super) fn expected_name<T>(&mut self) -> Parsed<T> {
        let found = self.peek();
        if found.kind == Kind::Word && self.ahead(1).is_any(&["=", ";", ",", ")", "("]) {
            let message = format!("{} is a reserved word, so it cannot be a name.", found.describe());
            return self.fail(Diagnostic::error(found.span, message));
        }
        self.expected("a name")
    }

    /// Explains the next token, which does not fit, if it is the sign of a mistake or a construct that has a name.
    fn known_mistake(&self) -> Option<Diagnostic> {
        let (before, found, after) = (self.previous(), self.peek(), self.ahead(1));
        let error = |message: &str| Diagnostic::error(found.span, message);
        let not_an_operator = |span, meant| {
            let message = format!("`{}` is not an operator.", Span::text(span, self.source));
            Diagnostic::error(span, message).with_correction(span, meant)
        };
        let is_joined = self.at > 0 && !found.follows_space;
        let pair = before.span.to(found.span);
        Some(match (&*before.text, &*found.text) {
            ("=", "<") if is_joined => not_an_operator(pair, "<="),
            ("=", ">") if is_joined => not_an_operator(pair, if self.in_contract() { "==>" } else { ">=" }),
            ("<", ">") if is_joined => not_an_operator(pair, "!="),
            ("==" | "!=", "=") if is_joined => not_an_operator(pair, &before.text),
            ("*", "*") if is_joined => error("`**` is not an operator.").with_help("Write a square as `x * x`."),
            (_, "and" | "AND") => not_an_operator(found.span, "&&"),
            (_, "or" | "OR") => not_an_operator(found.span, "||"),
            (_, "mod") => not_an_operator(found.span, "%"),
            ("not", _) => not_an_operator(before.span, "!"),
            (_, "then") => error("There is no `then` after a condition.").with_fix("Remove `then`", found.span, ""),
            (_, "==>" | "<==" | "<==>") if !self.in_contract() => {
                error("Implication can be written only in a contract.")
            }
            (_, ">>>" | ">>>=") if self.is_c() => {
                error("C has no `>>>`.").with_help("Use `>>` on an `unsigned` value.")
            }
            (_, "#") if self.is_java() => error("Java has no `#` lines.")
                .with_help("A comment begins with `//`. If this program is in C, choose C as its language."),
            (_, "::") if self.is_c() => error("`::` is C++, which is not supported. Faultline reads C and Java."),
            ("*", "/") if is_joined => Diagnostic::error(pair, "This `*/` closes no comment."),
            (_, "*") if after.is("/") && !after.follows_space => error("This `*/` closes no comment."),
            _ if found.kind == Kind::ContractStart => error("A contract cannot stand here.")
                .with_help("Put it before a function, before a loop, or between two statements."),
            _ => return None,
        })
    }

    /// Reads the `;` that ends a statement. One that is missing at the end of a line is reported and then assumed.
    pub(super) fn semicolon(&mut self) -> Parsed<()> {
        if self.eat(";") {
            return Ok(());
        }
        let (before, found) = (self.previous(), self.peek());
        let missing = Diagnostic::error(before.span, format!("A `;` is missing after {}.", before.describe()))
            .with_fix("Add `;`", Span::at(before.span.end), ";");
        if found.is_any(&[")", "]"]) {
            self.unopened()
        } else if found.is(":") && self.ahead(1).starts_line {
            self.fail(Diagnostic::error(found.span, "A statement ends with `;`.").with_correction(found.span, ";"))
        } else if found.starts_line || found.is_any(&["}", "else"]) || found.kind == Kind::ContractStart {
            self.report(missing);
            Ok(())
        } else {
            self.fail(self.known_mistake().unwrap_or(missing))
        }
    }

    /// Reports the next token, a closing bracket.
    pub(super) fn unopened<T>(&mut self) -> Parsed<T> {
        let found = self.peek();
        let error = Diagnostic::error(found.span, format!("This {} closes nothing.", found.describe()));
        self.fail(error.with_fix("Remove it", found.span, ""))
    }

    /// Reads the bracket that closes `open`.
    pub(super) fn close(&mut self, open: &Token) -> Parsed<()> {
        let closer = if open.is("(") { ")" } else { "]" };
        if self.eat(closer) { Ok(()) } else { self.unclosed(open, closer) }
    }

    fn unclosed(&mut self, open: &Token, closer: &str) -> Parsed<()> {
        let (before, found) = (self.previous(), self.peek());
        let is_over = found.starts_line || found.kind == Kind::ContractEnd || found.is_any(&[";", "{", "}", ")", "]"]);
        if !is_over && !found.is("return") {
            return self.expected(&format!("an operator, a comma or `{closer}`"));
        }
        let line = self.line_of(open.span);
        let error = Diagnostic::error(before.span, format!("A `{closer}` is missing after {}.", before.describe()))
            .with_help(format!("The {} on line {line} is never closed.", open.describe()));
        self.fail(error.with_fix(format!("Add `{closer}`"), Span::at(before.span.end), closer))
    }

    /// Explains a word that begins something unreadable, if it is a slip or comes from another language.
    pub(super) fn misspelt(&self, word: &Token) -> Option<Diagnostic> {
        let language = if self.is_java() { "Java" } else { "C" };
        let error = Diagnostic::error(word.span, format!("{} is not a keyword of {language}.", word.describe()));
        match (&*word.text, self.dialect) {
            _ if !self.is_name(word) => None,
            ("def", _) => Some(error.with_help("This looks like Python. Faultline reads Java and C.")),
            ("function" | "let", _) => Some(error.with_help("This looks like JavaScript. Faultline reads Java and C.")),
            ("using" | "namespace" | "template", _) => {
                Some(error.with_help("This looks like C++, which is not supported. Faultline reads Java and C."))
            }
            ("class" | "public" | "private" | "import" | "package", Dialect::C) => {
                Some(error.with_help("If this program is in Java, choose Java as its language."))
            }
            ("unsigned" | "struct" | "typedef" | "extern", Dialect::Java) => {
                Some(error.with_help("If this program is in C, choose C as its language."))
            }
            (text, _) => intended_keyword(text, self.dialect).map(|meant| error.with_correction(word.span, meant)),
        }
    }

    /// Refuses a word that stands where a type should, if it is no class but a misspelt keyword.
    pub(super) fn check_type_name(&mut self, word: &Token) -> Parsed<()> {
        let is_class = word.text.starts_with(char::is_uppercase)
            && !word.is_any(&["Int", "Void", "Return", "Public", "Static", "Char"])
            && !(word.is("Class") && self.ahead(2).is_any(&["{", "extends", "implements"]));
        // The search for a near keyword is costly, and nearly every word here is a class.
        if is_class {
            return Ok(());
        }
        self.misspelt(word).map_or(Ok(()), |error| self.fail(error))
    }

    /// Refuses a statement that stands where a declaration should.
    pub(super) fn check_not_statement(&mut self) -> Parsed<()> {
        let (first, second) = (self.peek(), self.ahead(1));
        let is_statement = first
            .is_any(&["if", "else", "for", "while", "do", "switch", "return", "System", "printf", "scanf"])
            || (self.is_name(first) && second.is_any(&["=", "+=", "-=", "++", "--"]));
        if !is_statement {
            return Ok(());
        }
        let function = if self.is_java() { "method" } else { "function" };
        let error = Diagnostic::error(first.span, format!("This statement is outside any {function}."))
            .with_help(format!("Put it inside a {function}, or look above it for a `}}` too many."));
        self.fail(error)
    }

    /// Refuses `int f(int x); { ... }`, just after its `;`.
    pub(super) fn check_no_body_follows(&mut self) {
        if self.is("{") {
            let span = self.previous().span;
            let error = Diagnostic::error(span, "This `;` cuts the function off from its body.");
            self.report(error.with_fix("Remove the `;`", span, ""));
        }
    }
}
