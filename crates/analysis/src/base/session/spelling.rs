//! How each language spells the code and the advice that Faultline writes for people.
//!
//! What a program means is in [`faultline_ir::Semantics`]. These tables only choose words.

use faultline_ir::Dialect;

pub(crate) struct Spelling {
    pub(crate) language: &'static str,
    /// The keyword that hides a function from other files.
    pub(crate) private: &'static str,
    /// A sentence for someone whose program needs a constructor.
    pub(crate) how_to_add_constructor: &'static str,
    pub(crate) null: &'static str,
    pub(crate) loop_invariant: &'static str,
    pub(crate) quantified: fn(Quantified) -> String,
    /// The words for false and true. Without them, a truth value is written as a number.
    pub(crate) truth_values: Option<[&'static str; 2]>,
    /// The null pointer, in a contract.
    pub(crate) contract_null: &'static str,
    /// What stands between a pointer and a field of what it points to.
    pub(crate) field_selector: &'static str,
    /// What follows a literal that is too large for an `int`.
    pub(crate) long_suffix: &'static str,
    /// The names of the least and the greatest `int`, and the header that a program must include to use them.
    pub(crate) int_extremes: [&'static str; 2],
    pub(crate) header_of_extremes: Option<&'static str>,
    /// The types that a repair may try in place of `int`.
    pub(crate) replacements_for_int: &'static [&'static str],
    /// The library's functions for an absolute value, and for the greater and the lesser of two numbers.
    pub(crate) absolute_values: &'static [&'static str],
    pub(crate) extremes_of_two: &'static [&'static str],
    /// The statement that ends a line of output.
    pub(crate) prints_line_break: &'static str,
    /// A print can join text and values with `+`, so one argument may hold several values.
    pub(crate) prints_by_concatenation: bool,
    /// In a directive of `printf`, what stands before the letter if the integer has 64 bits.
    pub(crate) long_directive_prefix: &'static str,
    /// The letter of the directive that prints an unsigned integer in decimal.
    pub(crate) unsigned_directive: char,
    /// A word as it is put at the end of a name.
    pub(crate) name_ending: fn(&str) -> String,
}

/// The claim that `body` holds for all, or for some, `variable` from `first` up to but not including `end`.
pub(crate) struct Quantified<'a> {
    pub(crate) for_all: bool,
    pub(crate) variable: &'a str,
    pub(crate) first: u32,
    pub(crate) end: &'a str,
    pub(crate) body: &'a str,
}

const JAVA: Spelling = Spelling {
    language: "Java",
    private: "private",
    how_to_add_constructor: "Give the class fields, a constructor, and methods with `requires` clauses.",
    null: "null",
    loop_invariant: "loop_invariant",
    quantified: in_jml,
    truth_values: Some(["false", "true"]),
    contract_null: "null",
    field_selector: ".",
    long_suffix: "L",
    int_extremes: ["Integer.MIN_VALUE", "Integer.MAX_VALUE"],
    header_of_extremes: None,
    replacements_for_int: &["long", "double"],
    absolute_values: &["Math.abs"],
    extremes_of_two: &["Math.max", "Math.min"],
    prints_line_break: "System.out.println();",
    prints_by_concatenation: true,
    long_directive_prefix: "",
    unsigned_directive: 'd',
    name_ending: |word| word[..1].to_uppercase() + &word[1..],
};

const C: Spelling = Spelling {
    language: "C",
    private: "static",
    how_to_add_constructor: "Write `//@ constructor` above the function that sets up the globals.",
    null: "NULL",
    loop_invariant: "loop invariant",
    quantified: in_acsl,
    truth_values: None,
    contract_null: "\\null",
    field_selector: "->",
    long_suffix: "",
    int_extremes: ["INT_MIN", "INT_MAX"],
    header_of_extremes: Some("limits.h"),
    replacements_for_int: &["long", "float", "double"],
    absolute_values: &["abs", "fabs"],
    extremes_of_two: &[],
    prints_line_break: "printf(\"\\n\");",
    prints_by_concatenation: false,
    long_directive_prefix: "l",
    unsigned_directive: 'u',
    name_ending: |word| format!("_{word}"),
};

impl Spelling {
    pub(crate) fn of(dialect: Dialect) -> &'static Self {
        match dialect {
            Dialect::Java => &JAVA,
            Dialect::C => &C,
        }
    }
}

fn in_jml(Quantified { for_all, variable, first, end, body }: Quantified) -> String {
    let word = if for_all { "forall" } else { "exists" };
    format!("(\\{word} int {variable}; {first} <= {variable} && {variable} < {end}; {body})")
}

fn in_acsl(Quantified { for_all, variable, first, end, body }: Quantified) -> String {
    let (word, connective) = if for_all { ("forall", "==>") } else { ("exists", "&&") };
    format!("(\\{word} integer {variable}; {first} <= {variable} < {end} {connective} {body})")
}
