use super::*;
use crate::{Ask, Technique};

const LESSON: &str = "\
# Loops
Before.
## First
```setup
program: ../a.c
input: n = 3
mcs-size: 2
unwind: 4
findings: hidden
```
Guess.
```
## Not a step
```
### Answer
So.
## Second
```setup
program: b.c
ask: line 2, 3
hint: Look: here.
```
```file b.c
int b;
```
";

fn requests(text: &str) -> Result<Vec<Request>, Error> {
    Lesson::parse(text)?.requests(&|path| (path == "../a.c").then(|| "int a;".into()))
}

#[test]
fn a_step_is_a_question_and_its_answer() {
    let lesson = Lesson::parse(&LESSON.replace('\n', "\r\n")).unwrap();
    assert_eq!((&*lesson.title, &*lesson.introduction), ("Loops", "Before.\n"));
    let slides: Vec<_> = lesson.slides.iter().map(|slide| (&*slide.title, slide.is_answer, &*slide.text)).collect();
    let first = "Guess.\n```\n## Not a step\n```\n";
    assert_eq!(slides, [("First", false, first), ("First", true, "So.\n"), ("Second", false, "")]);
    assert_eq!(lesson.wanted_files(), ["../a.c"]);
}

#[test]
fn settings_last_until_the_next_program() {
    let [question, answer, second] = requests(LESSON).unwrap().try_into().unwrap();
    assert_eq!((question.view.hidden, answer.view.hidden), (true, false));
    assert_eq!((&*answer.file_name, &*answer.input, answer.unwind), ("a.c", "n = 3", Some(4)));
    assert!(matches!(answer.technique, Technique::Locate(options) if options.mcs_size == 2));
    assert_eq!((&*second.source, &*second.input), ("int b;\n", ""));
    let Technique::Exercise(exercise) = second.technique else { panic!("no exercise") };
    assert_eq!(exercise.questions[0].ask, Ask::Line(vec![2, 3]));
    assert_eq!(exercise.questions[0].hints, ["Look: here."]);
}

#[test]
fn a_file_without_setup_is_a_page() {
    let page = Lesson::parse("# Course\n## Week 1\n- [Loops](loops.md)").unwrap();
    assert_eq!((page.slides.len(), &*page.introduction), (0, "## Week 1\n- [Loops](loops.md)"));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let mistakes = [
        ("colour: red", "no setting `colour`"),
        ("unwind: many", "`many` is not a value"),
        ("program: gone.c", "no file `gone.c`"),
        ("technique: divine", "no technique"),
        ("ask: why", "A question is"),
        ("hint: early", "each `ask`"),
        ("unwind", "`name: value`"),
    ];
    for (setting, cause) in mistakes {
        let error = requests(&format!("## Step\n```setup\n{setting}\n```")).unwrap_err();
        assert!(error.line == 3 && error.message.contains(cause), "{setting}: {error}");
    }
    assert_eq!(requests("```setup\n```").unwrap_err().line, 1);
}

#[test]
fn an_answer_waits_however_its_heading_is_written() {
    let slides = |heading: &str| Lesson::parse(&LESSON.replace("### Answer", heading)).unwrap().slides;
    for heading in ["### Answer:", "### answer ###", "#### **Answers**", " ### Answer."] {
        assert_eq!(slides(heading), slides("### Answer"), "{heading}");
    }
    assert_eq!(slides("### Answer: twice")[1].text, "twice\n\nSo.\n");
    assert_eq!(slides("### Answer these").len(), 2);
}

#[test]
fn neither_a_tag_nor_a_rule_changes_the_steps() {
    let text = "## A\n<div>\n~~~setup\nprogram: a.c\n~~~\nOne\n---\n## B\n```file a.c\n#include <a.h>\n```";
    let lesson = Lesson::parse(text).unwrap();
    assert_eq!(lesson.slides.iter().map(|slide| &*slide.title).collect::<Vec<_>>(), ["A", "B"]);
    assert_eq!(lesson.requests(&|_| None).unwrap()[1].source, "#include <a.h>\n");
}
