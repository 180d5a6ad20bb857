//! The `backoffice-nav` command, on the operating system's own files and streams.

mod stdio_server;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anstream::{AutoStream, ColorChoice};
use backoffice_nav::{Machine, McpServer, Stream};
use extract::{FileSystem, OsFileSystem};

fn main() -> ExitCode {
    backoffice_nav::run(&Native, std::env::args_os().skip(1)).into()
}

struct Native;

impl Machine for Native {
    fn file_system(&self) -> Arc<dyn FileSystem> {
        Arc::new(OsFileSystem)
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        std::fs::read(path)
    }

    fn read_stdin(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes).map(|_| bytes)
    }

    fn replace(&self, path: &Path, content: &str) -> io::Result<()> {
        let old = std::fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // A device or a pipe is not ours to replace.
            return std::fs::write(path, content);
        }
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let mut draft = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        // The draft's own errors would name the draft, which the user has never heard of.
        draft.as_file_mut().write_all(content.as_bytes())?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&target)?;
        Ok(())
    }

    fn has_color(&self, stream: Stream) -> bool {
        ColorChoice::Never
            != match stream {
                Stream::Stdout => AutoStream::choice(&io::stdout()),
                Stream::Stderr => AutoStream::choice(&io::stderr()),
            }
    }

    fn write(&self, stream: Stream, text: &str) -> io::Result<()> {
        let mut stream: Box<dyn Write> = match stream {
            // anstream adapts color to Windows' consoles. That is slow, and most of what is large has none.
            Stream::Stdout if text.contains('\x1b') => Box::new(anstream::stdout()),
            Stream::Stdout => Box::new(io::stdout()),
            Stream::Stderr => Box::new(anstream::stderr()),
        };
        stream.write_all(text.as_bytes()).and_then(|()| stream.flush())
    }

    fn serve(&self, server: Box<dyn McpServer>) -> io::Result<()> {
        stdio_server::serve(server)
    }
}
