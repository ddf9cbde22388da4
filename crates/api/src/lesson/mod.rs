//! Lessons: Markdown in which each `##` heading starts a step, and `setup` blocks set up the page.

mod outline;
mod setup;
#[cfg(test)]
mod tests;

use crate::Request;
use outline::{Landmark, Part};
use setup::Setting;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lesson {
    pub title: String,
    /// The Markdown before the first step. A course or a glossary has nothing else.
    pub introduction: String,
    /// Each step, and after it its answer if it has one.
    pub slides: Vec<Slide>,
    /// The files that the lesson carries within it, by name.
    files: Vec<(String, String)>,
}

/// What one key press shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slide {
    /// The step's.
    pub title: String,
    pub is_answer: bool,
    /// Markdown.
    pub text: String,
    settings: Vec<Setting>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Line {line}: {message}")]
pub struct Error {
    pub line: usize,
    pub message: String,
}

/// If a line opens a fenced block, the backticks that close it and the words after them.
#[deprecated(note = "`Lesson::parse` reads all of CommonMark's fences")]
pub fn fence(line: &str) -> Option<(&str, &str)> {
    let words = line.trim_start_matches('`');
    (line.starts_with("```") && !words.contains('`')).then(|| (&line[..line.len() - words.len()], words.trim()))
}

impl Lesson {
    /// A file without a `setup` block has no steps: it is a page to read.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let (parts, definitions) = outline::read(&text);
        let has_steps = parts.iter().any(|part| matches!(part.landmark, Landmark::Block { words: "setup", .. }));
        let (mut lesson, mut done) = (Self::default(), 0);
        for part in parts {
            lesson.add_text(&text[done..part.lines.start]);
            done = if lesson.take(&part, has_steps)? { part.lines.end } else { part.lines.start };
        }
        lesson.add_text(&text[done..]);
        // Each slide is rendered alone, and may use a link that another one defines.
        for text in lesson.slides.iter_mut().map(|slide| &mut slide.text).chain([&mut lesson.introduction]) {
            text.extend(definitions.iter().filter(|_| has_steps).flat_map(|definition| ["\n\n", definition]));
        }
        Ok(lesson)
    }

    fn add_text(&mut self, text: &str) {
        self.slides.last_mut().map_or(&mut self.introduction, |slide| &mut slide.text).push_str(text);
    }

    /// Acts on a heading or a block. False if it is only something to read.
    fn take(&mut self, Part { landmark, line, .. }: &Part, has_steps: bool) -> Result<bool, Error> {
        let open_step = self.slides.last().filter(|step| !step.is_answer);
        match *landmark {
            Landmark::Heading(1, title) if self.title.is_empty() => self.title = title.into(),
            Landmark::Heading(2, title) if has_steps => {
                self.slides.push(Slide { title: title.into(), ..Slide::default() })
            }
            Landmark::Heading(3.., heading) if let (Some(step), Some(rest)) = (open_step, after_answer(heading)) => {
                let text = if rest.is_empty() { String::new() } else { format!("{rest}\n\n") };
                self.slides.push(Slide { title: step.title.clone(), is_answer: true, text, ..Slide::default() });
            }
            Landmark::Block { words: "setup", ref body } => {
                let message = "A `setup` block belongs in a step, after a `##` heading.".into();
                let slide = self.slides.last_mut().ok_or(Error { line: *line, message })?;
                for (text, line) in body.lines().zip(line + 1..).filter(|(text, _)| !text.trim().is_empty()) {
                    slide.settings.push(Setting::parse(text, line)?);
                }
            }
            Landmark::Block { words, ref body } if let Some(name) = words.strip_prefix("file ") => {
                self.files.push((name.trim().into(), body.clone()));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// The paths, from the lesson's folder, of the files that [`Self::requests`] will ask for.
    pub fn wanted_files(&self) -> Vec<&str> {
        let mut paths = Vec::new();
        for path in self.slides.iter().flat_map(|slide| &slide.settings).filter_map(Setting::file) {
            if self.own_file(path).is_none() && !paths.contains(&path) {
                paths.push(path);
            }
        }
        paths
    }

    fn own_file(&self, path: &str) -> Option<String> {
        self.files.iter().find(|(name, _)| name == path).map(|(_, text)| text.clone())
    }

    /// What the page holds at each slide. Settings last from one slide to the next, but for hidden findings.
    pub fn requests(&self, file: &dyn Fn(&str) -> Option<String>) -> Result<Vec<Request>, Error> {
        let file = |path: &str| self.own_file(path).or_else(|| file(path));
        let (mut request, mut requests) = (Request::default(), Vec::new());
        for slide in &self.slides {
            request.view.hidden = false;
            setup::apply(&slide.settings, &mut request, &file)?;
            requests.push(request.clone());
        }
        Ok(requests)
    }
}

/// If a heading starts an answer, what else it says. `Answer: twice` starts one, and `Answer these` does not.
fn after_answer(heading: &str) -> Option<&str> {
    let heading = heading.trim_start_matches(['*', '_']);
    let (word, rest) = heading.split_at(heading.find(|c: char| !c.is_alphabetic()).unwrap_or(heading.len()));
    let is_answer = ["answer", "answers"].contains(&&*word.to_lowercase());
    let stands_alone = !rest.trim_start().starts_with(char::is_alphabetic);
    (is_answer && stands_alone).then(|| rest.trim_start_matches([' ', '*', '_', ':', '.', '!', '–', '—']))
}
