//! What is right, and what could not be read, raises no alarm.

use backoffice_navigator::{Loader, Severity, Umbraco};

use crate::support::{assert_cases, assert_finds, built, check, lines};

#[test]
fn the_example_package_has_no_findings() {
    for major in [17, 18] {
        assert_finds(&check(Loader::new().input("fixtures/manifests/acme-forms").umbraco(Umbraco::Major(major))), &[]);
    }
}

#[test]
fn core_has_only_its_known_faults() {
    let core = |major| check(Loader::new().umbraco(Umbraco::Major(major)));
    // It has no element, and no modal token names it.
    let picker = "error[nothing-to-render] Umb.Modal.User.Picker";
    // Its `forPropertyEditorUis` is empty.
    assert_finds(&core(17), &["error[unreachable] Umb.PropertyAction.Clear", picker]);
    assert_finds(&core(16), &["error[unreachable] Umb.PropertyAction.Clear"]);
    // No language file has `create_newTemplate`.
    assert_finds(&core(18), &["warning[missing-term] Umb.EntityCreateOptionAction.Template.Default", picker]);
}

#[test]
fn a_value_that_could_not_be_read_is_no_fault() {
    let fields = ["kind", "meta", "conditions", "weight", "overwrites", "forEntityTypes", "elementName", "api"];
    let unread = fields.map(|field| format!("{{ {field}: window.value }}"));
    let more = ["window.value", "{ meta: { ...window.value } }", "{ conditions: [window.value] }"];
    let builders = ["section", "dashboard", "view", "header", "action", "button"];
    let changes = unread.iter().map(String::as_str).chain(more).enumerate();
    let manifests =
        changes.flat_map(|(index, more)| builders.map(|name| format!("{name}('{name}{index}', {more}),\n")));
    let report = check(built(&manifests.collect::<String>()));
    assert!(report.diagnostics().len() >= fields.len() * builders.len());
    assert!(report.diagnostics().all(|x| x.severity == Severity::Note), "{:#?}", lines(&report));
}

#[test]
#[rustfmt::skip]
fn what_unread_code_may_supply_is_a_note() {
    assert_cases(&[
        ("...window.more, item('A', { menus: ['Acme.Menu'] })", &["note[", "note[broken-link] Acme.A: …unless code that could not be read"]),
        ("...window.more, header('A', { conditions: [{ alias: 'Acme.Condition' }] })", &["note[", "note[unknown-condition] Acme.A"]),
        ("...window.more, action('A', { kind: 'acme' })", &["note[", "note[unknown-kind] Acme.A"]),
        ("...window.more, action('A', { meta: { label: '#acme_a' } })", &["note[", "note[missing-term] Acme.A"]),
        // What is named like core's is core's, except in a package that names its own extensions so.
        ("...window.more, item('A', { menus: ['Umb.Menu.Shop'] }, { alias: 'Umb.Shop' })", &["note[", "note[broken-link] Umb.Shop"]),
        ("...window.more, item('A', { menus: ['Umb.Menu.Contents'] })", &["note[", "error[broken-link] Acme.A"]),
    ]);
}

#[test]
fn without_core_nothing_of_cores_is_missed() {
    let source =
        "item('A'), dashboard('B'), action('C', { meta: { label: '#actions_delete' } }), view('D'), button('E')";
    assert_finds(&check(built(source).umbraco(Umbraco::None)), &[]);
}

#[test]
#[rustfmt::skip]
fn a_packages_own_types_kinds_and_conditions_are_its_own_affair() {
    assert_cases(&[
        ("{ type: 'acmeWidget', alias: 'Acme.A', kind: 'round', meta: { treeAlias: 'none', label: '#fff' } }", &[]),
        ("{ type: 'condition', alias: 'Acme.Here', api }, dashboard('A', { conditions: [{ alias: 'Acme.Here', any: 1 }] })", &[]),
        ("{ type: 'kind', alias: 'Acme.Kind', matchType: 'entityAction', matchKind: 'acme', manifest: { elementName, api } }, action('A', { kind: 'acme', api: undefined })", &[]),
    ]);
}
