//! Text from files and stdin, and to stdout and stderr.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context as _, ensure};

use crate::machine::{Stream, machine};

/// Reads a text file, or stdin for `-`.
pub fn read_text(path: &Path) -> anyhow::Result<String> {
    let read = if path == "-" { machine().read_stdin() } else { machine().read(path) };
    let bytes = read.with_context(|| format!("cannot read {}", path.display()))?;
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(!is_malformed, "{} is not in the UTF-8 encoding; save it as UTF-8", path.display());
    Ok(text.into_owned())
}

fn write(stream: Stream, text: &str) -> io::Result<()> {
    if text.contains('\x1b') && !machine().has_color(stream) {
        return machine().write(stream, &anstream::adapter::strip_str(text).to_string());
    }
    machine().write(stream, text)
}

/// Writes a message to stderr. If that is closed, there is nobody left to tell.
pub fn tell(message: &str) {
    _ = write(Stream::Stderr, message);
}

/// Writes to stdout, without color unless that is a terminal. A reader that has had enough is no error.
pub fn print(content: &str) -> anyhow::Result<()> {
    match write(Stream::Stdout, content) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to stdout"),
    }
}
