//! Joins a C file to those before it, so that it means what it would if it were compiled alone and then linked.

use crate::Span;
use crate::token::{Kind, Token};
use rustc_hash::FxHashSet;

/// The tokens of a file as they are to follow the `earlier` ones. `own` is its place, without that of its headers.
///
/// Its `static` names become ones that no other file can write, and the types that it repeats are left out.
pub(super) fn joined<'s>(tokens: Vec<Token<'s>>, own: Span, earlier: &[Token]) -> Vec<Token<'s>> {
    let known: FxHashSet<_> = declarations(earlier).filter(|it| defines_only_a_type(it)).map(spelling).collect();
    let new: Vec<_> = declarations(&tokens).filter(|it| !known.contains(&spelling(it))).collect();
    let own_ones = new.iter().filter(|declaration| own.contains(declaration[0].span));
    let private: FxHashSet<_> = own_ones.flat_map(|declaration| static_names(declaration)).collect();
    let mut out = new.concat();
    let mut struct_depths = Vec::new();
    for at in 0..out.len() {
        let before = |back: usize| at.checked_sub(back).map_or("", |index| &out[index].text);
        let is_member = matches!(before(1), "." | "->" | "struct" | "enum") || struct_depths.last() == Some(&true);
        match &*out[at].text {
            "{" => struct_depths.push(before(1) == "struct" || before(2) == "struct"),
            "}" => drop(struct_depths.pop()),
            name if private.contains(name) && !is_member => out[at].text = private_name(name, own).into(),
            _ => {}
        }
    }
    out
}

/// No program can write this sign, which sets a name apart from those of other files.
pub(crate) const PRIVATE: char = '·';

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
    let (parameters, arguments) = match tokens.get(name + 2).is_some_and(|it| it.is_any(&[")", "void"])) {
        true => ("void", ""),
        false => ("int argc , char * * argv", "argc , argv"),
    };
    let returns = if name > 0 && tokens[name - 1].is("void") { "" } else { "return" };
    let adopted = private_name("main", Span::at(end));
    let text = format!("int main ( {parameters} ) {{ {returns} {adopted} ( {arguments} ) ; }}");
    tokens[name].text = adopted.into();
    tokens.extend(text.split_whitespace().map(|word| {
        let kind = if word.starts_with(char::is_alphabetic) { Kind::Word } else { Kind::Punctuation };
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

/// The names that a declaration declares, if it is `static`.
fn static_names<'t>(declaration: &'t [Token]) -> Vec<&'t str> {
    let (mut names, mut depth, mut is_static, mut has_name) = (Vec::new(), 0usize, false, false);
    for (at, token) in declaration.iter().enumerate() {
        match &*token.text {
            "static" if depth == 0 => is_static = true,
            // The bracket of `(*name)` belongs to the declarator, so the name is still to come.
            "(" if depth == 0 && !has_name => {}
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            "," if depth == 0 => has_name = false,
            name if depth == 0 && !has_name && token.kind == Kind::Word && follows_a_name(&declaration[at + 1..]) => {
                has_name = true;
                names.extend(is_static.then_some(name));
            }
            _ => {}
        }
    }
    names
}

/// Whether these tokens may follow a declared name. Those after `int` in `int (*f)(void)` may not.
fn follows_a_name(rest: &[Token]) -> bool {
    match rest {
        [open, next, ..] if open.is("(") => !next.is("*"),
        _ => rest.first().is_some_and(|next| next.is_any(&["[", "=", ",", ";", ")"])),
    }
}
