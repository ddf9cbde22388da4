//! Macro expansion, after section 6.10.3 of the C standard.
//!
//! A replacement is pushed back on the input to be read again, so only macros within arguments recurse.

use super::{Macro, Outcome, Preprocessor, error};
use crate::ast::Expansion;
use crate::lexer::lex;
use crate::token::{Kind, Token};
use crate::{Dialect, MAX_NESTING, Span};

/// How many tokens the macros of one file may read and write. A long token counts as several.
const MAX_EXPANDED_TOKENS: usize = 1_000_000;

enum Pending<'s> {
    Token(Token<'s>),
    /// The replacement of this macro ends here.
    Leave(usize),
}

/// What is left to read, the next token last.
type Input<'s> = Vec<Pending<'s>>;
type Tokens<'s> = Vec<Token<'s>>;

impl<'s> Preprocessor<'s> {
    pub(super) fn expand(&mut self, tokens: Tokens<'s>, depth: usize) -> Outcome<Tokens<'s>> {
        if !tokens.iter().any(|token| token.kind == Kind::Word && self.macros.contains_key(&*token.text)) {
            return Ok(tokens);
        }
        let mut input: Input = tokens.into_iter().rev().map(Pending::Token).collect();
        let (mut out, mut in_contract) = (Vec::new(), false);
        while let Some(mut token) = self.next(&mut input) {
            in_contract = token.kind == Kind::ContractStart || (in_contract && token.kind != Kind::ContractEnd);
            // In a contract, `assert` begins a clause, whatever the macro of that name does.
            token.is_spent |= in_contract && token.is("assert");
            let found = self.macros.get(&*token.text).filter(|_| !token.is_spent).cloned();
            match found {
                Some(found) if self.active[found.index] => token.is_spent = true,
                Some(found) if found.parameters.is_none() || self.arguments_follow(&mut input) => {
                    self.replace(&token, &found, &mut input, depth)?;
                    continue;
                }
                _ => {}
            }
            out.push(token);
        }
        Ok(out)
    }

    fn next(&mut self, input: &mut Input<'s>) -> Option<Token<'s>> {
        loop {
            match input.pop()? {
                Pending::Token(token) => return Some(token),
                Pending::Leave(index) => self.active[index] = false,
            }
        }
    }

    /// Takes the opening parenthesis, if one comes next.
    fn arguments_follow(&mut self, input: &mut Input<'s>) -> bool {
        let next = self.next(input);
        let follows = next.as_ref().is_some_and(|token| token.is("("));
        input.extend(next.filter(|_| !follows).map(Pending::Token));
        follows
    }

    fn replace(&mut self, name: &Token, found: &Macro<'s>, input: &mut Input<'s>, depth: usize) -> Outcome<()> {
        if depth >= MAX_NESTING {
            return error(name.span, format!("These macros are nested deeper than the limit of {MAX_NESTING}."));
        }
        let (arguments, span) = self.arguments(name, found, input)?;
        self.record(span, found.index);
        let mut replacement = self.substitute(found, &arguments, span, depth)?;
        for (place, token) in replacement.iter_mut().enumerate() {
            token.span = span;
            token.starts_line = place == 0 && name.starts_line;
        }
        self.active[found.index] = true;
        input.push(Pending::Leave(found.index));
        input.extend(replacement.into_iter().rev().map(Pending::Token));
        Ok(())
    }

    /// Reads a macro's arguments, and returns them with the span of the whole use.
    fn arguments(&mut self, name: &Token, found: &Macro, input: &mut Input<'s>) -> Outcome<(Vec<Tokens<'s>>, Span)> {
        let Some(wanted) = found.parameters.as_ref().map(|names| names.len()) else { return Ok((vec![], name.span)) };
        let (mut arguments, mut argument, mut open) = (Vec::new(), Vec::new(), 0);
        let span = loop {
            let Some(token) = self.next(input) else {
                return error(name.span, format!("A `)` is missing after the arguments of {}.", name.describe()));
            };
            self.charge(std::slice::from_ref(&token), name.span)?;
            match &*token.text {
                ")" if open == 0 => break name.span.to(token.span),
                "," if open == 0 && !(found.is_variadic && arguments.len() + 1 == wanted) => {
                    arguments.push(std::mem::take(&mut argument));
                    continue;
                }
                "(" => open += 1,
                ")" => open -= 1,
                _ => {}
            }
            argument.push(token);
        };
        if wanted > 0 || !argument.is_empty() {
            arguments.push(argument);
        }
        if found.is_variadic && arguments.len() + 1 == wanted {
            arguments.push(Vec::new());
        }
        if arguments.len() != wanted {
            let plural = if wanted == 1 { "" } else { "s" };
            let (name, given) = (name.describe(), arguments.len());
            return error(span, format!("The macro {name} takes {wanted} argument{plural}, and is given {given}."));
        }
        Ok((arguments, span))
    }

    /// The body of a macro with the arguments put in, and `#` and `##` applied.
    fn substitute(
        &mut self,
        found: &Macro<'s>,
        arguments: &[Tokens<'s>],
        span: Span,
        depth: usize,
    ) -> Outcome<Tokens<'s>> {
        let argument = |token: &Token| Some(&arguments[*found.parameters.as_ref()?.get(&*token.text)?]);
        let mut out = Vec::new();
        let mut body = found.body.iter().peekable();
        // `joins` is set just after a `##` that has something on its left.
        let (mut joins, mut left_is_empty) = (false, true);
        while let Some(token) = body.next() {
            self.charge(std::slice::from_ref(token), span)?;
            if token.is("##") {
                joins = !left_is_empty;
                continue;
            }
            let quoted = body.peek().filter(|_| token.is("#")).and_then(|next| argument(next));
            let piece = match (quoted, argument(token)) {
                (Some(quoted), _) => vec![stringify(quoted, body.next().unwrap_or(token).span)],
                (_, Some(raw)) if joins || body.peek().is_some_and(|next| next.is("##")) => raw.clone(),
                (_, Some(raw)) => {
                    self.charge(raw, span)?;
                    self.expand(raw.clone(), depth + 1)?
                }
                _ => vec![token.clone()],
            };
            if quoted.or(argument(token)).is_some() {
                self.charge(&piece, span)?;
            }
            left_is_empty = piece.is_empty() && !joins;
            if std::mem::take(&mut joins) {
                self.charge(&out[out.len().saturating_sub(1)..], span)?;
                join(&mut out, piece, span)?;
            } else {
                out.extend(piece);
            }
        }
        Ok(out)
    }

    fn charge(&mut self, tokens: &[Token], span: Span) -> Outcome<()> {
        self.work += tokens.iter().map(|token| 1 + token.text.len() / 16).sum::<usize>();
        if self.work > MAX_EXPANDED_TOKENS {
            return error(span, "Expanding the macros takes more than the limit of 1 million tokens.");
        }
        Ok(())
    }

    /// Notes a use. One that overlaps the last use came out of it, and becomes part of it.
    fn record(&mut self, span: Span, define: usize) {
        match self.expansions.last_mut() {
            Some(last) if span.start < last.span.end => {
                last.span = last.span.to(span);
                last.defines.push(define);
            }
            _ => self.expansions.push(Expansion { span, defines: vec![define] }),
        }
    }
}

/// `#argument`
fn stringify<'s>(tokens: &[Token], span: Span) -> Token<'s> {
    let spaced = tokens.iter().flat_map(|token| [if token.follows_space { " " } else { "" }, &token.text]);
    let text = spaced.collect::<String>().trim_start().replace('\\', "\\\\").replace('"', "\\\"");
    Token::new(Kind::String, format!("\"{text}\""), span)
}

/// `left ## right`, where `left` is the last token of `out`.
fn join<'s>(out: &mut Tokens<'s>, right: Tokens<'s>, span: Span) -> Outcome<()> {
    let mut right = right.into_iter().peekable();
    if out.last().is_some_and(|left| left.is(",")) {
        // As in GNU C, `, ## __VA_ARGS__` loses its comma when there are no such arguments.
        out.pop_if(|_| right.peek().is_none());
    } else if let Some(left) = out.last_mut()
        && let Some(first) = right.next()
    {
        let text = format!("{}{}", left.text, first.text);
        let kind = match &lex(&text, Dialect::C).tokens[..] {
            [one] if one.text == text => one.kind,
            _ => return error(span, format!("`##` cannot join {} and {}.", left.describe(), first.describe())),
        };
        *left = Token::new(kind, text, span);
    }
    out.extend(right);
    Ok(())
}
