use std::fmt::{self, Display};

use miette::{Diagnostic, LabeledSpan, NamedSource, SourceCode};

/// A line longer than this is not quoted: it is a whole level written without line breaks.
const MAX_QUOTED_LINE_BYTES: usize = 400;

/// Why a level was refused. Its `Display` names the file, the place and the fix:
///
/// ```text
/// yard.json:7:32: boxes[3].size: the height is 0 m. Fix: make it from 0.001 to 8000 m.
/// ```
#[derive(Clone, Debug)]
pub struct LevelError(Box<Details>);

#[derive(Clone, Debug, Default)]
struct Details {
    file: String,
    line_column: Option<(usize, usize)>,
    path: String,
    problem: String,
    fix: String,
    quote: Option<(NamedSource<String>, LabeledSpan)>,
}

impl LevelError {
    pub(crate) fn new(problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self(Box::new(Details { problem: problem.into(), fix: fix.into(), ..Details::default() }))
    }

    pub(crate) fn at(mut self, path: impl Display) -> Self {
        self.0.path = path.to_string();
        self
    }

    pub(crate) fn in_file(mut self, file: &str) -> Self {
        self.0.file = file.into();
        self
    }

    /// Points at the byte `offset` of `text`, which is the content of `file`.
    pub(crate) fn in_text(mut self, file: &str, text: &str, offset: usize) -> Self {
        let offset = (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        let (before, after) = text.split_at(offset.unwrap_or(0));
        let lead = before.rsplit('\n').next().unwrap_or("");
        self.0.line_column = Some((before.matches('\n').count() + 1, lead.chars().count() + 1));

        let line_bytes = lead.len() + after.find('\n').unwrap_or(after.len());
        if line_bytes <= MAX_QUOTED_LINE_BYTES && !text.is_empty() {
            let width = after.chars().next().map_or(0, char::len_utf8);
            let label = LabeledSpan::new(Some("here".into()), before.len(), width);
            self.0.quote = Some((NamedSource::new(file, text.to_owned()), label));
        }
        self.in_file(file)
    }

    /// The line and the column, from 1, when the level came from text.
    pub fn line_column(&self) -> Option<(usize, usize)> {
        self.0.line_column
    }

    /// The place as a JSON path, such as `boxes[3].size`. Empty if it is the file as a whole.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// What to do about it.
    pub fn fix(&self) -> &str {
        &self.0.fix
    }
}

impl Display for LevelError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { file, line_column, path, problem, fix, .. } = &*self.0;
        match line_column {
            Some((line, column)) => write!(out, "{file}:{line}:{column}: ")?,
            None if !file.is_empty() => write!(out, "{file}: ")?,
            None => {}
        }
        if !path.is_empty() {
            write!(out, "{path}: ")?;
        }
        let stop = if fix.ends_with('?') { "" } else { "." };
        write!(out, "{problem}. Fix: {fix}{stop}")
    }
}

impl std::error::Error for LevelError {}

// It quotes the line for the commands. Being hidden, it leaves the version of miette free to change.
#[doc(hidden)]
impl Diagnostic for LevelError {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.0.quote.as_ref().map(|(source, _)| source as &dyn SourceCode)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let (_, label) = self.0.quote.as_ref()?;
        Some(Box::new(std::iter::once(label.clone())))
    }
}
