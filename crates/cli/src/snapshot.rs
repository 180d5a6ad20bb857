//! Writes an answer to a file, or compares it with one.

use std::path::Path;
use std::time::Duration;

use anyhow::Context as _;
use backoffice_navigator::formats;
use serde_json::Value;

use crate::Answer;
use crate::machine::{exists, machine};
use crate::streams::{print, read_text, tell};

/// Replaces the file in one step, so that a full disk or an interrupt leaves the old one.
pub fn write(path: &Path, content: &str) -> anyhow::Result<()> {
    machine().replace(path, content).with_context(|| format!("cannot write {}", path.display()))
}

/// What git, an editor or a formatter may change without changing the meaning.
pub fn normalized(text: &str) -> String {
    serde_json::from_str::<Value>(text)
        .map_or_else(|_| text.replace("\r\n", "\n").trim_end().to_owned() + "\n", |json| formats::json(&json))
}

pub fn compare(path: &Path, content: &str) -> anyhow::Result<Answer> {
    let name = path.display().to_string();
    if !exists(path) {
        tell(&formats::text(format!("{name} does not exist; run this without --check to write it").as_str()));
        return Ok(Answer::No);
    }
    let (saved, current) = (normalized(&read_text(path)?), normalized(content));
    if saved == current {
        return Ok(Answer::Yes);
    }
    // Past the deadline the difference is still right, only longer.
    let difference = similar::TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(&saved, &current);
    let difference = difference.unified_diff().context_radius(5).header(&name, "now").to_string();
    print(&difference.lines().map(formats::text).collect::<String>())?;
    tell(&formats::text(format!("{name} is stale; if the change is meant, run this without --check").as_str()));
    Ok(Answer::No)
}
