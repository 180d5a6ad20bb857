//! What bundles and entry points register, and what is reported instead.

use backoffice_navigator::Umbraco;
use serde_json::json;

use crate::*;

pub fn entry_point(body: &str) -> Backoffice {
    let source = format!(
        "const menu = (alias) => ({{ type: 'menu', alias }});\nexport async function onInit(host, registry) {{\n{body}\n}}"
    );
    script(&[("a.js", &source)])
}

#[test]
fn a_bundle_registers_every_array_and_object_in_the_order_of_their_names() {
    let backoffice = script(&[(
        "a.js",
        "export const z = [{ type: 'menu', alias: 'Z' }], b = { type: 'menu', alias: 'B' }, text = 'x';
        export default [{ type: 'menu', alias: 'Default' }]; export function ignored() {}",
    )]);
    assert_eq!(aliases(&backoffice), ["B", "Default", "Z"]);
    assert_eq!(backoffice.diagnostics(), []);
}

#[test]
fn a_nested_bundle_loads_only_if_it_is_registered() {
    let source = "export const manifests = ['one', 'two'].map((name) => ({ type: 'bundle', alias: 'Same', js: () => import(`./${name}.js`) }));";
    let backoffice = script(&[("a.js", source), ("one.js", &bundle("One")), ("two.js", &bundle("Two"))]);
    assert_eq!(aliases(&backoffice), ["Same", "One"]);
    assert_eq!(places(backoffice.diagnostics()), ["duplicate-alias a.js:1:56"]);
}

#[test]
fn what_is_sure_to_run_is_applied() {
    for body in [
        "const { data } = await fetch('/x'); registry.register(menu('A'));",
        "fetch('/x').then(() => registry.register(menu('A')));",
        "setTimeout(() => registry.register(menu('A')), 10);",
        "host.consumeContext('token', (context) => { if (context) registry.register(menu('A')); });",
        "if (await host.getContext('token')) registry.register(menu('A'));",
        "if (window.debug) console.log(registry); ((renamed) => renamed.register(menu('A')))(registry);",
        "for (const x of window.list) { if (x) continue; break; } registry.register(menu('A'));",
        "if (registry.isRegistered('Umb.Section.Content')) registry.register(menu('A'));",
        "try { client.configure(); } catch (error) { console.error(error); } registry.register(menu('A'));",
        "if (import.meta.env.DEV) return; registry.register(menu('A'));",
        "new (class extends Controller { hostConnected() { registry.register(menu('A')); } })(host);",
    ] {
        let backoffice = entry_point(body);
        assert_eq!((aliases(&backoffice), messages(&backoffice)), (vec!["A".to_owned()], vec![]), "{body}");
    }
}

#[test]
fn what_a_run_time_value_guards_is_reported_and_not_applied() {
    for body in [
        "if (window.flag) registry.register(menu('A'));",
        "window.flag && registry.register(menu('A'));",
        "if (!window.flag) return; registry.register(menu('A'));",
        "if (window.flag) throw 1; registry.register(menu('A'));",
        "switch (window.mode) { case 1: registry.register(menu('A')); }",
        "for (const alias of ['A']) { if (window.flag) continue; registry.register(menu(alias)); }",
        "try { await fetch('/x'); } catch { registry.register(menu('A')); }",
        "window.addEventListener('x', () => registry.register(menu('A')));",
        "host.consumeContext('token', (user) => host.observe(user.current, () => registry.register(menu('A'))));",
        "const list = []; if (window.flag) list.push(menu('A')); registry.registerMany(list);",
        "let list = []; if (window.flag) list = [menu('A')]; registry.registerMany(list);",
        "registry.registerMany([...(window.flag ? [menu('A')] : [])]);",
        "registry.registerMany([menu('A')].filter((x) => window.allows(x)));",
        "const list = [menu('A')]; if (window.flag) list.pop(); registry.registerMany(list);",
    ] {
        let backoffice = entry_point(body);
        assert_eq!(aliases(&backoffice), [""; 0], "{body}");
        let found: Vec<_> =
            backoffice.diagnostics().iter().map(|x| (x.rule.as_str(), x.alias.as_deref(), x.line)).collect();
        assert_eq!(found, [("runtime-registration", Some("A"), Some(3))], "{body}");
    }
}

#[test]
fn manifests_from_the_server_leave_the_others_in_place() {
    let backoffice =
        entry_point("const boards = await fetch('/x');\nregistry.registerMany([menu('A'), ...boards.map(menu)]);");
    assert_eq!(aliases(&backoffice), ["A"]);
    assert_eq!(
        messages(&backoffice),
        ["a part of what is registered here is left out: `fetch` is known only at run time (a.js:3)"]
    );
}

