//! Edits that the runs themselves dictate: the text and formats of prints, stray prints, and missing initialisers.

use super::Survey;
use crate::base::session::Spelling;
use crate::services::mutate::{Kind, Mutation, Outline};
use crate::services::printout::{Misprints, Part};
use faultline_ir::{Conversion, Format, PrintPiece, Program, Scalar, SiteId, Span};
use faultline_syntax::ast::{Expr, ExprKind, StmtKind};

pub(crate) fn edits(outline: &Outline, program: &Program, survey: &Survey) -> Vec<Mutation> {
    let mut edits = Vec::new();
    for (&site, demands) in &survey.misprints.sites {
        let span = program.sites[site].span;
        let mut statements = outline.statements.iter().filter_map(|&(statement, in_block)| match &statement.kind {
            StmtKind::Expr(call) if call.span == span => Some((statement, in_block, call)),
            _ => None,
        });
        let Some((statement, in_block, call)) = statements.next() else { continue };
        if demands.is_stray() {
            edits.push(Mutation { kind: Kind::Text, ..outline.removal(statement, in_block) });
        }
        edits.extend(demands.wordings.iter().filter_map(|wording| reworded(outline, program, site, call, wording)));
    }
    let unset = outline.variables.iter().filter(|declared| survey.uninitialised.contains(&declared.name.span));
    for variable in unset.filter_map(|declared| declared.variable).filter(|variable| variable.value.is_none()) {
        edits.push(outline.mutation(Kind::InitialValue, Span::at(variable.span.end), " = 0", variable.span));
    }
    edits
}

/// Rewrites a call so that it prints `wording`.
fn reworded(outline: &Outline, program: &Program, site: SiteId, call: &Expr, wording: &[Part]) -> Option<Mutation> {
    let ExprKind::Call { name, arguments, .. } = &call.kind else { return None };
    let mut prints = Misprints::prints(program).filter(|(other, _)| *other == site);
    let (_, pieces) = prints.next().filter(|_| prints.next().is_none())?;
    let mut parts = Vec::new();
    for part in wording {
        parts.push(match *part {
            Part::Text(ref text) => Written::Text(String::from_utf8(text.clone()).ok()?),
            Part::Value(index, other) => {
                let PrintPiece::Value { value, format } = pieces[index] else { return None };
                let value = &program.exprs[value];
                let argument = arguments.iter().find(|argument| argument.span.contains(value.span))?;
                let code = if outline.spelling.prints_by_concatenation { value.span } else { argument.span };
                Written::Value { code: outline.text(code), ty: value.ty, format: other.unwrap_or(format) }
            }
        });
    }
    // Two numbers with nothing between them could spell the expected text only by chance.
    let is_number = |part: &Written| matches!(part, Written::Value { format, .. } if !matches!(format.conversion, Conversion::Char | Conversion::String));
    if parts.windows(2).any(|pair| pair.iter().all(is_number)) {
        return None;
    }
    let is_natural =
        parts.iter().all(|part| !matches!(part, Written::Value { format, .. } if *format != Format::default()));
    let (format, values) = printf_arguments(&parts, outline.spelling);
    let is_same =
        |first: usize| values.iter().copied().eq(arguments[first + 1..].iter().map(|it| outline.text(it.span)));
    let literal = arguments.iter().position(|argument| matches!(argument.kind, ExprKind::String(_)));
    let (span, text) = match literal {
        Some(first) if name.text.ends_with("printf") && is_same(first) => (arguments[first].span, format),
        _ if outline.spelling.prints_by_concatenation && is_natural => {
            (Span::new(name.span.start, call.span.end), concatenated_print(parts))
        }
        _ => (
            Span::new(name.span.start, call.span.end),
            format!("printf({})", [&[format.as_str()], &values[..]].concat().join(", ")),
        ),
    };
    Some(outline.mutation(Kind::Text, span, text, span))
}

enum Written<'a> {
    Text(String),
    Value { code: &'a str, ty: Scalar, format: Format },
}

fn printf_arguments<'a>(parts: &[Written<'a>], spelling: &Spelling) -> (String, Vec<&'a str>) {
    let (mut text, mut values) = (String::new(), Vec::new());
    for part in parts {
        match part {
            Written::Text(literal) => text += &literal.replace('%', "%%"),
            Written::Value { code, ty, format } => {
                text += &directive(spelling, *ty, format);
                values.push(*code);
            }
        }
    }
    (quoted(&text), values)
}

fn concatenated_print(mut parts: Vec<Written>) -> String {
    let ends_line = matches!(parts.last_mut(), Some(Written::Text(text)) if text.ends_with('\n'));
    if ends_line && let Some(Written::Text(text)) = parts.last_mut() {
        text.pop();
    }
    parts.retain(|part| !matches!(part, Written::Text(text) if text.is_empty()));
    let operand = |part: &Written| match part {
        Written::Text(text) => quoted(text),
        Written::Value { code, .. } if parts.len() > 1 && code.contains(|c| "+-<>=&|^?".contains(c)) => {
            format!("({code})")
        }
        Written::Value { code, .. } => (*code).to_owned(),
    };
    let starts_with_sum = matches!(parts[..], [Written::Value { .. }, Written::Value { .. }, ..]);
    let operands: Vec<_> = starts_with_sum.then(|| quoted("")).into_iter().chain(parts.iter().map(operand)).collect();
    format!("{}({})", if ends_line { "println" } else { "print" }, operands.join(" + "))
}

fn directive(spelling: &Spelling, ty: Scalar, format: &Format) -> String {
    let flags = [
        (format.left_align, '-'),
        (format.plus_sign, '+'),
        (format.space_sign, ' '),
        (format.alternate, '#'),
        (format.group_digits, ','),
        (format.zero_pad, '0'),
    ];
    let flags: String = flags.into_iter().filter_map(|(is_set, flag)| is_set.then_some(flag)).collect();
    let width = format.width.map(|width| width.to_string()).unwrap_or_default();
    let is_usual = |&digits: &u32| digits == 6 && format.conversion == Conversion::Fixed;
    let precision =
        format.precision.filter(|digits| !is_usual(digits)).map(|digits| format!(".{digits}")).unwrap_or_default();
    let size = if matches!(ty, Scalar::Int { bits: 64, .. }) { spelling.long_directive_prefix } else { "" };
    let letter = match format.conversion {
        Conversion::Decimal if !ty.is_signed() => spelling.unsigned_directive,
        Conversion::Decimal => 'd',
        Conversion::Octal => 'o',
        Conversion::Hex => 'x',
        Conversion::Char => 'c',
        Conversion::Natural | Conversion::String => 's',
        Conversion::Fixed => 'f',
        Conversion::Exponent => 'e',
        Conversion::General => 'g',
        Conversion::Address => 'p',
    };
    format!("%{flags}{width}{precision}{size}{}", if format.upper_case { letter.to_ascii_uppercase() } else { letter })
}

pub(super) fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '\n' | '\t' | '\r' | '"' | '\\' => c.escape_default().to_string(),
        _ if c.is_ascii_control() => format!("\\{:03o}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
