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
    /// The cell is not a value. It is acceptable only in a column of strings.
    Text,
    /// The cell looks like a value but cannot be read safely. The first text says what is wrong, and follows the cell's
    /// text in a sentence. The second says how to put it right.
    Unclear(&'static str, &'static str),
}

impl Marks {
    /// For a value that stands alone, with no other cells to go by.
    pub(super) const USUAL: Self = Self { comma_is_decimal: false, point_is_decimal: true };

    /// Infers the decimal mark from a table's cells. `2,5` shows that the comma is a decimal mark, but `2,500` shows
    /// nothing, since its comma may separate thousands.
    pub(super) fn of<'a>(cells: impl Iterator<Item = &'a str>, delimiter: char) -> Self {
        let (mut comma, mut point) = (false, false);
        for cell in cells {
            comma |= is_decimal(cell, ',') && !may_be_thousands(cell, ',');
            point |= is_decimal(cell, '.') && !may_be_thousands(cell, '.');
        }
        // A spreadsheet puts semicolons between cells only where the comma is the decimal mark. So with semicolons, a
        // point counts as a decimal mark only if some cell shows that it is one.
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

/// Splits a decimal number at `mark`, dropping its sign. Returns `None` unless there are digits on both sides. An
/// exponent stays with the second half.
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
