//! A homework from start to finish: plant, hand in, mark.

use crate::{Desk, assert_has};
use faultline_api::{Ask, PlantReport, Technique, Variant, link};
use std::collections::HashMap;

type Row = HashMap<String, String>;

fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// The variant's exercise with every hint of the last question used, and an input and a line that are right or not.
fn hand_in(variant: &Variant, student: &str, knows: bool, fix: &str) -> faultline_api::Request {
    let mut request = link::decode(&variant.link).unwrap();
    let Technique::Exercise(exercise) = &mut request.technique else { panic!("no exercise") };
    exercise.student = student.into();
    for question in &mut exercise.questions {
        question.answer = match question.ask {
            Ask::Input if knows => variant.input.to_string(),
            Ask::Input => "a = 5000, b = 0, c = 0".into(),
            Ask::Line(_) => if knows { variant.line } else { 1 }.to_string(),
            _ => fix.into(),
        };
        question.hints_used = if question.ask == Ask::Mend { 99 } else { 0 };
    }
    request
}

#[test]
fn sixty_variants_get_their_marks_and_the_same_again() {
    let desk = Desk::new();
    let (correct, key) = (desk.read("lessons/Spread.java"), desk.out("plant lessons/Spread.java --count 60 --json", 0));
    desk.write("key.json", &key);
    let variants = serde_json::from_str::<PlantReport>(&key).unwrap().variants;
    assert_eq!(variants.len(), 60);
    let mut expected = Vec::new();
    for (index, variant) in variants.iter().enumerate() {
        let weakened = variant.source.replace("ensures ", "ensures true || ");
        let endless = correct.replace("return high - low;", "while (true) {}");
        // Proofs and endless runs take longest, so there are fewer of those. The last is how many answers are wrong.
        let (knows, fix, lost) = match index % 15 {
            0 => (true, &correct, 0),
            1 => (true, &endless, 1),
            2..8 => (true, &weakened, 1),
            _ => (false, &variant.source, 3),
        };
        let request = hand_in(variant, &format!("Student {index}"), knows, fix);
        let text = if index % 2 == 0 { link::encode(&request) } else { link::to_file(&request) }.unwrap();
        let is_corrupt = index % 10 == 9;
        desk.write(&format!("work/{index:02}.txt"), if is_corrupt { &text[..text.len() / 2] } else { &text });
        let questions = request_questions(&request);
        let mark = questions.saturating_sub(lost);
        expected.push((!is_corrupt).then(|| [index + 1, mark, questions, 2].map(|number| number.to_string())));
    }
    let csv = desk.out("grade key.json work", 1);
    let marked = rows(&csv);
    assert_eq!(marked.len(), 60);
    for (row, expected) in marked.iter().zip(expected) {
        assert_eq!(row["problem"].is_empty(), expected.is_some(), "{row:?}");
        let numbers = ["variant", "mark", "out of", "hints"].map(|column| row[column].clone());
        assert_eq!(numbers, expected.unwrap_or_default(), "{row:?}");
    }
    // The first fifteen include every kind of hand-in.
    let files: String = (0..15).map(|index| format!(" work/{index:02}.txt")).collect();
    let again = desk.command(&format!("grade key.json{files}")).env("RAYON_NUM_THREADS", "1").output().unwrap();
    assert_eq!(rows(&String::from_utf8(again.stdout).unwrap()), marked[..15]);
}

fn request_questions(request: &faultline_api::Request) -> usize {
    let Technique::Exercise(exercise) = &request.technique else { panic!("no exercise") };
    exercise.questions.len()
}

