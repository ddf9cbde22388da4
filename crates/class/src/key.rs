//! What was set: the lecturer's own copy of each variant. Of a hand-in, only the name and the answers are believed.

use faultline_api::order::Order;
use faultline_api::{
    Ask, Exercise, PlantReport, Question, Request, Secrecy, Student, SupportingFile, Technique, Variant, is_unit_tests,
    link,
};

pub(crate) const NO_WORK: &str = "This file holds no Faultline link, saved file or program.";
const SEALED: &str = "This is the students' copy of a sealed exercise, which holds no answers. Mark with its key.";

#[derive(Clone, Debug, PartialEq)]
pub struct Key {
    /// There is at least one.
    pub papers: Vec<Paper>,
    /// Those whom the variants were made for. A host may put a class list here if there are none.
    pub students: Vec<Student>,
}

/// An exercise as it was set, with no answers.
#[derive(Clone, Debug, PartialEq)]
pub struct Paper {
    request: Request,
    pub exercise: Exercise,
    /// The kind of fault that was planted in it.
    pub fault: String,
    /// The place of its student among the key's.
    pub owner: Option<usize>,
}

impl Key {
    /// Reads what `plant` made, an exercise's link or file, or a program that is to be mended.
    pub fn read(name: &str, text: &str, hidden_tests: &str) -> Result<Self, String> {
        let mut key = Self { papers: Vec::new(), students: Vec::new() };
        if is_planted(text) {
            let report: PlantReport =
                serde_json::from_str(text).map_err(|error| format!("{name} is damaged: {error}."))?;
            for variant in report.variants {
                let paper = Paper::planted(&variant, hidden_tests).map_err(|why| format!("{name}: {why}"))?;
                key.papers.push(Paper { owner: variant.student.as_ref().map(|_| key.students.len()), ..paper });
                key.students.extend(variant.student);
            }
        } else {
            let program = || Request { source: text.to_owned(), file_name: name.to_owned(), ..Request::default() };
            key.papers.push(Paper::new(saved(name, text)?.pop().unwrap_or_else(program), hidden_tests)?);
        }
        if key.papers.is_empty() { Err(format!("{name} is a key with no variants.")) } else { Ok(key) }
    }

    /// Gives every variant more supporting files.
    pub fn support(&mut self, files: &[SupportingFile]) -> Result<(), String> {
        for Paper { request, .. } in &mut self.papers {
            for file in files {
                if file.name == request.file_name || request.supporting.iter().any(|own| own.name == file.name) {
                    return Err(format!("The exercise already has a file named {}.", file.name));
                }
                request.supporting.push(file.clone());
            }
        }
        Ok(())
    }

    pub(crate) fn has_supporting_file(&self, name: &str) -> bool {
        self.papers.iter().any(|paper| paper.request.supporting.iter().any(|file| file.name == name))
    }

    /// Whether a file among hand-ins can only be a key.
    pub fn is_one(text: &str) -> bool {
        let is_key =
            |request: Request| request.exercise().is_some_and(|it| it.secrecy == Secrecy::Key && !it.has_answers());
        is_planted(text) || link::from_file(text).is_ok_and(is_key)
    }

    /// What to mark before any hand-in. A flaw in the exercise or the hidden tests is the lecturer's, and must cost no
    /// student a mark.
    pub fn trial(&self) -> Request {
        let first = &self.papers[0];
        first.with_source("", &first.request.source).unwrap_or_else(|| first.request.clone())
    }

    /// The name of the whole homework.
    pub fn title(&self) -> &str {
        let title = self.papers[0].exercise.title.split(", variant ").next();
        title.filter(|title| !title.is_empty()).unwrap_or("Faultline")
    }

    /// The points of the fullest variant.
    pub fn total(&self) -> f64 {
        self.papers.iter().map(Paper::total).fold(0.0, f64::max)
    }

    /// The grade for full marks in a course system: what Moodle's worksheet says, or else the total.
    pub fn full_grade(&self) -> f64 {
        let stated = self.students.iter().find_map(|student| student.moodle_maximum.replace(',', ".").parse().ok());
        stated.filter(|grade: &f64| grade.is_finite() && *grade > 0.0).unwrap_or(self.total())
    }

    /// The titles of all the questions, in the order of the fullest variant.
    pub fn titles(&self) -> Vec<String> {
        let mut all: Vec<_> = self.papers.iter().map(|paper| titles(&paper.exercise)).collect();
        all.order_by_key(|titles| std::cmp::Reverse(titles.len()));
        all.into_iter().flatten().collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }
}

fn is_planted(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains("\"variants\":") && !text.contains("\"faultline\":")
}

/// `input`, `mcs`, `mcs 2`: questions of one kind share a title across variants.
pub(crate) fn titles(exercise: &Exercise) -> Vec<String> {
    let names: Vec<_> = exercise.questions.iter().map(|question| question.ask.name()).collect();
    let title = |(index, name): (usize, &&str)| match names[..index].iter().filter(|other| *other == name).count() {
        0 => (*name).to_owned(),
        earlier => format!("{name} {}", earlier + 1),
    };
    names.iter().enumerate().map(title).collect()
}

