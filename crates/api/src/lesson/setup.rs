//! The lines of a `setup` block. Most name a field of the request's JSON, so a new technique needs nothing here.

use super::Error;
use crate::{Ask, Exercise, Request, Technique, Value, View};
use serde_json::json;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Setting {
    line: usize,
    key: String,
    value: String,
}

type Files<'a> = &'a dyn Fn(&str) -> Option<String>;

/// One slide's settings. Its questions replace those of the slide before.
pub(super) fn apply(settings: &[Setting], request: &mut Request, files: Files) -> Result<(), Error> {
    let mut has_asked = false;
    for setting in settings {
        if setting.key == "ask" && !std::mem::replace(&mut has_asked, true) {
            let locate = match &request.technique {
                Technique::Locate(options) => options.clone(),
                Technique::Exercise(exercise) => exercise.locate.clone(),
                _ => Default::default(),
            };
            request.technique = Technique::Exercise(Box::new(Exercise { locate, ..Exercise::default() }));
        }
        setting.apply(request, files).map_err(|message| Error { line: setting.line, message })?;
    }
    Ok(())
}

impl Setting {
    pub(super) fn parse(text: &str, line: usize) -> Result<Self, Error> {
        let malformed = || Error { line, message: "A setting is written `name: value`.".into() };
        let (key, value) = text.split_once(':').ok_or_else(malformed)?;
        Ok(Self { line, key: key.trim().into(), value: value.trim().into() })
    }

    /// The path that it reads.
    pub(super) fn file(&self) -> Option<&str> {
        let names_file = matches!(self.key.as_str(), "program" | "tests" | "reference") && !self.value.is_empty();
        names_file.then_some(&self.value)
    }

    fn apply(&self, request: &mut Request, files: Files) -> Result<(), String> {
        let read = |path| files(path).ok_or_else(|| format!("There is no file `{path}` beside the lesson."));
        let text = self.file().map(read).transpose()?.unwrap_or_default().replace("\r\n", "\n");
        match (self.key.as_str(), &mut request.technique) {
            ("program", _) => {
                let file_name = self.value.rsplit('/').next().unwrap_or_default().into();
                *request = Request { source: text, file_name, ..Request::default() };
            }
            ("tests", _) => request.tests = text,
            ("reference", _) => request.reference = text,
            ("technique", technique) => {
                let unknown = |_| format!("There is no technique `{}`.", self.value);
                *technique = serde_json::from_str(&json!({ "name": self.value }).to_string()).map_err(unknown)?;
                request.view = View::default();
            }
            ("findings", _) if self.value == "hidden" => request.view.hidden = true,
            ("findings", _) => return Err("Write `findings: hidden`, or leave it out.".into()),
            ("ask", Technique::Exercise(exercise)) => exercise.questions.push(self.value.parse::<Ask>()?.into()),
            ("hint", Technique::Exercise(exercise)) if !exercise.questions.is_empty() => {
                exercise.questions.last_mut().into_iter().for_each(|last| last.hints.push(self.value.clone()));
            }
            ("ask" | "hint", _) => return Err("Write `program`, then each `ask`, with its hints after it.".into()),
            _ => *request = self.with_field(request)?,
        }
        Ok(())
    }

    /// A value is JSON, unless the field holds text. An empty one clears a number.
    fn with_field(&self, request: &Request) -> Result<Request, String> {
        let Self { key, value, .. } = self;
        // Through text both ways, so that the page needs only the reader and the writer that links use.
        let tree = serde_json::to_string(request).and_then(|text| serde_json::from_str(&text));
        let mut tree: Value = tree.map_err(|error| error.to_string())?;
        let paths =
            ["", "/technique", "/view", "/view/scoring"].map(|parent| format!("{parent}/{}", key.replace('-', "_")));
        let path = paths.iter().find(|path| tree.pointer(path).is_some());
        let field = path.and_then(|path| tree.pointer_mut(path));
        let field = field.ok_or_else(|| format!("There is no setting `{key}` for this technique."))?;
        *field = match (&*field, serde_json::from_str(value)) {
            (_, Ok(Value::String(quoted))) => quoted.into(),
            (Value::String(_), _) => value.as_str().into(),
            _ if value.is_empty() => Value::Null,
            (_, parsed) => parsed.unwrap_or_else(|_| value.as_str().into()),
        };
        serde_json::from_str(&tree.to_string()).map_err(|_| format!("`{value}` is not a value for `{key}`."))
    }
}
