use serde_json::Value;

use crate::support::{folder_with, package_with_section, run, run_in, run_with_input};

fn two_versions() -> tempfile::TempDir {
    let [old, new] = ["shop", "store"].map(package_with_section);
    folder_with(&[("old/umbraco-package.json", &old), ("new/umbraco-package.json", &new)])
}

#[test]
fn a_breaking_change_exits_with_1_and_the_text_ends_with_the_verdict() {
    let folder = two_versions();
    let breaking = run_in(&folder, "diff old new");
    assert_eq!(breaking.status, 1);
    assert!(
        breaking.stdout.contains("`section/shop` stops working; it is now `section/store`  new/umbraco-package.json:1")
    );
    assert!(breaking.stdout.lines().last().unwrap().starts_with("Breaking: "));
    assert_eq!(run_in(&folder, "diff old old --format json").json()["changes"], serde_json::json!([]));
    assert_eq!(run_in(&folder, "diff 18 new").status, 0);
    assert_eq!(run_in(&folder, "diff old new --out report.md").status, 1);
    assert!(std::fs::read_to_string(folder.path().join("report.md")).unwrap().starts_with("# Backoffice changes"));
}

#[test]
fn a_side_can_be_a_saved_catalog_from_a_file_or_stdin() {
    let folder = two_versions();
    let catalog = run_in(&folder, "catalog old --format json").stdout;
    std::fs::write(folder.path().join("old.json"), format!("\u{feff}{}", catalog.replace('\n', "\r\n"))).unwrap();
    assert_eq!(run_in(&folder, "diff old.json old").status, 0);
    assert_eq!(run_in(&folder, "diff old.json new").status, 1);
    assert_eq!(run_with_input(folder.path(), "diff - new", catalog.as_bytes()).status, 1);

    let with_users = run_in(&folder, "diff old.json new --group editors");
    assert_eq!(with_users.status, 2);
    assert!(with_users.stderr.contains("a saved catalog cannot say who sees what"));
}

#[test]
fn a_side_that_cannot_be_read_is_named() {
    let folder = folder_with(&[
        ("later.json", r#"{ "formatVersion": 9, "landmarks": 1 }"#),
        ("edited.json", r#"{ "formatVersion": 1, "tools": [], "landmarks": [{ "alias": 1 }] }"#),
    ]);
    for (side, words) in [("later.json", "upgrade"), ("edited.json", "landmarks[0].alias"), ("nowhere", "nowhere")] {
        let run = run_in(&folder, &format!("diff {side} 18"));
        assert_eq!(run.status, 2);
        assert!(run.stderr.contains(side) && run.stderr.contains(words), "{}", run.stderr);
    }
}

#[test]
fn releases_and_their_dumps_give_the_same_changes() {
    let dump = |version| format!("{}/../../tests/recordings/registry-{version}.json", env!("CARGO_MANIFEST_DIR"));
    let folder = folder_with(&[]);
    for (name, version) in [("old.json", "17.1.0"), ("new.json", "18.3.2")] {
        std::fs::copy(dump(version), folder.path().join(name)).unwrap();
    }
    let messages = |stdout: String| -> Vec<(Value, Value)> {
        let diff: Value = serde_json::from_str(&stdout).unwrap();
        diff["changes"].as_array().unwrap().iter().map(|x| (x["alias"].clone(), x["message"].clone())).collect()
    };
    let built_in = messages(run("diff 17 18 --format json").stdout);
    assert!(built_in.len() > 100);
    assert_eq!(messages(run_in(&folder, "diff old.json new.json --format json").stdout), built_in);
}

#[test]
fn a_flag_may_name_what_only_the_old_side_has() {
    let run = run_in(&two_versions(), "diff old 18 --group editors --allow-section shop");
    assert!(run.stdout.contains("Editors\n  loses \"Shop\"  Shop\n"), "{run:?}");
}

#[test]
fn the_transcript_in_the_docs_is_what_the_command_prints() {
    for docs in [include_str!("../../../../docs/diff.md"), include_str!("../../../../README.md")] {
        let transcript = docs.split_once("$ backoffice-nav ").unwrap().1.split_once("```").unwrap().0;
        let (arguments, printed) = transcript.split_once('\n').unwrap();
        let run = run_with_input(concat!(env!("CARGO_MANIFEST_DIR"), "/../..").as_ref(), arguments, b"");
        assert_eq!((run.status, run.stdout.as_str(), run.stderr.as_str()), (1, printed, ""));
    }
}
