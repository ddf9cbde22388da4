//! A fact in Daikon's notation, and as a JML or ACSL expression.

use super::fact::{Fact, compares};
use super::points::{ProgramPoint, Variable};
use super::views::View;
use crate::base::order::Order;
use crate::base::session::{Quantified, Spelling};
use faultline_ir::{CompareOp, Scalar};

#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    pub(super) point: &'a ProgramPoint,
    pub(super) spelling: &'a Spelling,
    /// Whether to write code for a contract. If not, facts are written in Daikon's notation.
    pub(super) is_code: bool,
}

impl Wording<'_> {
    pub(super) fn fact(self, fact: &Fact) -> String {
        let (numbers, arrays) = (&self.point.numbers, &self.point.arrays);
        let name = |index: usize| if self.is_code { &numbers[index].code } else { &numbers[index].text };
        let constant = |index: usize, value| self.constant(numbers[index].ty, value);
        let null = if self.is_code { self.spelling.contract_null } else { "null" };
        match *fact {
            Fact::Bound(x, op, value) if let View::Constant(class, names) = &numbers[x].view => {
                let constants = (0..).zip(names.iter()).filter(|&(position, _)| compares(position, op, value));
                constants.map(|(_, it)| format!("{} == {class}.{it}", name(x))).collect::<Vec<_>>().join(" || ")
            }
            Fact::Compare(x, op, y) if numbers[x].view == View::Text => {
                format!("{}{}.equals({})", if op == CompareOp::Equal { "" } else { "!" }, name(x), name(y))
            }
            Fact::Bound(x, op, value) if numbers[x].ty == Scalar::Pointer => {
                format!("{} {} {null}", name(x), if compares(0, op, value) { "==" } else { "!=" })
            }
            Fact::Compare(x, op, y) if numbers[x].ty == Scalar::Pointer && numbers[x].view == View::Plain => {
                format!("({} != {null}) {} ({} != {null})", name(x), op.symbol(), name(y))
            }
            Fact::Bound(x, op, value) => format!("{} {} {}", name(x), op.symbol(), constant(x, value)),
            Fact::OneOf(x, ref values) if self.is_code => {
                let each: Vec<_> =
                    values.iter().map(|&value| self.fact(&Fact::Bound(x, CompareOp::Equal, value))).collect();
                each.join(" || ")
            }
            Fact::OneOf(x, ref values) => {
                format!(
                    "{} one of {{ {} }}",
                    name(x),
                    values.iter().map(|&it| constant(x, it)).collect::<Vec<_>>().join(", ")
                )
            }
            Fact::Remainder(x, modulus, rest) => {
                format!("{} % {} == {}", name(x), constant(x, modulus), constant(x, rest))
            }
            Fact::Compare(x, op, y) => format!("{} {} {}", name(x), op.symbol(), name(y)),
            Fact::Linear(ref terms, constant) => {
                linear(terms.iter().map(|&(factor, x)| (factor, name(x).as_str())), constant)
            }
            Fact::Multiple(x, y) => format!("{} % {} == 0", name(x), name(y)),
            Fact::Square(x, y) if self.is_code => format!("{} == {1} * {1}", name(x), name(y)),
            Fact::Square(x, y) => format!("{} == {}**2", name(x), name(y)),
            Fact::ElementsBound(a, op, value) => self.elements(&arrays[a], op, &self.constant(arrays[a].ty, value)),
            Fact::Elements(a, op, x) => self.elements(&arrays[a], op, name(x)),
            Fact::Sorted(a, op) if self.is_code => self.sorted(&arrays[a], op.symbol()),
            Fact::Sorted(a, op) => format!("{} sorted by {}", arrays[a].text, op.symbol()),
            Fact::Member(x, a) if self.is_code => {
                self.for_some(&arrays[a], |k| format!("{} == {}", at(&arrays[a], k), name(x)))
            }
            Fact::Member(x, a) => format!("{} in {}", name(x), arrays[a].text),
            Fact::Same(a, b) if self.is_code => self.paired(&arrays[a], &arrays[b], str::to_owned),
            Fact::Same(a, b) => format!("{} == {}", arrays[a].text, arrays[b].text),
            Fact::Reversed(a, b) if self.is_code => {
                self.paired(&arrays[a], &arrays[b], |k| format!("{} - 1 - {k}", arrays[a].length))
            }
            Fact::Reversed(a, b) => format!("{} is the reverse of {}", arrays[a].text, arrays[b].text),
            Fact::Implies(ref premise, ref conclusion) => {
                format!("{} ==> {}", self.fact(premise), self.fact(conclusion))
            }
        }
    }

    fn constant(self, ty: Scalar, value: i64) -> String {
        match (ty, self.spelling.truth_values) {
            (Scalar::Bool, Some(words)) => words[usize::from(value != 0)].to_owned(),
            _ if self.is_code && i32::try_from(value).is_err() => format!("{value}{}", self.spelling.long_suffix),
            _ => value.to_string(),
        }
    }

    fn elements(self, array: &Variable, op: CompareOp, other: &str) -> String {
        if !self.is_code {
            return format!("{} elements {} {other}", array.text, op.symbol());
        }
        self.for_all(0, array, |k| format!("{} {} {other}", at(array, k), op.symbol()))
    }

    fn sorted(self, array: &Variable, symbol: &str) -> String {
        self.for_all(1, array, |k| format!("{} {symbol} {}", at(array, &format!("{k} - 1")), at(array, k)))
    }

    /// The claim that two arrays are equally long, and that each element of `a` equals the element of `b` at the index
    /// that `other` makes.
    fn paired(self, a: &Variable, b: &Variable, other: impl Fn(&str) -> String) -> String {
        let all = self.for_all(0, a, |k| format!("{} == {}", at(a, k), at(b, &other(k))));
        if a.length == b.length { all } else { format!("{} == {} && {all}", a.length, b.length) }
    }

    /// The claim that `body` holds at every index of an array from `first` on.
    fn for_all(self, first: u32, array: &Variable, body: impl Fn(&str) -> String) -> String {
        let (variable, end) = (self.unused_name(), &array.length);
        (self.spelling.quantified)(Quantified { for_all: true, variable, first, end, body: &body(variable) })
    }

    /// The claim that `body` holds at some index of an array.
    fn for_some(self, array: &Variable, body: impl Fn(&str) -> String) -> String {
        let (variable, end) = (self.unused_name(), &array.length);
        (self.spelling.quantified)(Quantified { for_all: false, variable, first: 0, end, body: &body(variable) })
    }

    /// A name for a quantifier's variable that hides none of the point's own.
    fn unused_name(self) -> &'static str {
        let variables = || self.point.numbers.iter().chain(&self.point.arrays);
        let is_taken = |name: &str| variables().any(|it| it.text.split(['(', ')', '[']).any(|word| word == name));
        ["k", "m", "p", "q"].into_iter().find(|name| !is_taken(name)).unwrap_or("index_")
    }
}

