//! Joins a C file to those before it, so that it means what it would if it were compiled alone and then linked.

use crate::Span;
use crate::token::{Kind, Token};
use rustc_hash::FxHashSet;

/// The tokens of a file as they are to follow the `earlier` ones. `own` is its place, without that of its headers.
///
/// The names that are its own become ones that no other file can write, and what it only repeats is left out.
pub(super) fn joined<'s>(tokens: Vec<Token<'s>>, own: Span, earlier: &[Token]) -> Vec<Token<'s>> {
    let types: FxHashSet<_> = declarations(earlier).filter(|it| defines_only_a_type(it)).map(spelling).collect();
    let shared = declarations(earlier).filter(|it| !Declared::by(it).is_static);
    let shared: FxHashSet<_> = shared.map(|it| (it[0].span.start, spelling(it))).collect();
    let is_repeated =
        |it: &[Token]| types.contains(&spelling(it)) || shared.contains(&(it[0].span.start, spelling(it)));
    let new: Vec<_> = declarations(&tokens).filter(|it| !is_repeated(it)).collect();

    let taken: FxHashSet<_> =
        declarations(earlier).map(Declared::by).filter(|it| it.is_static).flat_map(|it| it.defined).collect();
    let mut private = FxHashSet::default();
    for declaration in &new {
        let Declared { defined, announced, is_static } = Declared::by(declaration);
        private.extend(defined.into_iter().filter(|name| is_static || taken.contains(name)));
        private.extend(announced.into_iter().filter(|_| is_static));
        if own.contains(declaration[0].span) {
            private.extend(enum_constants(declaration));
        }
    }
    renamed(new.concat(), &private, own)
}

/// A field or a tag keeps its name, since those are not the names of variables.
fn renamed<'s>(mut tokens: Vec<Token<'s>>, private: &FxHashSet<&str>, file: Span) -> Vec<Token<'s>> {
    // For each bracket that is open, whether it holds the fields of a struct.
    let mut open = Vec::new();
    for at in 0..tokens.len() {
        let before = |back: usize| at.checked_sub(back).map_or("", |index| &tokens[index].text);
        let is_member = matches!(before(1), "." | "->" | "struct" | "enum") || open.last() == Some(&true);
        match &*tokens[at].text {
            "{" => open.push(before(1) == "struct" || before(2) == "struct"),
            "[" => open.push(false),
            "}" | "]" => _ = open.pop(),
            name if private.contains(name) && !is_member => tokens[at].text = private_name(name, file).into(),
            _ => {}
        }
    }
    tokens
}

/// No program can write this sign, which sets a name apart from those of other files.
const PRIVATE: char = '·';

pub(crate) fn as_written(name: &str) -> &str {
    name.split(PRIVATE).next().unwrap_or(name)
}

fn private_name(name: &str, file: Span) -> String {
    format!("{name}{PRIVATE}{}", file.start)
}

/// A run starts in the program. So if a supporting file has `main`, the program gets a `main` that only calls that one.
/// It stands at `end`, the end of the source, where no code of the user's can.
pub(super) fn adopt_main(tokens: &mut Vec<Token>, end: u32) {
    let mut start = 0;
    let heads = declarations(tokens).filter_map(|declaration| {
        let first = start;
        start += declaration.len();
        let name = declaration.iter().position(|token| token.is("(")).and_then(|open| open.checked_sub(1))?;
        (declaration[name].is("main") && declaration.last()?.is("}")).then_some(first + name)
    });
    let [name] = heads.collect::<Vec<_>>()[..] else { return };
    if tokens[name].span.start <= end {
        return;
    }
    let head: Vec<_> = tokens[name + 2..].iter().take_while(|it| !it.is("{")).collect();
    let is_parameter =
        |token: &Token| head.windows(2).take(6).any(|it| it[0].text == token.text && it[1].is_any(&[",", ")", "["]));
    let body = declarations(&tokens[name..]).next().unwrap_or_default().iter().skip(head.len() + 2);
    let (parameters, arguments) = match head.first().is_none_or(|it| it.is_any(&[")", "void"])) {
        true => ("void", ""),
        false if body.filter(|it| it.kind == Kind::Word).any(is_parameter) => {
            ("int argc , char * * argv", "argc , argv")
        }
        // A `main` that hands on its command line would seem to look at it.
        false => ("void", "0 , 0"),
    };
    let returns = if name > 0 && tokens[name - 1].is("void") { "" } else { "return" };
    let adopted = private_name("main", Span::at(end));
    let text = format!("int main ( {parameters} ) {{ {returns} {adopted} ( {arguments} ) ; }}");
    tokens[name].text = adopted.into();
    tokens.extend(text.split_whitespace().map(|word| {
        let kind = match word {
            "0" => Kind::Number,
            _ if word.starts_with(char::is_alphabetic) => Kind::Word,
            _ => Kind::Punctuation,
        };
        Token::new(kind, word.to_owned(), Span::at(end))
    }));
}

