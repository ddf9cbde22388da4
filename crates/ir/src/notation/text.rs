//! Text that knows how tightly it binds, so that it gets no more parentheses than a reader needs.

use crate::Scalar;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    /// A quantifier or a `?:`, which reaches as far right as it can.
    Open,
    Implies,
    Or,
    And,
    Comparison,
    /// Java and C rank these in ways that few remember, so their operands are bracketed.
    Bits,
    Sum,
    Product,
    Prefix,
    Atom,
}

#[derive(Clone)]
pub(super) struct Text {
    pub(super) text: String,
    pub(super) precedence: Precedence,
}

impl Text {
    pub(super) fn atom(text: impl Into<String>) -> Self {
        Self { text: text.into(), precedence: Precedence::Atom }
    }

    pub(super) fn versioned(name: &str, version: u32) -> Self {
        let low = |digit: char| char::from_u32(u32::from('₀') + digit.to_digit(10)?);
        Self::atom(name.chars().chain(version.to_string().chars().filter_map(low)).collect::<String>())
    }

    pub(super) fn constant(ty: Scalar, bits: u64) -> Self {
        let text = match ty {
            Scalar::Bool => (bits != 0).to_string(),
            Scalar::Int { .. } | Scalar::Integer => ty.integer(bits).to_string(),
            Scalar::Float => format!("{:?}", f32::from_bits(bits as u32)),
            Scalar::Double => format!("{:?}", f64::from_bits(bits)),
            Scalar::Pointer => "null".to_owned(),
        };
        match text.strip_prefix('-') {
            Some(magnitude) => Self::atom(magnitude).prefixed("−"),
            None => Self::atom(text),
        }
    }

    /// A character that can be read is written in quotes, and any other as its number.
    pub(super) fn character(bits: u64) -> Self {
        match u8::try_from(bits) {
            Ok(code @ (b' '..=b'~' | b'\n' | b'\t')) => Self::atom(format!("{:?}", char::from(code))),
            _ => Self::constant(Scalar::INT, bits),
        }
    }

    /// In parentheses, if it binds less tightly than `least`.
    pub(super) fn at_least(self, least: Precedence) -> String {
        if self.precedence < least { format!("({})", self.text) } else { self.text }
    }

    pub(super) fn prefixed(self, operator: &str) -> Self {
        Self { text: format!("{operator}{}", self.at_least(Precedence::Atom)), precedence: Precedence::Prefix }
    }

    pub(super) fn infix(self, operator: &str, precedence: Precedence, right: Self) -> Self {
        use Precedence::*;
        let (least_left, least_right) = match precedence {
            Open | Implies => (Or, Open),
            // A conjunction among disjuncts is easier to find in parentheses.
            Or => (
                if self.precedence == Or { Or } else { Comparison },
                if right.precedence == Or { Or } else { Comparison },
            ),
            And => (And, And),
            Comparison => (Sum, Sum),
            Sum => (Sum, Product),
            Product => (Product, Prefix),
            Bits | Prefix | Atom => (Prefix, Prefix),
        };
        Self { text: format!("{} {operator} {}", self.at_least(least_left), right.at_least(least_right)), precedence }
    }

    pub(super) fn call(function: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::atom(format!("{function}({})", list(arguments)))
    }
}

pub(super) fn list(items: impl IntoIterator<Item = Text>) -> String {
    items.into_iter().map(|item| item.text).collect::<Vec<_>>().join(", ")
}

pub(super) fn type_name(ty: Scalar) -> String {
    match ty {
        Scalar::Bool => "boolean".to_owned(),
        Scalar::Integer => "integer".to_owned(),
        Scalar::Int { bits: 16, signed: false } | Scalar::Int { bits: 8, signed: true } => "char".to_owned(),
        Scalar::Int { bits, signed } => {
            let name =
                [(8, "char"), (16, "short"), (32, "int")].iter().find(|it| it.0 == bits).map_or("long", |it| it.1);
            format!("{}{name}", if signed { "" } else { "unsigned " })
        }
        Scalar::Float => "float".to_owned(),
        Scalar::Double => "double".to_owned(),
        Scalar::Pointer => "pointer".to_owned(),
    }
}
