use serde_json::json;

use crate::support::{command, folder_with, run, run_in};

#[test]
fn bad_usage_and_unreadable_input_give_2_and_name_the_cause() {
    for (arguments, cause) in [
        ("catalog nowhere", "nowhere"),
        ("catalog --check", "--out"),
        ("controls --format mcp", "possible values"),
        ("controls --context missing.json", "cannot read missing.json"),
        ("controls --entity-type documnet", "did you mean `document`"),
        ("controls --group managers", "`managers` is not a default user group"),
        ("controls --fact entity.trashed=true", "unknown field `trashed`"),
        ("explain Umb.Section.Contnet", "did you mean `Umb.Section.Content`"),
        ("smoke https://localhost:44339", "use the npm command"),
        ("url --entity-type document --create", "`documentTypeUnique` (--param NAME=VALUE)"),
    ] {
        let run = run(arguments);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{arguments}");
        assert!(run.stderr.contains(cause), "{arguments}: {}", run.stderr);
    }
}

#[test]
fn text_says_which_umbraco_it_used_and_has_color_only_when_asked() {
    let plain = run("landmarks EXAMPLE --umbraco 17").stdout;
    assert!(plain.lines().next().unwrap().contains("Umbraco 17.1.0"), "{plain}");
    assert!(plain.contains("└─ ") && !plain.contains('\u{1b}'));
    let forced =
        command(folder_with(&[]).path(), "landmarks").env("CLICOLOR_FORCE", "1").current_dir(".").output().unwrap();
    assert!(forced.stdout.contains(&0x1b));
}

#[test]
fn url_and_locate_undo_each_other() {
    let href = "section/content/workspace/document/edit/U/da-DK/view/info";
    assert_eq!(run("url --entity-type document --unique U --variant da-DK --view info").stdout, format!("{href}\n"));
    let location = run(&format!("locate https://example.com/umbraco/{href} --format json")).json();
    assert_eq!(
        [&location["section"], &location["entityType"], &location["unique"]],
        ["Umb.Section.Content", "document", "U"]
    );
    assert_eq!(run("locate section/media --format json").json().get("entityType"), Some(&json!(null)));
}

#[test]
fn the_output_of_manifests_is_an_input_that_gives_the_same_catalog() {
    let folder = folder_with(&[]);
    let direct = run_in(&folder, "catalog EXAMPLE --format json").json();
    for coverage in ["", " --all"] {
        assert_eq!(run_in(&folder, &format!("manifests EXAMPLE --out dump.json{coverage}")).status, 0);
        assert_eq!(run_in(&folder, "catalog dump.json --format json").json(), direct);
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = folder_with(&[]);
    let mut child = command(folder.path(), "manifests --all --format json").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_stdout_is_an_error_and_not_a_panic() {
    let folder = folder_with(&[]);
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = command(folder.path(), "landmarks").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: cannot write to stdout"));
}
