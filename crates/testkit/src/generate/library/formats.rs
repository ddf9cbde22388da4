//! Calls of the `printf` and `scanf` families, with generated formats.

use super::{Accuracy, Draft, Programs};

pub(super) fn add_programs(programs: &mut Programs) {
    programs.add("printf", Accuracy::Exact, |draft| {
        format!("int count = -1;\nprintf(\" %d\", printf({}));\nprintf(\" %d\", count);", printed(draft))
    });
    programs.add("sprintf", Accuracy::Exact, |draft| print_to_text(&format!("sprintf(text, {})", printed(draft))));
    programs.add("snprintf", Accuracy::Exact, |draft| {
        let target = if draft.one_in(8) { "NULL, 0".into() } else { format!("text, {}", draft.below(20)) };
        print_to_text(&format!("snprintf({target}, {})", printed(draft)))
    });
    programs.add("sscanf", Accuracy::Exact, scan_text);
    programs.add("scanf", Accuracy::Exact, |draft| {
        format!(
            "char text[12] = \"\";
            int count = -1;
            printf(\"%d\", scanf(\"{}%{}{}%n%*c\", text, &count));
            printf(\" %d\", count);
            my_show_bytes(text, 12);",
            draft.pick(&["", " ", " "]),
            draft.within(1..=11),
            draft.pick(&["[^\\n]", "[^,\\n]", "[a-z1 ,]", "[^b]"])
        )
    });
}

fn print_to_text(call: &str) -> String {
    format!(
        "char text[200] = \"untouched\";
        int count = -1, length = {call};
        printf(\"%d %d [%s]\", length, count, text);"
    )
}

/// A format and its arguments.
fn printed(draft: &mut Draft) -> String {
    let (mut format, mut arguments) = (String::new(), String::new());
    for _ in 0..=draft.below(3) {
        format += draft.pick(&["", "|", "x=", "%%"]);
        let (directive, values) =
            if draft.one_in(8) { ("%n".into(), ", &count".into()) } else { print_directive(draft) };
        format += &directive;
        arguments += &values;
    }
    format!("\"{format}\"{arguments}")
}

fn print_directive(draft: &mut Draft) -> (String, String) {
    let integer = draft.pick(&[10, 1000, i32::MAX]);
    let integer = draft.within(-integer..=integer);
    let (flags, conversion, value): (&[&str], _, _) = match draft.below(7) {
        0 => (&["", "-", "+", " ", "0"], draft.pick(&["d", "i", "hd", "hhd"]), integer.to_string()),
        1 => (&["", "-", "#", "0"], draft.pick(&["u", "o", "x", "X"]), format!("(unsigned) {integer}")),
        2 => (&["", "-", "0"], draft.pick(&["ld", "lu", "lx"]), format!("{integer} * 1000003L")),
        3 | 4 => (&["", "-", "+", "0"], draft.pick(&["f", "e", "g", "E", "G"]), format!("{integer} / 64.0")),
        5 => (&["", "-"], "s", draft.pick(&["\"\"", "\"a\"", "\"some words\""]).into()),
        _ => (&["", "-"], "c", draft.pick(&["'a'", "' '", "'%'"]).into()),
    };
    let (mut directive, mut values) = (format!("%{}", draft.pick(flags)), String::new());
    for prefix in if conversion == "c" { &[""][..] } else { &["", "."] } {
        match draft.below(3) {
            0 => directive += &format!("{prefix}{}", draft.within(1..=12)),
            1 => {
                directive += &format!("{prefix}*");
                values += &format!(", {}", draft.within(-9..=12));
            }
            _ => {}
        }
    }
    (directive + conversion, format!("{values}, {value}"))
}

/// What one directive of `sscanf` reads.
#[derive(Clone, Copy)]
struct Field {
    ty: &'static str,
    conversions: &'static [&'static str],
    inputs: &'static [&'static str],
}

/// Whichever directive meets whichever input, no number is too large for its variable.
const FIELDS: [Field; 7] = [
    Field { ty: "int", conversions: &["d", "i", "2d"], inputs: &["0", "-17", "+345", "017", "0x1f"] },
    Field { ty: "unsigned", conversions: &["u", "x", "o"], inputs: &["7", "19", "0x2A", "ff"] },
    Field { ty: "long", conversions: &["ld", "li"], inputs: &["-5", "32000"] },
    Field { ty: "float", conversions: &["f", "g"], inputs: &["0.1", "-2.5e3", "7"] },
    Field { ty: "double", conversions: &["lf", "le"], inputs: &["0.1", "-.5", "1e-7", "12."] },
    Field { ty: "char", conversions: &["s", "3s", "c", "2c"], inputs: &["word", "x,y", "to be"] },
    Field {
        ty: "char",
        conversions: &["[a-z]", "[^,]", "2[a-c]", "[]x-]", "[^]0-9]", "[a-zA-Z ]"],
        inputs: &["abc", "cab9", "x-]", "To be"],
    },
];

fn scan_text(draft: &mut Draft) -> String {
    let [mut declarations, mut input, mut format, mut targets, mut shown] = [const { String::new() }; 5];
    for _ in 0..=draft.below(3) {
        let (field, separator) = (draft.pick(&FIELDS), draft.pick(&[" ", " ", ",", " ; "]));
        let given = if draft.one_in(8) { draft.pick(&["", "?"]) } else { draft.pick(field.inputs) };
        let is_skipped = draft.one_in(6);
        input += &format!("{given}{separator}");
        format += &format!("%{}{}{separator}", if is_skipped { "*" } else { "" }, draft.pick(field.conversions));
        if is_skipped {
            continue;
        }
        let name = draft.fresh("field");
        if field.ty == "char" {
            declarations += &format!("char {name}[40] = \"unread\";\n");
            targets += &format!(", {name}");
            shown += &format!("printf(\" [%s]\", {name});\n");
        } else {
            declarations += &format!("{} {name} = 99;\n", field.ty);
            targets += &format!(", &{name}");
            shown += &format!("printf(\" %.17g\", (double) {name});\n");
        }
    }
    format!(
        "{declarations}int count = -1;
        printf(\"%d\", sscanf(\"{input}\", \"{format}%n\"{targets}, &count));
        {shown}printf(\" %d\", count);"
    )
}