pub(crate) fn extension(name: &str) -> String {
    name.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default()
}

/// The saved analysis or the different links that a file holds. There are none if it is a program.
pub(crate) fn saved(name: &str, text: &str) -> Result<Vec<Request>, String> {
    match link::from_file(text) {
        Err(link::Error::NotAFile) => {}
        saved => return saved.map(|request| vec![request]).map_err(|error| error.to_string()),
    }
    let extension = extension(name);
    let is_code = text.contains('{') && text.contains(';') && !text.trim_start().starts_with(['{', '<']);
    if is_code && ["c", "java"].contains(&&*extension) {
        return Ok(Vec::new());
    }
    let (links, mut requests) = (link::within(text), Vec::new());
    for request in links.iter().flatten() {
        if !requests.contains(request) {
            requests.push(request.clone());
        }
    }
    match links.into_iter().find_map(Result::err) {
        _ if !requests.is_empty() => Ok(requests),
        Some(error) => Err(error.to_string()),
        None if ["\"faultline\"", "\"technique\"", "\"source\""]
            .iter()
            .any(|field| text.contains(&format!("{field}:"))) =>
        {
            Err("This hand-in is damaged: it is cut off, or has other text around it.".to_owned())
        }
        None if is_code && !["md", "html", "htm"].contains(&&*extension) => Ok(Vec::new()),
        None if ["c", "java"].contains(&&*extension) && !text.trim().is_empty() => Ok(Vec::new()),
        None => Err(NO_WORK.to_owned()),
    }
}

impl Paper {
    /// Any other analysis is a program to be mended.
    fn new(request: Request, hidden_tests: &str) -> Result<Self, String> {
        let request = request.without_answers();
        let mend = || Exercise { questions: vec![Ask::Mend.into()], ..Exercise::default() };
        let exercise =
            Exercise { hidden_tests: hidden_tests.to_owned(), ..request.exercise().cloned().unwrap_or_else(mend) };
        if exercise.secrecy == Secrecy::Sealed {
            return Err(SEALED.to_owned());
        }
        let request = Request { technique: Technique::Exercise(Box::new(exercise.clone())), ..request };
        Ok(Self { request, exercise, fault: String::new(), owner: None })
    }

    fn planted(variant: &Variant, hidden_tests: &str) -> Result<Self, String> {
        let own = if variant.key.is_empty() { &variant.link } else { &variant.key };
        let mut request = link::decode(own).map_err(|error| error.to_string())?;
        for question in request.exercise_mut().into_iter().flat_map(|exercise| &mut exercise.questions) {
            if let Ask::Line(lines) = &mut question.ask {
                lines.extend([variant.line].iter().chain(&variant.other_lines));
                lines.dedup();
            }
        }
        Ok(Self { fault: variant.kind.clone(), ..Self::new(request, hidden_tests)? })
    }

    pub fn source(&self) -> &str {
        &self.request.source
    }

    pub fn total(&self) -> f64 {
        self.exercise.questions.iter().map(|question| question.weight).sum()
    }

    fn filled(&self, exercise: Exercise) -> Request {
        Request { technique: Technique::Exercise(Box::new(exercise)), ..self.request.clone() }
    }

    /// A file is the fix, or the tests if it is a JUnit class. It is `None` if neither is asked for.
    pub(crate) fn with_source(&self, file_name: &str, source: &str) -> Option<Request> {
        let mut exercise = self.exercise.clone();
        let position = |ask: Ask| exercise.questions.iter().position(|question| question.ask == ask);
        // A fix may have tests in it too, so where both are asked for, the file's name decides.
        let is_tests = is_unit_tests(source) && (file_name.contains("Test") || position(Ask::Mend).is_none());
        let answered = position(Ask::Tests).filter(|_| is_tests).or(position(Ask::Mend))?;
        source.clone_into(&mut exercise.questions[answered].answer);
        Some(self.filled(exercise))
    }

    /// Also gives the answers to questions that this copy does not ask.
    pub(crate) fn with_answers<'a>(&self, given: &'a Exercise) -> (Request, Vec<&'a Question>) {
        let mut exercise =
            Exercise { student: given.student.clone(), handed_in: given.handed_in, ..self.exercise.clone() };
        let mut unused: Vec<_> = given.questions.iter().collect();
        for question in &mut exercise.questions {
            if let Some(index) =
                unused.iter().position(|given| is_same_question(&given.ask, &question.ask, &self.exercise))
            {
                let given = unused.remove(index);
                (question.answer, question.tries) = (given.answer.clone(), given.tries);
                question.hints_used = given.hints_used.min(question.hints.len());
            }
        }
        unused.retain(|question| !question.answer.trim().is_empty());
        (self.filled(exercise), unused)
    }
}

/// The lecturer may since have corrected the accepted lines, or the wording of a question in words.
fn is_same_question(given: &Ask, own: &Ask, exercise: &Exercise) -> bool {
    match (given, own) {
        (Ask::Line(_), Ask::Line(_)) => true,
        (Ask::Text(_), Ask::Text(_)) => given == own || exercise.questions.iter().all(|other| other.ask != *given),
        _ => given == own,
    }
}
