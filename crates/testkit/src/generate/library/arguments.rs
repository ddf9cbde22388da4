//! The arguments that stand for the `$names` of a pattern.

use super::Draft;

/// They are few, so that texts often match. One is a negative `char`.
const LETTERS: [&str; 9] = ["a", "a", "b", "A", "B", "_", ",", " ", "\\351"];

/// Gives each `$name` a value of its own.
pub(super) fn fill(pattern: &str, draft: &mut Draft) -> String {
    let mut pieces = pattern.split('$');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) =
            piece.split_at(piece.find(|it: char| !it.is_ascii_lowercase() && it != '_').unwrap_or(piece.len()));
        filled += &argument(name, draft);
        filled += rest;
    }
    filled
}

fn argument(name: &str, draft: &mut Draft) -> String {
    match name {
        "text" => format!("\"{}\"", some_of(&LETTERS, 7, draft)),
        "part" => format!("\"{}\"", some_of(&LETTERS, 2, draft)),
        "similar_texts" => {
            let start = some_of(&LETTERS, 4, draft);
            draft.list(2, |draft| format!("\"{start}{}\"", some_of(&LETTERS, 2, draft)))
        }
        "character" if draft.one_in(4) => draft.pick(&["0", "233", "'a' + 256"]).into(),
        "character" => format!("'{}'", draft.pick(&LETTERS)),
        "byte" => draft.pick(&["0", "1", "-1", "0x80", "0x1234"]).into(),
        "small" => draft.below(4).to_string(),
        "count" => draft.below(9).to_string(),
        "key" => draft.below(20).to_string(),
        "keys" => draft.list(16, |draft| draft.below(20).to_string()),
        "pairs" => draft.list(12, |draft| format!("{{{}, {}.5}}", draft.below(20), draft.below(9))),
        "integer_type" => draft.pick(&["char", "unsigned char", "short", "int", "unsigned", "long"]).into(),
        "integers" => draft.list(12, |draft| draft.pick(&["0", "1", "1", "-2", "258", "0x1122334455667788"]).into()),
        "seed" if draft.one_in(3) => draft.pick(&["0", "1", "2147483647", "2147483648u", "-1"]).into(),
        "seed" => draft.within(i32::MIN + 1..=i32::MAX).to_string(),
        "base" => draft.pick(&[0, 0, 10, 10, 16, 16, 2, 8, 36]).to_string(),
        "integer_text" => integer_text(draft),
        "real_text" => real_text(draft),
        _ => panic!("no argument is called ${name}"),
    }
}

fn some_of(pieces: &[&str], most: usize, draft: &mut Draft) -> String {
    (0..draft.below(most + 1)).map(|_| draft.pick(pieces)).collect()
}

fn spaces_and_sign(draft: &mut Draft) -> &'static str {
    draft.pick(&["", "", "", "-", "-", "+", " ", "\\t\\n-", "- "])
}

fn integer_text(draft: &mut Draft) -> String {
    let digits = match draft.below(6) {
        0 => format!(
            "{}{}",
            draft.pick(&["214748364", "922337203685477580", "1844674407370955161"]),
            draft.within(5..=9)
        ),
        1 | 2 => draft.pick(&["0x", "0X", "0"]).to_owned() + &some_of(&["0", "1", "7", "9", "f", "F", "z"], 4, draft),
        _ => draft.below(100_000).to_string(),
    };
    format!("\"{}{digits}{}\"", spaces_and_sign(draft), draft.pick(&["", "", " 1", ".5", "x"]))
}

fn real_text(draft: &mut Draft) -> String {
    let number = match draft.below(6) {
        0 => draft.pick(&["inf", "INFINITY", "infinite", "in", "nan", "NaN(a_1)", "nan(", ".", "", "e5"]).into(),
        1 => format!(
            "0x{}{}",
            draft.pick(&["", ".", "1", "A.8", ".fffffffffffffff"]),
            draft.pick(&["", "p", "p-3", "P+70"])
        ),
        _ => {
            let (whole, fraction) = (draft.below(1000), draft.below(1 << 30));
            let digits =
                [format!("{whole}"), format!("{whole}."), format!(".{fraction}"), format!("{whole}.{fraction}")];
            draft.pick(&digits) + draft.pick(&["", "", "e", "e+", "e7", "E-42", "e39", "e-320", "e400"])
        }
    };
    format!("\"{}{number}{}\"", spaces_and_sign(draft), draft.pick(&["", "", " 1", ".5", "x"]))
}

/// No line is longer than 10 bytes. There are few enough that a program often reads to the end.
pub(super) fn input(draft: &mut Draft) -> String {
    let lines: Vec<_> = (0..12).map(|_| some_of(&["a", "a", "b", "1", " ", ",", "é"], 5, draft)).collect();
    lines.join("\n") + draft.pick(&["", "\n"])
}
