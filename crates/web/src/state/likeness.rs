//! Tells pasting another program from editing this one.

use std::collections::BTreeSet;

/// Programs are compared by their stretches of this many words and signs, so that layout plays no part.
const STRETCH: usize = 4;
/// Two texts are one program if they have this share of their stretches in common.
const LIKENESS: f64 = 0.6;
const SHORTEST_PROGRAM: usize = 16;
/// Lines that say nothing of which program this is.
const BOILERPLATE: [&str; 5] = ["#include", "import ", "main(", "new Scanner", "return 0;"];
/// A longer line may hold a whole program, and so always counts.
const LONGEST_BOILERPLATE: usize = 80;

/// Whether a text is too short to be a program.
pub(super) fn is_scrap(text: &str) -> bool {
    text.trim().len() < SHORTEST_PROGRAM
}

/// Whether one edit replaced more than half of the text, or found none. Deleting a part of a program replaces nothing.
pub(super) fn is_sweeping(old: &str, new: &str) -> bool {
    let head = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let ends = old.bytes().skip(head).rev().zip(new.bytes().skip(head).rev());
    let kept = head + ends.take_while(|(a, b)| a == b).count();
    let only_deletes = kept == new.len() && !is_scrap(new);
    is_scrap(old) || (2 * kept < old.len() && !only_deletes)
}

pub(super) fn is_same_program(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(tokens);
    let [ones, others] = [&one, &other].map(|tokens| tokens.windows(STRETCH).collect::<BTreeSet<_>>());
    let common = ones.intersection(&others).count();
    one == other || (common > 0 && (2 * common) as f64 >= LIKENESS * (ones.len() + others.len()) as f64)
}

fn tokens(source: &str) -> Vec<&str> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let telling = source
        .lines()
        .filter(|line| line.len() > LONGEST_BOILERPLATE || !BOILERPLATE.iter().any(|text| line.contains(text)));
    let pieces = telling.flat_map(|line| line.split_inclusive(move |character| !is_in_word(character)));
    let word_and_sign =
        pieces.flat_map(|piece| <[_; 2]>::from(piece.split_at(piece.trim_end_matches(|it| !is_in_word(it)).len())));
    word_and_sign.filter(|token| !token.trim().is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SUM: &str = "#include <stdio.h>\nint main(void) {\n  int a, b;\n  scanf(\"%d %d\", &a, &b);\n  \
        printf(\"%d\", a - b);\n  return 0;\n}\n";

    #[test]
    fn a_mended_and_reindented_copy_is_the_same_program() {
        assert!(is_same_program(SUM, &format!("// mine\n{}", SUM.replace("a - b", "a+b").replace("  ", "\t"))));
    }

    #[test]
    fn a_shared_frame_does_not_make_two_programs_one() {
        let other =
            "#include <stdio.h>\nint main(void) {\n  for (int i = 0; i < 3; i++) puts(\"hi\");\n  return 0;\n}\n";
        assert!(is_sweeping(SUM, other) && !is_same_program(SUM, other));
    }

    #[test]
    fn adding_or_deleting_code_sweeps_nothing_away() {
        assert!(!is_sweeping(SUM, &SUM.repeat(5)) && !is_sweeping(&SUM.repeat(5), SUM) && is_sweeping(SUM, ""));
    }
}
