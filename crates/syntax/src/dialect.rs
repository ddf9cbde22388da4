//! Which language a text is in.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dialect {
    Java,
    C,
}

impl Dialect {
    /// Goes by the file's extension, or else by its text.
    pub fn detect(file_name: Option<&str>, source: &str) -> Self {
        file_name.and_then(Dialect::from_file_name).unwrap_or_else(|| Dialect::from_text(source))
    }

    pub fn from_file_name(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "java" | "jml" => Some(Dialect::Java),
            "c" | "h" | "i" => Some(Dialect::C),
            _ => None,
        }
    }

    fn from_text(source: &str) -> Self {
        if source.contains("#include") { Dialect::C } else { Dialect::Java }
    }
}
