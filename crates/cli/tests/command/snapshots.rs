use std::fs;

use crate::support::{folder_with, package_with_section, run_in};

const WRITE: &str = "catalog shop --out catalog.json";
const CHECK: &str = "catalog shop --out catalog.json --check";

#[test]
fn check_passes_until_the_package_changes_and_then_shows_how() {
    let folder = folder_with(&[("shop/umbraco-package.json", &package_with_section("shop"))]);
    assert_eq!(run_in(&folder, CHECK).status, 1);
    assert_eq!((run_in(&folder, WRITE).status, run_in(&folder, CHECK).status), (0, 0));
    let saved = fs::read(folder.path().join("catalog.json")).unwrap();

    fs::write(folder.path().join("shop/umbraco-package.json"), package_with_section("store")).unwrap();
    let stale = run_in(&folder, CHECK);
    assert_eq!(stale.status, 1);
    assert!(stale.stdout.contains("-        \"section/shop\"\n+        \"section/store\"\n"), "{}", stale.stdout);
    assert_eq!(fs::read(folder.path().join("catalog.json")).unwrap(), saved);
}

#[test]
fn a_snapshot_that_git_or_a_formatter_rewrote_still_matches() {
    let folder = folder_with(&[("shop/umbraco-package.json", &package_with_section("shop"))]);
    for (name, indent) in [("catalog.json", "\t"), ("catalog.md", "  ")] {
        run_in(&folder, &format!("catalog shop --out {name}"));
        let saved = fs::read_to_string(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(name), format!("\u{feff}{}", saved.replace('\n', "\r\n").replace("  ", indent)))
            .unwrap();
        assert_eq!(run_in(&folder, &format!("catalog shop --out {name} --check")).status, 0, "{name}");
    }
}

#[test]
fn nothing_is_written_or_compared_when_a_whole_file_is_unread() {
    let folder = folder_with(&[
        ("shop/a/umbraco-package.json", &package_with_section("shop")),
        ("shop/b/umbraco-package.json", "{ oops"),
        ("catalog.json", "old"),
    ]);
    assert_eq!((run_in(&folder, WRITE).status, run_in(&folder, CHECK).status), (2, 2));
    assert_eq!(fs::read_to_string(folder.path().join("catalog.json")).unwrap(), "old");

    let printed = run_in(&folder, "catalog shop --format json");
    assert_eq!(printed.json()["landmarks"][0]["alias"], "Shop");
    assert!(printed.stderr.contains("b/umbraco-package.json:1:3"), "{}", printed.stderr);
}

#[test]
fn the_same_package_gives_the_same_bytes_from_any_folder() {
    let package = package_with_section("shop");
    let (here, there) = (
        folder_with(&[("shop/umbraco-package.json", &package)]),
        folder_with(&[("a/b/umbraco-package.json", &package)]),
    );
    let absolute = format!("catalog {} --format json", there.path().display());
    assert_eq!(run_in(&here, "catalog shop --format json").json(), run_in(&here, &absolute).json());
}

#[cfg(unix)]
#[test]
fn writing_keeps_a_link_and_its_targets_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder_with(&[("shop/umbraco-package.json", &package_with_section("shop")), ("real.json", "old")]);
    let real = folder.path().join("real.json");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, folder.path().join("catalog.json")).unwrap();
    assert_eq!(run_in(&folder, WRITE).status, 0);
    assert!(fs::read_to_string(&real).unwrap().contains("section/shop"));
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

/// A limit on file size stops a write part-way: as a full disk does if its signal is ignored, as an interrupt if not.
#[cfg(unix)]
#[test]
fn a_write_that_is_cut_short_leaves_the_old_file() {
    for (trap, status) in [("trap '' XFSZ", Some(2)), (":", None)] {
        let folder = folder_with(&[("catalog.json", "old")]);
        let script = format!("{trap}; ulimit -c 0; ulimit -f 8; exec \"$0\" catalog --out catalog.json");
        let mut shell = std::process::Command::new("sh");
        let output =
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_backoffice-nav")]).current_dir(&folder).output().unwrap();
        assert_eq!(output.status.code(), status);
        assert_eq!(fs::read_to_string(folder.path().join("catalog.json")).unwrap(), "old");
        if status.is_some() {
            assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write catalog.json"));
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        }
    }
}
