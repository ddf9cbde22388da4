//! Lessons: Markdown in which each `##` heading starts a step, and `setup` blocks set up the page.

mod setup;
#[cfg(test)]
mod tests;

use crate::Request;
use setup::Setting;

const ANSWER: &str = "### Answer";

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
pub fn fence(line: &str) -> Option<(&str, &str)> {
    let words = line.trim_start_matches('`');
    (line.starts_with("```") && !words.contains('`')).then(|| (&line[..line.len() - words.len()], words.trim()))
}

impl Lesson {
    /// A file without a `setup` block has no steps: it is a page to read.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let has_steps = text.lines().any(|line| matches!(fence(line), Some((_, "setup"))));
        let (mut lesson, mut lines) = (Self::default(), text.lines().zip(1..));
        while let Some((line, number)) = lines.next() {
            if let Some((end, words)) = fence(line) {
                let body: Vec<_> = lines.by_ref().take_while(|(line, _)| line.trim_end() != end).collect();
                lesson.add_block(end, words, &body, number)?;
            } else if let Some(title) = line.strip_prefix("# ").filter(|_| lesson.title.is_empty()) {
                lesson.title = title.trim().into();
            } else if let Some(title) = line.strip_prefix("## ").filter(|_| has_steps) {
                lesson.slides.push(Slide { title: title.trim().into(), ..Slide::default() });
            } else if let Some(step) = lesson.slides.last().filter(|step| line.trim_end() == ANSWER && !step.is_answer)
            {
                lesson.slides.push(Slide { title: step.title.clone(), is_answer: true, ..Slide::default() });
            } else {
                lesson.add_text(&format!("{line}\n"));
            }
        }
        Ok(lesson)
    }

    fn add_text(&mut self, text: &str) {
        self.slides.last_mut().map_or(&mut self.introduction, |slide| &mut slide.text).push_str(text);
    }

    fn add_block(&mut self, fence: &str, words: &str, body: &[(&str, usize)], line: usize) -> Result<(), Error> {
        let text: String = body.iter().flat_map(|(line, _)| [line, "\n"]).collect();
        if words == "setup" {
            let outside = || Error { line, message: "A `setup` block belongs in a step, after a `##` heading.".into() };
            let slide = self.slides.last_mut().ok_or_else(outside)?;
            for &(text, line) in body.iter().filter(|(text, _)| !text.trim().is_empty()) {
                slide.settings.push(Setting::parse(text, line)?);
            }
        } else if let Some(name) = words.strip_prefix("file ") {
            self.files.push((name.trim().into(), text));
        } else {
            self.add_text(&format!("{fence}{words}\n{text}{fence}\n"));
        }
        Ok(())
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
