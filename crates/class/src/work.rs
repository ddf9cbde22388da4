//! Ties each file to its variant and its student.

use crate::key::{NO_WORK, extension, saved};
use crate::people::{Directory, is_same_name, squeezed};
use crate::{File, Key, origin};
use faultline_api::order::Order;
use faultline_api::{Ask, Exercise, Request, Student};
use std::collections::HashMap;

#[derive(Debug, PartialEq)]
pub struct Class {
    pub key: Key,
    /// One for each file, in their order.
    pub works: Vec<Work>,
}

#[derive(Debug, PartialEq)]
pub struct Work {
    pub file: String,
    /// All that the class list, the file's path and the hand-in say of who sent it.
    pub student: Student,
    /// Their place on the class list.
    pub listed: Option<usize>,
    /// The place of its variant in the key, if that is known.
    pub paper: Option<usize>,
    /// The lecturer's copy with the student's answers in it, or why the file cannot be marked.
    pub request: Result<Request, String>,
    /// Its variant was given to someone else.
    pub is_anothers: bool,
    /// It is a bare program, which answers only the questions that ask for a fix or for tests.
    pub is_program: bool,
    /// It was never meant as work, like a README or a picture.
    pub is_stray: bool,
    /// What the lecturer should know of it.
    pub notes: Vec<String>,
}

struct Reader<'a> {
    key: &'a Key,
    directory: Directory,
    by_source: HashMap<Vec<&'a str>, usize>,
    by_name: HashMap<&'a str, usize>,
    by_owner: HashMap<usize, usize>,
}

impl Class {
    pub fn new(key: Key, files: &[File]) -> Self {
        let papers = || key.papers.iter().enumerate().rev();
        let reader = Reader {
            key: &key,
            directory: Directory::new(&key.students),
            by_source: papers().map(|(index, paper)| (paper.source().lines().collect(), index)).collect(),
            by_name: papers()
                .flat_map(|(index, it)| it.exercise.names.iter().map(move |name| (&**name, index)))
                .collect(),
            by_owner: papers().filter_map(|(index, paper)| Some((paper.owner?, index))).collect(),
        };
        let mut works: Vec<_> = files.iter().map(|file| reader.work(file)).collect();
        add_tests_to_fixes(&mut works);
        Self { key, works }
    }
}

/// Only one of a student's files counts, so a JUnit class that came as a file of its own is marked with each fix too.
fn add_tests_to_fixes(works: &mut [Work]) {
    let tests_of = |work: &Work| {
        let answer = &work.exercise()?.questions.iter().find(|it| it.ask == Ask::Tests)?.answer;
        (!answer.is_empty()).then(|| (work.person(), answer.clone()))
    };
    let mut tests: Vec<_> = works.iter().filter(|work| work.is_program).filter_map(tests_of).collect();
    // Of several classes, the longest is put in last, and so is the one that stays.
    tests.order_by_key(|(_, class)| class.len());
    let tests = HashMap::<_, _>::from_iter(tests);
    for work in works.iter_mut().filter(|work| work.is_program) {
        if let Some(class) = tests.get(&work.person())
            && let Some(exercise) = work.request.as_mut().ok().and_then(Request::exercise_mut)
            && let Some(question) = exercise.questions.iter_mut().find(|it| it.ask == Ask::Tests)
            && question.answer.is_empty()
        {
            question.answer.clone_from(class);
        }
    }
}

impl Work {
    pub fn exercise(&self) -> Option<&Exercise> {
        self.request.as_ref().ok()?.exercise()
    }

    pub(crate) fn file_name(&self) -> &str {
        self.file.rsplit(['/', '\\']).next().unwrap_or_default()
    }

    /// Names these answers of this student wherever the file lies. It is stored, so it is FNV-1a, which never changes.
    pub(crate) fn fingerprint(&self) -> String {
        let answers = self.exercise().into_iter().flat_map(|exercise| &exercise.questions).map(|it| it.answer.as_str());
        let texts =
            [&self.student.name, self.file_name()].into_iter().chain(answers.filter(|answer| !answer.is_empty()));
        let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        format!("w{:016x}", texts.flat_map(|text| text.bytes().chain([0])).fold(0xcbf2_9ce4_8422_2325, step))
    }

    /// It is the same for all the files of one person.
    pub(crate) fn person(&self) -> String {
        let Student { name, moodle_id, canvas_id, .. } = &self.student;
        match self.listed {
            Some(place) => format!("listed {place}"),
            None if !moodle_id.is_empty() || !canvas_id.is_empty() => format!("sender {moodle_id} {canvas_id}"),
            None if !squeezed(name).is_empty() => format!("name {} {:?}", squeezed(name), self.paper),
            None => format!("file {}", self.file),
        }
    }
}

