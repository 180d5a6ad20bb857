use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/manifests/acme-forms");

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 0, "{}", self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// The arguments are split at spaces, and `EXAMPLE` stands for the example package.
pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_backoffice-nav"));
    let arguments = arguments.split(' ').map(|argument| if argument == "EXAMPLE" { EXAMPLE } else { argument });
    command.current_dir(folder).args(arguments).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn run_with_input(folder: &Path, arguments: &str, input: &[u8]) -> Run {
    let mut child = command(folder, arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

pub fn run_in(folder: &TempDir, arguments: &str) -> Run {
    run_with_input(folder.path(), arguments, b"")
}

pub fn run(arguments: &str) -> Run {
    run_in(&folder_with(&[]), arguments)
}

pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }
    folder
}

pub fn package_with_section(pathname: &str) -> String {
    let section =
        serde_json::json!({ "type": "section", "alias": "Shop", "meta": { "label": "Shop", "pathname": pathname } });
    serde_json::json!({ "name": "Shop", "extensions": [section] }).to_string()
}
