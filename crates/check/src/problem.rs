use registry::{Diagnostic, Extension, Origin, Severity};

/// A diagnostic, with the parts that some formats show apart.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    /// Its message ends with the remedy.
    pub diagnostic: Diagnostic,
    /// The other place that is involved, and what stands there.
    pub related: Option<(Origin, String)>,
    remedy_length: usize,
    /// What could not be read may make it untrue, so no setting raises it above a note.
    pub(crate) is_unsure: bool,
}

const BEFORE_REMEDY: &str = "; ";

impl From<Diagnostic> for Problem {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, related: None, remedy_length: 0, is_unsure: false }
    }
}

impl Problem {
    /// A fault in the field at a JSON pointer.
    pub(crate) fn new(extension: Extension<'_>, pointer: &str, what: String) -> Self {
        Self::at(extension.manifest().origin_of(pointer), extension.alias(), what)
    }

    pub(crate) fn at(origin: &Origin, alias: &str, what: String) -> Self {
        Diagnostic::new(Severity::Error, "", what).at(origin).about(alias).into()
    }

    /// A fault in a script, which need not be one extension's.
    pub(crate) fn in_code(origin: &Origin, alias: Option<&str>, what: String) -> Self {
        let mut diagnostic = Diagnostic::new(Severity::Error, "", what).at(origin);
        diagnostic.alias = alias.map(str::to_owned);
        diagnostic.into()
    }

    pub(crate) fn remedy(mut self, remedy: impl AsRef<str>) -> Self {
        self.diagnostic.message.extend([BEFORE_REMEDY, remedy.as_ref()]);
        Self { remedy_length: remedy.as_ref().len(), ..self }
    }

    pub(crate) fn beside(self, origin: &Origin, label: impl Into<String>) -> Self {
        Self { related: Some((origin.clone(), label.into())), ..self }
    }

    pub(crate) fn at_most(mut self, level: Severity) -> Self {
        self.diagnostic.severity = self.diagnostic.severity.max(level);
        self
    }

    pub(crate) fn warning_unless(self, is_error: bool) -> Self {
        if is_error { self } else { self.at_most(Severity::Warning) }
    }

    /// Makes it a note, which says why it may be untrue.
    pub(crate) fn unsure(mut self, unless: &str) -> Self {
        let end = self.parts().0.len();
        self.diagnostic.message.insert_str(end, &format!(", unless {unless}"));
        Self { is_unsure: true, ..self.at_most(Severity::Note) }
    }

    /// Makes it a note whose remedy is to check on the right release, for the usual one would be wrong there.
    pub(crate) fn answered(mut self, unless: &str) -> Self {
        let end = self.parts().0.len();
        self.diagnostic.message.truncate(end);
        let remedy = "to be sure, give `--umbraco` the folder of the @umbraco-cms/backoffice that the package needs";
        Self { remedy_length: 0, ..self }.unsure(unless).remedy(remedy)
    }

    pub(crate) fn under(mut self, rule: &str, level: Severity) -> Self {
        self.diagnostic.rule = rule.to_owned();
        self.at_most(level)
    }

    /// What goes wrong, and the remedy.
    pub fn parts(&self) -> (&str, Option<&str>) {
        let message = &self.diagnostic.message;
        let (what, remedy) = message.split_at(message.len() - self.remedy_length);
        if remedy.is_empty() { (what, None) } else { (what.trim_end_matches(BEFORE_REMEDY), Some(remedy)) }
    }

    /// What reports are ordered by.
    pub fn position(&self) -> (Option<&str>, Option<u32>, Option<u32>) {
        (self.diagnostic.file.as_deref(), self.diagnostic.line, self.diagnostic.column)
    }
}
