//! Which of several source files is the program.

use faultline_api::SupportingFile;

/// The file with `main`, or else one that says what it should do, or else the one that uses most of the others. A
/// header is never chosen, and nor is a JUnit class.
pub(crate) fn likeliest_program(files: &[SupportingFile]) -> Option<usize> {
    let merit = |file: &SupportingFile| {
        let (stem, ending) = parts(&file.name);
        let is_used =
            |other: &&SupportingFile| parts(&other.name).0 != stem && file.source.contains(parts(&other.name).0);
        let is_code = ending.eq_ignore_ascii_case("c") || ending.eq_ignore_ascii_case("java");
        let is_specified = ["ensures ", "assert"].iter().any(|word| file.source.contains(word));
        let merit = (is_code, has_main(&file.source), is_specified, files.iter().filter(is_used).count());
        (!ending.eq_ignore_ascii_case("h") && !is_test_class(file)).then_some(merit)
    };
    // The last of equals wins, so going backwards gives the first.
    (0..files.len()).rev().filter_map(|index| Some((index, merit(&files[index])?))).max_by_key(|it| it.1).map(|it| it.0)
}

/// A file that has tests and is not named for them may hold their program too.
pub(crate) fn is_test_class(file: &SupportingFile) -> bool {
    file.name.to_lowercase().contains("test") && faultline_api::is_unit_tests(&file.source)
}

fn parts(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

fn has_main(source: &str) -> bool {
    let defines = |line: &str| {
        line.split_once("main").is_some_and(|(before, after)| {
            let before = before.trim_end();
            let is_typed = before.is_empty() || before.ends_with("int") || before.ends_with("void");
            is_typed && !before.trim_start().starts_with(['/', '*']) && after.trim_start().starts_with('(')
        })
    };
    source.lines().any(defines)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(files: &[(&str, &str)]) -> Option<usize> {
        let file = |&(name, source): &(&str, &str)| SupportingFile { name: name.into(), source: source.into() };
        likeliest_program(&files.iter().map(file).collect::<Vec<_>>())
    }

    #[test]
    fn main_counts_for_most_but_not_in_a_comment_or_a_longer_name() {
        let library = "// int main(void) is elsewhere\nint remain(int n) { assert(n); }";
        assert_eq!(chosen(&[("list.c", library), ("app.c", "int\nmain (void) {}")]), Some(1));
        assert_eq!(chosen(&[("A.java", ""), ("B.java", "  public static void main(String[] a) {}")]), Some(1));
    }

    #[test]
    fn without_main_it_is_the_file_with_a_contract_or_the_one_that_uses_the_others() {
        assert_eq!(chosen(&[("Stack.java", "Node top;"), ("Node.java", "//@ ensures true;")]), Some(1));
        assert_eq!(chosen(&[("Node.java", "class Node {}"), ("Stack.java", "Node top;")]), Some(1));
        assert_eq!(chosen(&[("notes.inc", ""), ("a.c", ""), ("b.c", "")]), Some(1));
    }

    #[test]
    fn a_header_is_never_the_program() {
        assert_eq!(chosen(&[("list.H", "int main(void);"), ("list.c", "")]), Some(1));
        assert_eq!(chosen(&[("list.h", "")]), None);
    }
}