impl Reader<'_> {
    fn work(&self, file: &File) -> Work {
        let mut work = Work {
            file: file.path.clone(),
            student: Student::default(),
            listed: None,
            paper: None,
            request: Err(String::new()),
            is_anothers: false,
            is_program: false,
            is_stray: false,
            notes: Vec::new(),
        };
        if self.key.has_supporting_file(work.file_name()) {
            work.is_stray = true;
            work.request = Err("This is a supporting file, for which the exercise's own copy is used.".to_owned());
            self.identify(file, &mut work);
            return work;
        }
        let read = file.text.clone().and_then(|text| Ok((saved(&file.path, &text)?, text)));
        let program = read.as_ref().ok().filter(|(saved, _)| saved.is_empty()).map(|(_, text)| text.as_str());
        match (&read, program) {
            (Err(problem), _) => {
                let may_be_work = ["json", "txt", "html", "c", "java", "zip"].contains(&&*extension(&file.path));
                (work.is_stray, work.request) = (problem == NO_WORK || !may_be_work, Err(problem.clone()));
            }
            (_, Some(source)) => work.paper = self.variant_of(source),
            (Ok((saved, _)), None) => work.request = self.hand_in(saved, &mut work),
        }
        self.identify(file, &mut work);
        if let Some(source) = program {
            work.is_program = true;
            work.paper = work.paper.or(work.listed.and_then(|place| self.by_owner.get(&place).copied()));
            // Variants with the same names have one contract and one set of tests, so any of them judges a fix.
            let request = self.key.papers[work.paper.unwrap_or(0)].with_source(work.file_name(), source);
            work.request = request.ok_or_else(|| "This is a program, and the exercise asks for no fix.".to_owned());
        }
        work
    }

    /// The variant whose names a bare program has.
    fn variant_of(&self, source: &str) -> Option<usize> {
        source.split(|c: char| !c.is_alphanumeric() && c != '_').find_map(|word| self.by_name.get(word).copied())
    }

    fn hand_in(&self, saved: &[Request], work: &mut Work) -> Result<Request, String> {
        let exercises = || saved.iter().filter_map(|request| Some((request, request.exercise()?)));
        let latest = exercises().max_by_key(|(_, given)| (given.has_answers(), given.handed_in));
        let (request, given) = latest.ok_or("This is an analysis, and not a hand-in.")?;
        if exercises().filter(|(_, given)| given.has_answers()).count() > 1 {
            work.notes.push("The file holds several hand-ins, of which the latest is marked.".to_owned());
        }
        work.student.name = given.student.trim().to_owned();
        let source: Vec<_> = faultline_api::source_lines(&request.source).collect();
        let index = *self.by_source.get(&source).ok_or("This is a hand-in for another exercise.")?;
        work.paper = Some(index);
        let (request, unasked) = self.key.papers[index].with_answers(given);
        for question in unasked {
            work.notes.push(format!("It answers a `{}` question that the key does not ask.", question.ask.name()));
        }
        if !given.has_answers() {
            work.notes.push("It holds no answers: it is the exercise as it was given out.".to_owned());
        }
        Ok(request)
    }

    /// A course system knows who sent a file, so its word counts for more than the name that was typed.
    fn identify(&self, file: &File, work: &mut Work) {
        let (typed, directory) = (work.student.name.clone(), &self.directory);
        let (owner, sender) = (work.paper.and_then(|index| self.key.papers[index].owner), origin::sender(file));
        let signed = directory.by_name(&typed, owner);
        work.listed = match &sender {
            Some(sender) => directory.by_sender(sender, owner),
            None => directory.by_path(&file.within, owner).or(signed),
        };
        if work.listed.is_none() && sender.is_none() && owner.is_some() {
            work.listed = owner;
            work.notes.push(
                "No name on it is on the class list, so it is taken to be from its variant's student.".to_owned(),
            );
        }
        if let Some(student) = work.listed.map(|place| &self.key.students[place]).or(sender.as_ref()) {
            // Canvas squeezes a name into one word, so one that was typed the same reads better.
            let is_typed_better = work.listed.is_none() && is_same_name(&typed, &student.name);
            work.student =
                Student { name: if is_typed_better { &typed } else { &student.name }.clone(), ..student.clone() };
        }
        // A class list may be from another assignment, in which Moodle gave everyone other numbers.
        match sender {
            Some(sender) if sender.moodle_id.is_empty() => work.student.canvas_id = sender.canvas_id,
            Some(sender) => work.student.moodle_id = sender.moodle_id,
            None => {}
        }
        if work.listed.is_none() && !self.key.students.is_empty() && !work.student.name.is_empty() {
            work.notes.push("Its sender is not on the class list, or has a namesake there.".to_owned());
        }
        let is_signed_rightly = (signed.is_some() && signed == work.listed) || is_same_name(&work.student.name, &typed);
        if !typed.is_empty() && typed != work.student.name && !is_signed_rightly {
            work.notes.push(format!("It is signed “{typed}”."));
        }
        if let Some(owner) = owner.filter(|&owner| work.listed != Some(owner)) {
            work.is_anothers = true;
            work.notes.push(format!("It answers another's variant: that of {}.", self.key.students[owner].name));
        }
    }
}
