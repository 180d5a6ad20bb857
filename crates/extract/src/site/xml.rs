//! MSBuild's and NuGet's files.

use std::path::Path;

use registry::{Diagnostic, Severity};
use roxmltree::{Document, Node};

use crate::{Files, Report};

/// Gives what `take` finds in a file. MSBuild reads UTF-16 too, so the encoding is not remarked on.
pub fn read<T>(
    files: &Files,
    path: &Path,
    report: &mut Report,
    take: impl FnOnce(Node<'_, '_>) -> T,
) -> Result<T, Box<Diagnostic>> {
    let text = files.read(path, &mut Report::default())?;
    report.files.push(path.to_owned());
    let document = Document::parse(&text)
        .map_err(|error| files.diagnostic(Severity::Error, super::INVALID, format!("invalid XML: {error}"), path))?;
    Ok(take(document.root_element()))
}

pub fn elements<'a, 'i>(root: Node<'a, 'i>, name: &'a str) -> impl Iterator<Item = Node<'a, 'i>> {
    root.descendants().filter(move |node| node.tag_name().name().eq_ignore_ascii_case(name))
}

pub fn text<'a>(node: Node<'a, '_>) -> &'a str {
    node.text().unwrap_or_default().trim()
}