/// Cuts tokens after each `;` outside brackets, and after the body of each function.
fn declarations<'t, 's>(tokens: &'t [Token<'s>]) -> impl Iterator<Item = &'t [Token<'s>]> {
    let (mut depth, mut is_body, mut follows_parenthesis) = (0usize, false, false);
    tokens.split_inclusive(move |token| {
        if token.is("{") {
            is_body = if depth == 0 { follows_parenthesis } else { is_body };
            depth += 1;
        } else if token.is("}") {
            depth = depth.saturating_sub(1);
        }
        follows_parenthesis = token.is(")");
        depth == 0 && (token.is(";") || token.kind == Kind::ContractEnd || (token.is("}") && is_body))
    })
}

fn spelling<'t>(declaration: &'t [Token]) -> Vec<&'t str> {
    declaration.iter().map(|token| &*token.text).collect()
}

fn defines_only_a_type(declaration: &[Token]) -> bool {
    match spelling(declaration)[..] {
        ["typedef", ..] | ["struct" | "enum", .., "}", ";"] => {
            !declaration.iter().take_while(|it| !it.is("{")).any(|it| it.is("="))
        }
        _ => false,
    }
}

/// The constants of the `enum`s that a declaration outside functions defines.
fn enum_constants<'t>(declaration: &'t [Token]) -> Vec<&'t str> {
    let head = declaration.iter().take_while(|it| !it.is("{"));
    let (is_enum, open) = (head.clone().any(|it| it.is("enum")), head.count());
    if !is_enum || open == 0 || declaration[open - 1].is_any(&[")", "="]) {
        return Vec::new();
    }
    let within = declaration[open..].windows(2).take_while(|pair| !pair[1].is("}"));
    within.filter(|pair| pair[0].is_any(&["{", ","]) && pair[1].kind == Kind::Word).map(|pair| &*pair[1].text).collect()
}

/// The variables and functions of one declaration.
#[derive(Default)]
struct Declared<'t> {
    defined: Vec<&'t str>,
    /// Those that are only promised, by a prototype or by `extern`.
    announced: Vec<&'t str>,
    is_static: bool,
}

impl<'t> Declared<'t> {
    fn by(declaration: &'t [Token]) -> Self {
        let (mut found, mut depth) = (Self::default(), 0usize);
        let (mut has_name, mut is_extern) = (false, false);
        let has_body = declaration.last().is_some_and(|last| last.is("}"));
        for (at, token) in declaration.iter().enumerate() {
            let (rest, follows_attribute) = (&declaration[at + 1..], at > 0 && declaration[at - 1].is("__attribute__"));
            match &*token.text {
                "typedef" if depth == 0 => return Self::default(),
                "static" if depth == 0 => found.is_static = true,
                "extern" if depth == 0 => is_extern = true,
                "__attribute__" => {}
                // The bracket of `(*name)` belongs to the declarator, so the name is still to come.
                "(" if depth == 0 && !has_name && !follows_attribute => {}
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.saturating_sub(1),
                "," if depth == 0 => has_name = false,
                name if depth == 0 && !has_name && token.kind == Kind::Word && follows_a_name(rest) => {
                    has_name = true;
                    let is_promise = is_extern || (rest[0].is("(") && !has_body);
                    if is_promise { &mut found.announced } else { &mut found.defined }.push(name);
                }
                _ => {}
            }
        }
        found
    }
}

/// Whether these tokens may follow a declared name. Those after `int` in `int (*f)(void)` may not.
fn follows_a_name(rest: &[Token]) -> bool {
    match rest {
        [open, next, ..] if open.is("(") => !next.is("*"),
        _ => rest.first().is_some_and(|next| next.is_any(&["[", "=", ",", ";", ")"])),
    }
}