#[test]
fn hidden_tests_judge_plain_files() {
    let desk = Desk::new();
    desk.write("square.c", "int square(int n) { return n + n; }");
    desk.write("shown.json", r#"[{"input": {"n": 3}, "expect": {"result": 9}}]"#);
    desk.write("hidden.json", r#"[{"name": "four", "input": {"n": 4}, "expect": {"result": 16}}]"#);
    desk.write("work/fitted.c", "int square(int n) { return 9; }");
    desk.write("work/honest.c", "int square(int n) { return n * n; }");
    desk.write("work/photo.png", b"\x89PNG\0\0\0\0");
    desk.out("link exercise square.c --tests shown.json --ask mend --save lab.json", 0);
    let marks = |csv: &str| rows(csv).iter().map(|row| row["mark"].clone()).collect::<Vec<_>>();
    assert_eq!(marks(&desk.out("grade lab.json work", 1)), ["1", "1", ""]);
    let csv = desk.out("grade lab.json work gone.c --tests hidden.json", 1);
    assert_eq!(marks(&csv), ["0", "1", "", ""]);
    assert_has(&csv, "hidden test four");

    desk.write("unfit.json", r#"[{"input": {"m": 4}}]"#);
    assert_eq!(desk.out("grade lab.json work --tests unfit.json", 2), "");
}

#[test]
fn a_wrong_fix_gets_its_likeliest_line_a_repair_and_a_link() {
    let desk = Desk::new();
    desk.write("square.c", "int square(int n) { return 0; }");
    desk.write(
        "hidden.json",
        r#"[{"input": {"n": 3}, "expect": {"result": 9}}, {"input": {"n": 4}, "expect": {"result": 16}}]"#,
    );
    desk.write("work/right.c", "int square(int n) { return n * n; }");
    desk.write("work/wrong.c", "int square(int n) {\n  int product = n + n;\n  return product;\n}");
    let marked = rows(&desk.out("grade square.c work --tests hidden.json --base https://example.org/", 0));
    assert_eq!([&marked[0]["likeliest lines"], &marked[0]["repair"], &marked[0]["link"]], [""; 3]);
    assert_eq!(marked[1]["likeliest lines"], "2, 3");
    assert_has(&marked[1]["repair"], "to `n * n`");
    assert!(marked[1]["link"].starts_with("https://example.org/#v1/"));
    assert_eq!(link::decode(&marked[1]["link"]).unwrap().technique, Technique::Diagnose);
}

#[test]
fn only_the_lecturers_copy_of_an_exercise_counts() {
    let desk = Desk::new();
    let key = desk.out("plant Distance.java --count 1 --json", 0);
    desk.write("key.json", &key);
    let variant = serde_json::from_str::<PlantReport>(&key).unwrap().variants.remove(0);
    let mut forged = hand_in(&variant, "=HYPERLINK(\"x\")\u{1b}[2J", false, &variant.source);
    let Technique::Exercise(exercise) = &mut forged.technique else { panic!("no exercise") };
    exercise.questions[1].ask = Ask::Line(vec![1]);
    desk.write("forged.json", link::to_file(&forged).unwrap());
    forged.source = forged.source.replace("ensures", "requires");
    desk.write("other.json", link::to_file(&forged).unwrap());
    let marked = rows(&desk.out("grade key.json forged.json other.json", 1));
    assert_eq!(marked[0]["mark"], "0");
    assert!(marked[0]["student"].starts_with("'=") && !marked[0]["student"].contains('\u{1b}'));
    assert_has(&marked[1]["problem"], "another exercise");
}

#[test]
fn work_of_the_first_release_keeps_its_marks() {
    let (desk, released) = (Desk::new(), crate::repository().join("crates/cli/tests/released"));
    let output = desk.command("grade key.json work").current_dir(&released).output().unwrap();
    let (now, then) =
        (String::from_utf8(output.stdout).unwrap(), std::fs::read_to_string(released.join("marks.csv")).unwrap());
    assert!(now.starts_with(then.lines().next().unwrap()), "the old columns come first");
    assert_eq!(rows(&now).len(), 3);
    for (now, then) in rows(&now).iter().zip(rows(&then)) {
        for column in ["student", "variant", "mark", "out of", "hints", "input", "line", "mend"] {
            assert_eq!(now[column], then[column], "{column}");
        }
    }
}

#[test]
fn the_lecturer_corrects_the_lines_and_gives_points() {
    let desk = Desk::new();
    let set = |lines: &str| {
        format!(
            "exercise lessons/Clamp.java --ask 'line {lines}' --ask 'text Why?' --weight '2: 4' --sealed --key key.json --json"
        )
    };
    let mut request =
        link::decode(desk.json(set("12").trim_end_matches(" --json"), 0)["handout"].as_str().unwrap()).unwrap();
    let exercise = request.exercise_mut().unwrap();
    (exercise.questions[0].answer, exercise.questions[1].answer) = ("13".into(), "Because.".into());
    let folder = "work/Student A_71_assignsubmission_onlinetext";
    desk.write(&format!("{folder}/onlinetext.html"), format!("<p>Hello; see {}</p>", link::encode(&request).unwrap()));
    assert_eq!(rows(&desk.out("grade key.json work", 3))[0]["line"], "wrong");

    desk.out(&set("12, 13"), 0);
    let sheet = desk.out("grade key.json work", 3);
    assert_eq!(
        ["line", "text", "mark", "out of"].map(|it| rows(&sheet)[0][it].clone()),
        ["right", "pending", "1", "5"]
    );
    assert!(rows(&desk.out("grade key.json work --format moodle", 3)).is_empty());
    desk.write("marks.csv", sheet.replace(",\"\",\"w", ",\"2,5\",\"w"));
    let graded = rows(&desk.out("grade key.json ./work --marks marks.csv --format moodle --out-of 100", 0));
    assert_eq!([&graded[0]["Identifier"], &graded[0]["Grade"]], ["Participant 71", "70"]);
    let results: serde_json::Value =
        serde_json::from_str(&desk.out("grade key.json work --format gradescope", 3)).unwrap();
    assert_eq!((results["score"].as_f64(), results["tests"][1].get("score")), (Some(1.0), None));
    desk.refuses("link exercise lessons/Clamp.java --sealed", "neither seals");
}
