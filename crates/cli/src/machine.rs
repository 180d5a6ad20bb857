//! The command's only way to the outside. `std::fs`, `std::io`'s streams and `std::env` do nothing under Node.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use extract::FileSystem;

use crate::mcp_server::McpServer;

/// Where text goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    /// Results.
    Stdout,
    /// Messages.
    Stderr,
}

/// Files and streams. Its paths are as the user typed them.
pub trait Machine: Sync {
    /// What the loader reads through.
    fn file_system(&self) -> Arc<dyn FileSystem>;
    /// A path as [`Self::file_system`] spells it.
    fn resolve(&self, path: &Path) -> PathBuf;
    /// All of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
    /// All of stdin.
    fn read_stdin(&self) -> io::Result<Vec<u8>>;
    /// Replaces a file in one step, so that a full disk or an interrupt leaves the old one.
    fn replace(&self, path: &Path, content: &str) -> io::Result<()>;
    /// Whether a stream is to have color.
    fn has_color(&self, stream: Stream) -> bool;
    /// Writes all of `text`.
    fn write(&self, stream: Stream, text: &str) -> io::Result<()>;
    /// Speaks MCP on stdin and stdout: now, or once the command has returned.
    fn serve(&self, server: Box<dyn McpServer>) -> io::Result<()>;
}

static MACHINE: OnceLock<&'static dyn Machine> = OnceLock::new();

pub fn install(machine: &'static dyn Machine) {
    MACHINE.get_or_init(|| machine);
}

pub fn machine() -> &'static dyn Machine {
    *MACHINE.get().expect("`run` installs the machine first")
}

pub fn exists(path: &Path) -> bool {
    machine().file_system().kind(&machine().resolve(path)).is_ok()
}
