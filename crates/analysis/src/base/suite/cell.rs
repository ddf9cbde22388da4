//! The value in one cell of a table, where a comma may be a decimal mark.

use faultline_api::Value;

use super::scalar::scalar;
use super::typed;

/// What a table's own numbers show about its decimal mark.
#[derive(Clone, Copy)]
pub(super) struct Marks {
    comma_is_decimal: bool,
    point_is_decimal: bool,
}

pub(super) enum Cell {
    Empty,
    Value(Value),
    /// Not a value, unless the column is one of strings.
    Text,
    /// What is wrong, to follow the cell's text in a sentence, and the cure.
    Unclear(&'static str, &'static str),
}

impl Marks {
    /// `2,5` shows that the comma is a decimal mark, but `2,500` shows nothing.
    pub(super) fn of<'a>(cells: impl Iterator<Item = &'a str>, delimiter: char) -> Self {
        let (mut comma, mut point) = (false, false);
        for cell in cells {
            comma |= is_decimal(cell, ',') && !may_be_thousands(cell, ',');
            point |= is_decimal(cell, '.') && !may_be_thousands(cell, '.');
        }
        // Spreadsheets put semicolons between cells just where the comma is the decimal mark.
        Marks { comma_is_decimal: comma && !point, point_is_decimal: !comma && (point || delimiter != ';') }
    }

    pub(super) fn read(self, cell: &str) -> Cell {
        const AMBIGUOUS: Cell = Cell::Unclear(
            "could be a fraction or a number of thousands",
            "Leave out a thousands separator, or add a zero to the end of a fraction.",
        );
        if cell.is_empty() {
            Cell::Empty
        } else if (may_be_thousands(cell, ',') && !self.comma_is_decimal)
            || (may_be_thousands(cell, '.') && !self.point_is_decimal)
        {
            AMBIGUOUS
        } else if is_decimal(cell, ',') {
            scalar(&cell.replace(',', ".")).map_or(Cell::Text, Cell::Value)
        } else if let Ok(value) = typed::value(cell) {
            Cell::Value(value)
        } else if cell.starts_with(['[', '{']) {
            Cell::Unclear("is not a well-formed array", r#"Write an array as `[1, 2, 3]`, and a string as `"""[a"""`."#)
        } else if cell.contains(|c: char| c.is_ascii_digit())
            && cell.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ",.'+-()".contains(c))
            && !cell.trim_matches('-').contains('-')
        {
            Cell::Unclear("is not one plain number", "Write a number as `-1234.5`, and an array as `[1, 2, 3]`.")
        } else {
            Cell::Text
        }
    }
}

/// The digits on each side of the mark, without a sign or an exponent.
fn halves(cell: &str, mark: char) -> Option<(&str, &str)> {
    let (whole, fraction) = cell.trim_start_matches(['+', '-', '−']).split_once(mark)?;
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    (is_digits(whole) && fraction.split(['e', 'E']).next().is_some_and(is_digits)).then_some((whole, fraction))
}

fn is_decimal(cell: &str, mark: char) -> bool {
    halves(cell, mark).is_some()
}

fn may_be_thousands(cell: &str, mark: char) -> bool {
    halves(cell, mark).is_some_and(|(whole, fraction)| {
        whole.len() <= 3 && !whole.starts_with('0') && fraction.len() == 3 && !fraction.contains(['e', 'E'])
    })
}
