//! Reading what was set and what was handed in. Of a hand-in only the name, the answers and the hints are believed.

use crate::{files, links};
use faultline_api::{Ask, Exercise, Field, PlantReport, Problem, Request, Technique, link};
use std::path::{Path, PathBuf};

/// An exercise as it was set, with no answers.
pub(super) struct Paper {
    pub(super) request: Request,
    pub(super) exercise: Exercise,
}

fn refusal(message: impl ToString) -> Problem {
    Problem::error(Field::Options, message.to_string())
}

pub(super) fn exercise_of(request: &Request) -> Option<&Exercise> {
    if let Technique::Exercise(exercise) = &request.technique { Some(exercise) } else { None }
}

impl Paper {
    /// Any other analysis is a program to be mended.
    fn new(request: Request, hidden_tests: &str) -> Self {
        let mend = || Exercise { questions: vec![Ask::Mend.into()], ..Exercise::default() };
        let mut exercise = exercise_of(&request).cloned().unwrap_or_else(mend);
        (exercise.student, exercise.hidden_tests) = (String::new(), hidden_tests.to_owned());
        for question in &mut exercise.questions {
            (question.answer, question.hints_used) = (String::new(), 0);
        }
        let request = Request { technique: Technique::Exercise(Box::new(exercise.clone())), ..request };
        Self { request, exercise }
    }

    fn filled(&self, exercise: Exercise) -> Request {
        Request { technique: Technique::Exercise(Box::new(exercise)), ..self.request.clone() }
    }

    /// `None` if it asks for no fix.
    pub(super) fn with_fix(&self, source: &str) -> Option<Request> {
        let mut exercise = self.exercise.clone();
        exercise.questions.iter_mut().find(|question| question.ask == Ask::Mend)?.answer = source.to_owned();
        Some(self.filled(exercise))
    }

    fn with_answers(&self, given: &Exercise) -> Request {
        let mut exercise = Exercise { student: given.student.clone(), ..self.exercise.clone() };
        let mut unused: Vec<_> = given.questions.iter().collect();
        for question in &mut exercise.questions {
            if let Some(index) = unused.iter().position(|given| given.ask == question.ask) {
                let given = unused.remove(index);
                (question.answer, question.hints_used) =
                    (given.answer.clone(), given.hints_used.min(question.hints.len()));
            }
        }
        self.filled(exercise)
    }
}

/// One, or each variant of a key.
pub(super) fn papers(argument: &str, hidden_tests: &str) -> Result<Vec<Paper>, Problem> {
    let path = Path::new(argument);
    let requests = if argument.contains("#v") && !path.exists() {
        vec![link::decode(argument).map_err(refusal)?]
    } else {
        let text = files::text(path, Field::Options, files::MAX_DATA)?;
        match serde_json::from_str::<PlantReport>(&text) {
            Ok(key) => {
                key.variants.iter().map(|it| link::decode(&it.link).map_err(refusal)).collect::<Result<_, _>>()?
            }
            Err(_) => vec![match saved(&text)? {
                Some(request) => request,
                None => Request { source: text, file_name: files::name(path), ..Request::default() },
            }],
        }
    };
    if requests.is_empty() {
        return Err(refusal(format!("{argument} is a key with no variants")));
    }
    Ok(requests.into_iter().map(|request| Paper::new(request, hidden_tests)).collect())
}

/// `None` for text that is neither a saved analysis nor a link.
fn saved(text: &str) -> Result<Option<Request>, Problem> {
    let is_code = text.contains(['{', ';']) && !text.trim_start().starts_with('{');
    if is_code && !text.trim_start().starts_with("http") { Ok(None) } else { links::of_text(text).map(Some) }
}

/// The exercise with a student's answers in it, and which paper it is if that is known.
pub(super) fn submission(papers: &[Paper], path: &Path) -> Result<(Option<usize>, Request), Problem> {
    let text = files::text(path, Field::Options, 2 * link::MAX_BYTES as u64)?;
    let Some(request) = saved(&text)? else {
        // All variants have one contract and one set of tests, so any of them judges a fix.
        let request = papers[0].with_fix(&text);
        return Ok((None, request.ok_or_else(|| refusal("This is a program, and the exercise asks for no fix."))?));
    };
    let given = exercise_of(&request).ok_or_else(|| refusal("This is an analysis, and not a hand-in."))?;
    let index = papers.iter().position(|paper| paper.request.source.lines().eq(request.source.lines()));
    let index = index.ok_or_else(|| refusal("This is a hand-in for another exercise."))?;
    Ok((Some(index), papers[index].with_answers(given)))
}

/// Folders give the files in them and below, by name, but for hidden ones.
pub(super) fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let entries = paths
        .iter()
        .flat_map(|path| walkdir::WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown));
    // What cannot be read stays in the list, and gets a row that says why.
    let file = |entry: walkdir::Result<walkdir::DirEntry>| match entry {
        Ok(entry) => Some(entry.into_path()).filter(|path| !path.is_dir()),
        Err(error) => error.path().map(Path::to_owned),
    };
    let files: Vec<_> = entries.filter_map(file).collect();
    if files.is_empty() { Err(refusal("there is no file to mark in the folders given")) } else { Ok(files) }
}
