//! A finding that a later release within the package's range would answer is a note.

use backoffice_navigator::{CheckReport, Umbraco};

use crate::support::{assert_finds, check, loader};

const NEWER_CONDITION: &str = "export const a = { type: 'headerApp', alias: 'Acme.A', elementName: 'a-b', \
    conditions: [{ alias: 'Umb.Condition.EntityContentType.Unique' }] };";
const NEWER_TYPE: &str =
    "export const a = { type: 'userEntryPoint', alias: 'Acme.A', js: async () => ({ onInit() {} }) };";
const NEWER_NAME: &str = "export { UMB_CONTENT_PUBLISH_MODAL_ALIAS } from '@umbraco-cms/backoffice/content';";
const STANDS_IN: &str = "note[nearest-umbraco]";

fn asking(range: &str, umbraco: &str, script: &str) -> CheckReport {
    let package = format!(r#"{{ "devDependencies": {{ "@umbraco-cms/backoffice": "{range}" }} }}"#);
    let umbraco = if umbraco.is_empty() { Umbraco::Auto } else { umbraco.parse().unwrap() };
    check(loader(&[("package.json", &package), ("acme.js", script)]).input("acme.js").umbraco(umbraco))
}

#[test]
fn what_the_next_release_has_may_be_in_a_later_minor() {
    let unless = "…unless Umbraco ^17.6.2 has it, as 18.3.2 does";
    assert_finds(
        &asking("^17.6.2", "", NEWER_CONDITION),
        &[STANDS_IN, &format!("note[unknown-condition] Acme.A: {unless}")],
    );
    assert_finds(&asking("^17.6.2", "17", NEWER_TYPE), &[STANDS_IN, &format!("note[unknown-type] Acme.A: {unless}")]);
    assert_finds(&asking("^17.6.2", "", NEWER_NAME), &[STANDS_IN, "note[missing-import] -: …unless Umbraco ^17.6.2"]);
    assert_finds(&asking("^18.0.0", "17.4", NEWER_NAME), &[STANDS_IN, "note[missing-import] -: …unless Umbraco 17.4"]);
    assert_finds(
        &asking("^17.0.0", "", NEWER_NAME),
        &["note[missing-import] -: …unless a later release within ^17.0.0"],
    );
}

#[test]
fn it_stays_an_error_where_no_later_minor_is_asked_for() {
    for (range, umbraco) in [("~17.1.0", ""), ("^17.6.2", "17.1.0"), ("^18.0.0", "17"), ("^16.0.0", "")] {
        assert_finds(&asking(range, umbraco, NEWER_NAME), &["error[missing-import]"]);
        assert_finds(&asking(range, umbraco, NEWER_CONDITION), &["error[unknown-condition]"]);
    }
}

#[test]
fn what_no_release_has_or_what_has_gone_stays_an_error() {
    let misspelt = NEWER_CONDITION.replace("Unique", "Uniq");
    assert_finds(&asking("^17.6.2", "", &misspelt), &[STANDS_IN, "error[unknown-condition]"]);
    assert_finds(&asking("^17.6.2", "", &NEWER_NAME.replace("ALIAS", "X")), &[STANDS_IN, "error[missing-import]"]);
    let gone = "import '@umbraco-cms/backoffice/external/tiptap';";
    assert_finds(&asking("^17.6.2", "", gone), &[STANDS_IN, "error[missing-import]"]);
    // On 18 this bundle does not load, which must not pass for an answer.
    let dead_on_18 = format!("import {{ UmbUniqueTreeStore }} from '@umbraco-cms/backoffice/tree'; {misspelt}");
    assert_finds(&asking("^17.6.2", "", &dead_on_18), &[STANDS_IN, "error[unknown-condition]"]);
}

#[test]
fn a_release_before_or_after_all_built_in_ones_may_have_any_name() {
    let unknown = "export { UmbOther } from '@umbraco-cms/backoffice/content';";
    for range in ["^14.3.0", "^18.9.0"] {
        assert_finds(&asking(range, "", unknown), &[STANDS_IN, "note[missing-import]"]);
    }
    assert_finds(&asking("^18.0.0", "", unknown), &["error[missing-import]"]);
}
