use faultline_api::*;
use faultline_class::{Class, Decisions, File, Gradebook, Key, Outcome, roster, sheets};

const LIST: &str =
    "Student,ID,SIS User ID,SIS Login ID,Section\n\"Å, Student\",11,s1,st-a,\n\"B, Student\",12,s2,b,\n=C,13,s3,c,";

fn paper(variant: usize) -> Request {
    let exercise =
        Exercise { questions: vec![Ask::Mend.into()], names: vec![format!("f{variant}")], ..Exercise::default() };
    Request {
        source: format!("int f{variant}() {{ return 0; }}"),
        technique: Technique::Exercise(Box::new(exercise)),
        ..Request::default()
    }
}

fn hand_in(variant: usize, name: &str, handed_in: u64) -> String {
    let mut request = paper(variant);
    let exercise = request.exercise_mut().unwrap();
    (exercise.student, exercise.handed_in, exercise.questions[0].answer) = (name.into(), handed_in, "fix".into());
    link::encode(&request).unwrap()
}

fn class(files: &[(&str, String)]) -> Class {
    let variant = |(index, student): (usize, Student)| {
        let link = link::encode(&paper(index)).unwrap();
        serde_json::json!({ "line": 1, "source": "", "link": link, "kind": "", "change": "", "input": {}, "student": student })
    };
    let variants: Vec<_> = roster::read(LIST).unwrap().into_iter().enumerate().map(variant).collect();
    let key =
        Key::read("key.json", &serde_json::json!({ "variants": variants, "advice": [] }).to_string(), "").unwrap();
    let file =
        |(path, text): &(&str, String)| File { path: (*path).into(), within: (*path).into(), text: Ok(text.clone()) };
    Class::new(key, &files.iter().map(file).collect::<Vec<_>>())
}

fn all_right(class: &Class) -> Vec<Outcome> {
    let mark = Marked { prompt: String::new(), outcome: MarkOutcome::Right, reason: "<b>".into(), points: 1.0 };
    let report = ExerciseReport { marks: vec![mark], advice: Vec::new(), handout: None };
    class.works.iter().map(|work| work.request.clone().map(|_| report.clone())).collect()
}

#[test]
fn a_path_or_a_name_says_whose_work_it_is() {
    let own = [
        ("Student Å_71_assignsubmission_file/x.txt", hand_in(0, "", 0)),
        ("Student A\u{30a}_71_assignsubmission_file_x.txt", hand_in(0, "", 0)),
        ("astudent_LATE_11_900_x.txt", hand_in(0, "", 0)),
        ("other_11_text.html", format!("<p>{}</p>", hand_in(0, "", 0))),
        ("lab-1-submissions/lab-1-st-a/src/f.c", "int f0() { return 1; }".into()),
        ("cs_101_2026_lab/x.txt", hand_in(0, "student a", 0)),
    ];
    for work in class(&own).works {
        assert_eq!((work.listed, work.paper, &work.notes[..]), (Some(0), Some(0), &[][..]), "{}", work.file);
    }
}

#[test]
fn the_latest_own_hand_in_counts_and_the_rest_is_reported() {
    let class = class(&[
        ("a_11_1_later.txt", hand_in(0, "", 9)),
        ("a_11_2_earlier.txt", hand_in(0, "", 5)),
        ("a_11_3_README.md", "Run `make`; then { go }".into()),
        ("b_12_4_copied.txt", hand_in(0, "Student Å", 9)),
    ]);
    let (outcomes, mut decisions) = (all_right(&class), Decisions::default());
    let book = Gradebook::new(&class, &outcomes, &decisions);
    assert_eq!(book.counted().map(|entry| &*entry.work.file).collect::<Vec<_>>(), ["a_11_1_later.txt"]);
    let remarks = [
        ("Handed in nothing", "=C"),
        ("Handed in more than once", "Å, Student"),
        ("Did another's variant", "B, Student"),
    ];
    assert_eq!(book.remarks(), remarks.map(|(heading, name)| (heading, vec![name])));
    assert!(sheets::marks(&book, &[]).contains("\"'=C\""));
    let (sheet, left_out) = sheets::canvas(&book, 10.0, "Lab").unwrap();
    assert_eq!(
        (sheet.lines().nth(2), &left_out[..]),
        (Some(r#""Å, Student",11,"s1","st-a","",10"#), &["B, Student"][..])
    );
    assert_eq!(Decisions::read(&sheets::marks(&book, &[])), Ok(Decisions::default()));

    decisions.count(&class.works[3], true);
    assert_eq!(Gradebook::new(&class, &outcomes, &decisions).counted().count(), 2);
    assert_eq!(Decisions::read(&sheets::marks(&Gradebook::new(&class, &outcomes, &decisions), &[])), Ok(decisions));
}

#[test]
fn of_a_students_sources_the_right_one_counts_and_a_cut_hand_in_is_not_excused() {
    let files = [
        ("lab-st-a/a.c", "int f0() { return 1; }"),
        ("lab-st-a/test.c", "int t() { f0(); }"),
        ("lab-st-a/z.json", r#"{"source": "in"#),
    ];
    let class = class(&files.map(|(path, text)| (path, text.to_owned())));
    let mut outcomes = all_right(&class);
    outcomes[1].as_mut().unwrap().marks[0].points = 0.0;
    let book = Gradebook::new(&class, &outcomes, &Decisions::default());
    assert_eq!(book.counted().map(|entry| entry.mark()).collect::<Vec<_>>(), [1.0]);
    assert_eq!(book.remarks()[1..], [("Could not be marked", vec!["Å, Student"])]);
}

#[test]
fn a_junit_class_answers_the_question_on_tests() {
    let mut request = paper(0);
    request.exercise_mut().unwrap().questions.push(Ask::Tests.into());
    let key = Key::read("key.txt", &link::encode(&request).unwrap(), "").unwrap();
    let text = "class FTest { @Test void zero() { assertEquals(0, f0()); } }";
    let file = |id: u32, name: &str, text: &str| {
        let path = format!("Student_{id}_assignsubmission_file/{name}");
        File { path: path.clone(), within: path, text: Ok(text.into()) }
    };
    let class = Class::new(key, &[file(1, "FTest.java", text), file(1, "F.java", "fix"), file(2, "F.java", "other")]);
    let answers =
        |work: usize| Vec::from_iter(class.works[work].exercise().unwrap().questions.iter().map(|it| &*it.answer));
    assert_eq!([answers(0), answers(1), answers(2)], [["", text], ["fix", text], ["other", ""]]);
}