#[test]
fn an_unread_value_costs_only_itself() {
    let source = "export const a = { type: 'dashboard', alias: 'A',
        weight: window.weight,
        meta: { label: 'L', ...window.more },
        conditions: [window.condition, { alias: 'C', match: `${location.host}` }] };";
    let backoffice = script(&[("a.js", source)]);
    let dump = dump(&backoffice);
    let expected =
        json!({ "type": "dashboard", "alias": "A", "meta": { "label": "L" }, "conditions": [{ "alias": "C" }] });
    assert_eq!(dump["extensions"][0], expected);
    assert_eq!(dump["provenance"]["A"]["unread"], json!(["/weight", "/meta", "/conditions", "/conditions/0/match"]));
    assert_eq!(messages(&backoffice)[0], "in `A`, `weight` cannot be read: `window` is known only at run time");
    assert_eq!(places(backoffice.diagnostics())[..2], ["unread-value a.js:2:9", "unread-value a.js:3:9"]);
}

#[test]
fn a_catch_after_a_read_from_nothing_is_not_passed_over() {
    let source =
        "let weight = 1; try { null.x; } catch { weight = 2; } export default { type: 'menu', alias: 'A', weight };";
    assert_eq!(dump(&script(&[("a.js", source)]))["extensions"][0]["weight"], 2);
}

#[test]
fn edits_reach_core() {
    let backoffice = entry_point(
        "registry.exclude('Umb.Section.Media');
        registry.exclude('Umb.Bundle.Webhook');
        if (window.flag) registry.exclude('Umb.Section.Content');
        registry.appendCondition('Umb.Section.Users', { alias: 'Acme.Condition' });
        const old = registry.getByAlias('Umb.Section.Settings');
        registry.unregister(old.alias);
        registry.register({ ...old, weight: 1 });",
    );
    let all = backoffice.manifests(Coverage::All);
    let find = |alias: &str| all.extensions().iter().find(|manifest| manifest["alias"] == alias);
    assert_eq!((find("Umb.Section.Media"), find("Umb.Workspace.Webhook")), (None, None));
    assert!(find("Umb.Section.Content").is_some());
    assert_eq!(find("Umb.Section.Users").unwrap()["conditions"][1], json!({ "alias": "Acme.Condition" }));
    let settings = find("Umb.Section.Settings").unwrap();
    assert_eq!((&settings["weight"], &settings["meta"]["pathname"]), (&json!(1), &json!("settings")));
    assert_eq!(places(backoffice.diagnostics()), ["runtime-registration a.js:5:26"]);
}

#[test]
fn a_condition_appended_to_a_shared_array_reaches_every_holder() {
    let backoffice = entry_point(
        "const conditions = []; registry.registerMany(['A', 'B'].map((alias) => ({ ...menu(alias), conditions })));
        registry.appendCondition('A', { alias: 'C' });",
    );
    assert_eq!(dump(&backoffice)["extensions"][1]["conditions"], json!([{ "alias": "C" }]));
}

#[test]
fn the_imported_registry_counts_in_any_module_that_runs() {
    let import = "import { umbExtensionsRegistry as r } from '@umbraco-cms/backoffice/extension-registry';\n";
    let early = format!("{import}r.register({{ type: 'menu', alias: 'Early' }});");
    let late = format!(
        "{import}export default class {{ connectedCallback() {{ r.register({{ type: 'menu', alias: 'Late' }}); }} }}"
    );
    let source =
        "import './early.js'; export default { type: 'modal', alias: 'A', element: () => import('./late.js') };";
    let files = [("a.js", source), ("early.js", &early), ("late.js", &late)];
    let backoffice = loader(&files).input("a.js").umbraco(Umbraco::None).load().unwrap();
    assert_eq!(aliases(&backoffice), ["Early", "A"]);
    assert_eq!(places(backoffice.diagnostics()), ["runtime-registration late.js:2:56"]);
}

#[test]
fn a_script_without_the_export_that_umbraco_takes_is_an_error() {
    let json = r#"{ "name": "P", "extensions": [
{ "type": "backofficeEntryPoint", "alias": "IsABundle", "js": "/App_Plugins/P/bundle.js" },
{ "type": "bundle", "alias": "IsAnEntryPoint", "js": "/App_Plugins/P/entry.js" },
{ "type": "modal", "alias": "NoClass", "element": "/App_Plugins/P/entry.js" },
{ "type": "modal", "alias": "Named", "element": "/App_Plugins/P/entry.js", "elementName": "a-b" }] }"#;
    let backoffice = folder(&[
        ("umbraco-package.json", json),
        ("bundle.js", &bundle("A")),
        ("entry.js", "export function onInit() {}"),
    ]);
    let found: Vec<_> =
        backoffice.diagnostics().iter().map(|x| format!("{} {}", x.rule, x.alias.as_ref().unwrap())).collect();
    assert_eq!(found, ["missing-export IsABundle", "missing-export IsAnEntryPoint", "missing-export NoClass"]);
}