fn at(array: &Variable, index: &str) -> String {
    array.code.replace('#', index)
}

/// Writes an equation solved for its first variable. Terms that are added come before those that are subtracted, as in
/// `x == y + 1 - z`.
fn linear<'a>(mut terms: impl Iterator<Item = (i128, &'a str)>, constant: i128) -> String {
    let scaled = |factor: i128, name: &str| match (factor.abs(), name) {
        (size, "") => size.to_string(),
        (1, _) => name.to_owned(),
        (size, _) => format!("{size} * {name}"),
    };
    let Some((lead, name)) = terms.next() else { return String::new() };
    let mut right: Vec<_> =
        terms.chain([(constant, "")]).map(|(factor, name)| (-factor * lead.signum(), name)).collect();
    right.retain(|term| term.0 != 0);
    right.order_by_key(|term| term.0 < 0);
    let mut text = format!("{} == ", scaled(lead, name));
    for (index, (factor, name)) in right.into_iter().enumerate() {
        text += [["", "-"], [" + ", " - "]][usize::from(index > 0)][usize::from(factor < 0)];
        text += &scaled(factor, name);
    }
    text
}

/// Turns those parts of Daikon's notation that a contract lacks into ones that it has.
pub(super) fn claim_as_code(point: &ProgramPoint, spelling: &Spelling, claim: &str) -> String {
    let (wording, mut code) =
        (Wording { point, spelling, is_code: true }, claim.trim().trim_end_matches(';').to_owned());
    for array in &point.arrays {
        code = code.replace(&format!("size({})", array.text), &array.length);
        if let Some(symbol) = code.strip_prefix(&format!("{} sorted by ", array.text)) {
            return wording.sorted(array, symbol);
        }
    }
    if let Some((name, values)) = code.split_once(" one of ")
        && !name.contains(' ')
        && let Some(values) = values.trim().strip_prefix('{').and_then(|values| values.strip_suffix('}'))
    {
        code = values.split(',').map(|value| format!("{name} == {}", value.trim())).collect::<Vec<_>>().join(" || ");
    }
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let has_pointers =
        point.numbers.iter().any(|it| it.ty == Scalar::Pointer) && !code.contains(spelling.contract_null);
    let words = code.split_inclusive(|character| !is_word(character));
    let translated = |word: &str| match word.strip_prefix("return").filter(|rest| !rest.starts_with(is_word)) {
        Some(rest) => format!("\\result{rest}"),
        None if has_pointers && word.trim_end_matches(|it| !is_word(it)) == "null" => {
            word.replacen("null", spelling.contract_null, 1)
        }
        None => if word == "orig(" { "\\old(" } else { word }.to_owned(),
    };
    words.map(translated).collect()
}
