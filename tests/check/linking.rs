//! Imports that lead nowhere, and what is lost with them.

use backoffice_navigator::{CheckReport, Coverage, Loader, Umbraco};
use serde_json::json;

use crate::support::{assert_finds, check, loader};

/// Imports a name that 17 has and 18 lacks.
const GONE: &str = "import { UmbUniqueTreeStore } from '@umbraco-cms/backoffice/tree';";
const CLASS: &str = "export default class {}";

/// A served package. `extensions` has `@/` for its folder.
fn served(extensions: &str, scripts: &[(&str, &str)]) -> Loader {
    let package =
        format!(r#"{{ "name": "Acme", "extensions": [{}] }}"#, extensions.replace("@/", "/App_Plugins/Acme/"));
    let files = scripts.iter().copied().chain([("umbraco-package.json", &*package)]);
    let files: Vec<_> = files.map(|(name, text)| (format!("App_Plugins/Acme/{name}"), text)).collect();
    loader(&files.iter().map(|(name, text)| (name.as_str(), *text)).collect::<Vec<_>>()).input("App_Plugins")
}

const MODAL: &str = r#"{ "type": "modal", "alias": "Acme.Modal", "element": "@/modal.js" }"#;
const BUNDLE: &str = r#"{ "type": "bundle", "alias": "Acme.Bundle", "js": "@/bundle.js" }"#;

fn modal(imports: &str, others: &[(&str, &str)]) -> CheckReport {
    let script = format!("{imports}\n{CLASS}");
    check(served(MODAL, &[&[("modal.js", &*script)], others].concat()))
}

fn typescript(source: &str, tsconfig: &str) -> CheckReport {
    let source = format!("{source}\nexport const manifests = [];");
    check(loader(&[("acme.ts", &source), ("tsconfig.json", tsconfig)]).input("acme.ts"))
}

fn aliases(loader: Loader) -> Vec<String> {
    let backoffice = loader.load().unwrap();
    let manifests = backoffice.manifests(Coverage::Packages);
    manifests.extensions().iter().map(|manifest| manifest["alias"].as_str().unwrap().to_owned()).collect()
}

#[test]
#[rustfmt::skip]
fn a_finding_says_what_is_lost_when_it_went_and_what_to_write() {
    let cases = [
        (GONE, "the modal `Acme.Modal` does not load: …/tree` does not export `UmbUniqueTreeStore` (last seen in Umbraco 17.1.0)"),
        ("import { UmbChangeEvent } from '@umbraco-cms/backoffice/tree';", "…import it from `@umbraco-cms/backoffice/event`"),
        ("import { UmbChangeEvnt } from '@umbraco-cms/backoffice/event';", "…did you mean `UmbChangeEvent`?"),
        ("import { UmbPropertyValueChangeEvent } from '@umbraco-cms/backoffice/property-editor';", "…Use UmbChangeEvent instead"),
        ("import { Mark, Nothing } from '@umbraco-cms/backoffice/external/tiptap';", "…16.5.1…`Mark` from `@umbraco-cms/backoffice/tiptap`, and do without `Nothing`"),
        ("import '@umbraco-cms/backoffice/lit-elemnt';", "…did you mean `@umbraco-cms/backoffice/lit-element`?"),
        ("import '@umbraco-cms/backoffice';", "…is not one of the backoffice's public modules"),
        ("import lit from '@umbraco-cms/backoffice/external/lit';", "…does not export `default`"),
        ("import { nope } from '@umbraco-cms/backoffice/external/uui';", "…does not export `nope`"),
        ("export { UmbUniqueTreeStore } from '@umbraco-cms/backoffice/tree';", "…does not export `UmbUniqueTreeStore`"),
        ("export * from '@umbraco-cms/backoffice/external/tiptap';", "…public modules"),
        ("await import('@umbraco-cms/backoffice/external/tiptap');", "the modal `Acme.Modal` does not load"),
        ("const later = () => import('@umbraco-cms/backoffice/external/tiptap');", "a part of the modal `Acme.Modal` fails when it is needed"),
    ];
    for (imports, pattern) in cases {
        assert_finds(&modal(imports, &[]), &[&format!("error[missing-import] Acme.Modal: {pattern}")]);
    }
    let newer = [("modal.js", "export { UMB_CONTENT_PUBLISH_MODAL as default } from '@umbraco-cms/backoffice/content';")];
    assert_finds(&check(served(MODAL, &newer).umbraco(Umbraco::Major(17))), &["error[missing-import] Acme.Modal: …(first seen in Umbraco 18.3.2); require"]);
}

#[test]
fn a_script_that_is_ready_for_the_lack_is_no_fault() {
    let module = "'@umbraco-cms/backoffice/external/tiptap'";
    let namespace = "import * as tree from '@umbraco-cms/backoffice/tree';";
    assert_finds(&modal(&format!("try {{ await import({module}); }} catch {{}}"), &[]), &[]);
    assert_finds(&modal(&format!("import({module}).then(() => 1).catch(() => 0);"), &[]), &[]);
    let asks = "const make = () => tree.UmbUniqueTreeStore && new tree.UmbUniqueTreeStore();";
    assert_finds(&modal(&format!("{namespace} {asks}"), &[]), &[]);
    let assumes = "const make = () => new tree.UmbUniqueTreeStore();";
    assert_finds(
        &modal(&format!("{namespace} {assumes}"), &[]),
        &["error[missing-import] -: this throws when it runs"],
    );
}

#[test]
#[rustfmt::skip]
fn a_served_script_is_held_to_the_browsers_rules() {
    let helper = [("helper.js", "export const help = 1; export * from './more.js';"), ("more.js", "export const more = 1; export default 1;")];
    assert_finds(&modal("import { help, more } from './helper.js'; import 'https://example.test/x.js';", &helper), &[]);
    assert_finds(&modal("import { more } from '/App_Plugins/Acme/helper.js';", &helper), &[]);
    assert_finds(&modal("import { halp } from './helper.js';", &helper), &["error[missing-import] Acme.Modal: …helper.js` does not export `halp`; did you mean `help`?"]);
    assert_finds(&modal("import helper from './helper.js';", &helper), &["error[missing-import] Acme.Modal: …does not export `default`"]);
    assert_finds(&modal("import './helper';", &helper), &["error[missing-import] Acme.Modal: …write `./helper.js`"]);
    assert_finds(&modal("import './Helper.js';", &helper), &["warning[unresolved-import] Acme.Modal: …case-sensitive…write `./helper.js`"]);
    assert_finds(&modal("import './chunk-1a2b.js';", &[]), &["error[unresolved-import] Acme.Modal: the modal `Acme.Modal` does not load: there is no file"]);
    assert_finds(&modal("import '/App_Plugins/Acme/chunk.js';", &[]), &["error[missing-import] Acme.Modal: …there is no file"]);
    assert_finds(&modal("import '/App_Plugins/Other/a.js';", &[]), &[]);
    assert_finds(&modal("import { html } from 'lit';", &[]), &["warning[missing-import] Acme.Modal: …import it from `@umbraco-cms/backoffice/external/lit`"]);
    assert_finds(&modal("import './a.js';", &[("a.js", "import './b.js';"), ("b.js", &format!("import './a.js'; {GONE}"))]), &["error[missing-import] Acme.Modal"]);
}

#[test]
fn an_import_map_supplies_names_prefixes_and_what_core_has_lost() {
    let imports = json!({
        "wind": "/App_Plugins/Wind/index.js",
        "wind/": "/App_Plugins/Wind/",
        "far": "https://example.test/far.js",
        "@umbraco-cms/backoffice/external/tiptap": "/App_Plugins/Wind/index.js",
    });
    let wind = json!({ "name": "Wind", "extensions": [], "importmap": { "imports": imports } }).to_string();
    let with = |source: &str, index: &str| {
        let acme = format!(r#"{{ "name": "Acme", "extensions": [{}] }}"#, MODAL.replace("@/", "/App_Plugins/Acme/"));
        let files = [
            ("App_Plugins/Acme/umbraco-package.json", &*acme),
            ("App_Plugins/Acme/modal.js", &format!("{source} {CLASS}")),
            ("App_Plugins/Wind/umbraco-package.json", &wind),
            ("App_Plugins/Wind/index.js", &format!("{index} export const Mark = 1;")),
        ];
        check(loader(&files).input("."))
    };
    let sound = "import { Mark } from 'wind'; import { any } from 'far'; \
        import { Mark as shim } from '@umbraco-cms/backoffice/external/tiptap';";
    assert_finds(&with(sound, ""), &[]);
    assert_finds(
        &with("import { x } from 'wind/index.js';", ""),
        &["error[missing-import] Acme.Modal: …version of Wind"],
    );
    assert_finds(&with("import 'wnid';", ""), &["warning[missing-import] Acme.Modal: …did you mean `wind`?"]);
    assert_finds(&with("import 'wind';", GONE), &["error[missing-import] Acme.Modal: the modal `Acme.Modal`, `wind`"]);
}

#[test]
#[rustfmt::skip]
fn an_import_map_is_checked_itself() {
    let with = |imports: [serde_json::Value; 2], source: &str| {
        let modal = json!({ "type": "modal", "alias": "Acme.Modal", "element": "/App_Plugins/Acme/modal.js" });
        let acme = json!({ "name": "Acme", "extensions": [modal], "importmap": { "imports": imports[0] } }).to_string();
        let wind = json!({ "name": "Wind", "extensions": [], "importmap": { "imports": imports[1] } }).to_string();
        check(loader(&[
            ("App_Plugins/Acme/umbraco-package.json", &acme), ("App_Plugins/Acme/modal.js", &format!("{source} {CLASS}")),
            ("App_Plugins/Wind/umbraco-package.json", &wind), ("App_Plugins/Wind/a.js", ""),
        ]).input("."))
    };
    let (sound, missing) = (json!({ "a": "/App_Plugins/Wind/a.js" }), json!({ "a": "/App_Plugins/Wind/b.js" }));
    assert_finds(&with([sound.clone(), sound.clone()], "import 'a';"), &[]);
    assert_finds(&with([json!({ "a": "/App_Plugins/Absent/a.js" }), json!({})], "import 'a';"), &[]);
    assert_finds(&with([json!({ "a": "https://example.test/a.js" }), sound], ""), &["warning[invalid-import-map] -: …and Acme…maps it to"]);
    assert_finds(&with([json!({}), json!({ "a/": "/App_Plugins/Wind" })], ""), &["warning[invalid-import-map] -: …end it with `/`"]);
    assert_finds(&with([json!({}), missing], "import 'a';"), &["error[missing-import] Acme.Modal: …where there is no file", "warning[invalid-import-map] -: …no such file"]);
}

#[test]
fn a_build_of_one_file_loses_all_for_one_element() {
    let with = |output: &str| {
        let config = format!(
            "export default {{ build: {{ lib: {{ entry: 'index.ts' }}, outDir: 'App_Plugins', \
            rollupOptions: {{ output: {{ {output} }} }} }} }}"
        );
        let index = "export const manifests = [{ type: 'modal', alias: 'Acme.A', element: () => import('./a.js') }];";
        let element = format!("{GONE} export default class extends UmbUniqueTreeStore {{}}");
        check(loader(&[("vite.config.ts", &config), ("index.ts", index), ("a.ts", &element)]).input("."))
    };
    assert_finds(&with(""), &["error[missing-import] Acme.A: the modal `Acme.A` does not load"]);
    assert_finds(&with("inlineDynamicImports: true"), &["error[missing-import] -: `index.ts` does not load, so its"]);
}

#[test]
fn a_script_that_an_import_map_offers_is_no_bundle() {
    let config = "export default { build: { lib: { entry: { api: 'api.ts' } }, outDir: 'App_Plugins/Acme' } }";
    let package =
        r#"{ "name": "Acme", "extensions": [], "importmap": { "imports": { "a": "/App_Plugins/Acme/api.js" } } }"#;
    let api = "export const manifest = { type: 'menu', alias: 'Acme.Menu' };";
    let files = [("vite.config.ts", config), ("public/umbraco-package.json", package), ("api.ts", api)];
    assert_eq!(aliases(loader(&files).input(".")), [""; 0]);
}

#[test]
fn what_typescript_drops_is_no_fault() {
    let dropped = [
        "import type { UmbUniqueTreeStore } from '@umbraco-cms/backoffice/tree';",
        "import { type Editor } from '@umbraco-cms/backoffice/external/tiptap';",
        "export type * from '@umbraco-cms/backoffice/external/tiptap';",
        "export { type Editor } from '@umbraco-cms/backoffice/external/tiptap';",
        "export { UmbTreeItemModel } from '@umbraco-cms/backoffice/tree';",
        GONE,
        &format!("{GONE} interface A extends UmbUniqueTreeStore {{}} let a: typeof UmbUniqueTreeStore;"),
        &format!("{GONE} declare class A extends UmbUniqueTreeStore {{}} class B implements UmbUniqueTreeStore {{}}"),
    ];
    dropped.iter().for_each(|source| assert_finds(&typescript(source, "{}"), &[]));
    let fault = ["error[missing-import] -: `acme.ts` does not load"];
    assert_finds(&typescript(&format!("{GONE} const is = (x) => x instanceof UmbUniqueTreeStore;"), "{}"), &fault);
    let verbatim = r#"{ "compilerOptions": { "verbatimModuleSyntax": true } }"#;
    assert_finds(&typescript(dropped[0], verbatim), &[]);
    assert_finds(&typescript(dropped[1], verbatim), &fault);
    assert_finds(&typescript(GONE, verbatim), &fault);
}

#[test]
fn a_library_is_a_fault_in_source_only_if_the_build_leaves_it_to_the_browser() {
    let with = |external: &str| {
        let config = format!(
            "export default {{ build: {{ lib: {{ entry: 'index.ts' }}, outDir: 'App_Plugins', \
            rollupOptions: {{ external: [{external}] }} }} }}"
        );
        let source = "import '@umbraco-ui/uui'; import '@umbraco-forms/backoffice'; import 'chart.js'; \
            export const manifests = [{ type: 'menu', alias: 'Acme.Menu' }];";
        check(loader(&[("vite.config.ts", &config), ("index.ts", source)]).input("."))
    };
    assert_finds(&with("/^@umbraco-cms/"), &[]);
    assert_finds(&with("/^@umbraco/"), &["warning[missing-import] -: …`@umbraco-cms/backoffice/external/uui`"]);
}

#[test]
fn a_dead_entry_point_registers_nothing_changes_nothing_and_hides_no_later_fault() {
    let entry = format!(
        "{GONE} export const onInit = (_, registry) => {{ registry.exclude('Umb.Section.Media'); registry.registerMany([
            {{ type: 'condition', alias: 'Acme.Condition', api: class {{}} }},
            {{ type: 'bundle', alias: 'Acme.Inner', js: () => import('./bundle.js') }}]); }};"
    );
    let bundle =
        "export const manifests = [{ type: 'modal', alias: 'Acme.Modal', element: () => import('./modal.js') }];";
    let extensions = r#"{ "type": "backofficeEntryPoint", "alias": "Acme.Entry", "js": "@/entry.js" },
        { "type": "headerApp", "alias": "Acme.App", "elementName": "a-b", "conditions": [{ "alias": "Acme.Condition" }] }"#;
    let modal = format!("{GONE} {CLASS}");
    let package = || served(extensions, &[("entry.js", &entry), ("bundle.js", bundle), ("modal.js", &modal)]);
    assert_finds(
        &check(package()),
        &[
            "error[missing-import] Acme.Entry: …does not load, so none of its 3 manifests is registered",
            "error[missing-import] Acme.Modal: the modal `Acme.Modal` does not load",
        ],
    );
    assert_eq!(aliases(package()), ["Acme.Entry", "Acme.App"]);
    assert_eq!(aliases(package().umbraco(Umbraco::Major(17))).len(), 5);
    let has_media = |major| {
        let backoffice = package().umbraco(Umbraco::Major(major)).load().unwrap();
        backoffice.manifests(Coverage::All).extensions().iter().any(|x| x["alias"] == "Umb.Section.Media")
    };
    assert_eq!([17, 18].map(has_media), [false, true]);
    assert_eq!(package().load().unwrap().diagnostics()[0].rule, "missing-import");
    assert_finds(&check(package().umbraco(Umbraco::None)), &[]);
    // What that script would not have supplied either is still an error.
    let misspelt = extensions.replace("Acme.Condition", "Acme.Other");
    let report = check(served(&misspelt, &[("entry.js", &entry), ("bundle.js", ""), ("modal.js", "")]));
    assert_finds(&report, &["error[missing-import] Acme.Entry", "error[unknown-condition] Acme.App"]);
}

#[test]
fn what_an_entry_point_imports_as_it_runs_is_lost_alone() {
    let entry = "export const onInit = (_, registry) => {
        registry.register({ type: 'menu', alias: 'Acme.Own' });
        for (const load of [() => import('./dead.js'), () => import('./sound.js')]) {
            load().then((module) => registry.registerMany(module.manifests));
        }
    };";
    let dead = format!("{GONE} export * from './menus.js';");
    let scripts = [
        ("entry.js", entry),
        ("dead.js", &dead),
        ("menus.js", "export const manifests = ['A', 'B'].map((x) => ({ type: 'menu', alias: `Acme.${x}` }));"),
        ("sound.js", "export const manifests = [{ type: 'menu', alias: 'Acme.Sound' }];"),
    ];
    let package =
        || served(r#"{ "type": "backofficeEntryPoint", "alias": "Acme.Entry", "js": "@/entry.js" }"#, &scripts);
    assert_eq!(aliases(package()), ["Acme.Entry", "Acme.Own", "Acme.Sound"]);
    assert_finds(&check(package()), &["error[missing-import] Acme.Entry: a script that…none of its 2 manifests"]);
}

#[test]
#[rustfmt::skip]
fn each_way_of_loading_leads_to_its_manifest() {
    let bundle = "const lazy = (name) => () => import(`./${name}.js`);
        export const manifests = [
            { type: 'modal', alias: 'Acme.Async', element: async () => ({ element: (await import('./a.js')).default }) },
            { type: 'modal', alias: 'Acme.Computed', element: lazy('b') },
            { type: 'modal', alias: 'Acme.Url', js: '/App_Plugins/Acme/c.js' },
            { type: 'kind', alias: 'Acme.Kind', matchType: 'modal', matchKind: 'acme', manifest: { element: () => import('./d.js') } },
            { type: 'modal', kind: 'acme', alias: 'Acme.OfKind' },
            { type: 'modal', alias: 'Acme.Sound', element: () => import('./sound.js') }];";
    let dead = format!("{GONE} {CLASS}");
    let scripts = [("bundle.js", bundle), ("a.js", &dead), ("b.js", &dead), ("c.js", &dead), ("d.js", &dead), ("sound.js", CLASS)];
    let backoffice = served(BUNDLE, &scripts).load().unwrap();
    let failed = backoffice.navigator().graph().extensions().filter(|x| x.load_failure().is_some()).map(|x| x.alias());
    assert_eq!(Vec::from_iter(failed), ["Acme.Async", "Acme.Computed", "Acme.Url", "Acme.OfKind"]);
}

#[test]
#[rustfmt::skip]
fn a_function_is_held_to_the_exports_that_a_url_is() {
    let with = |manifest: &str| {
        let bundle = format!("const named = () => import('./named.js'); export const a = {{ alias: 'Acme.A', {manifest} }};");
        check(served(BUNDLE, &[("bundle.js", &bundle), ("named.js", "export class Named {}")]))
    };
    let faults = [
        ("type: 'modal', element: named", "…as `element` or as the default"),
        ("type: 'modal', js: named", "…as `element` or as the default"),
        ("type: 'modal', js: '/App_Plugins/Acme/named.js'", "…as `element` or as the default"),
        ("type: 'repository', api: named", "…as `api` or as the default"),
        ("type: 'globalContext', js: named", "…as `api` or as the default"),
        ("type: 'icons', js: named", "…has no default export"),
        ("type: 'localization', meta: { culture: 'en' }, js: named", "…has no default export"),
        ("type: 'repository', api: () => named().then((m) => m.Named)", "…gives a class…give `{ api: TheClass }`"),
        ("type: 'repository', api: () => named().then((m) => ({ element: m.Named }))", "…as `api`"),
    ];
    for (manifest, pattern) in faults {
        assert_finds(&with(manifest), &[&format!("error[missing-export] Acme.A: {pattern}")]);
    }
    assert_finds(&with("type: 'repository', api: () => named().then((m) => ({ default: m.Named }))"), &[]);
    assert_finds(&with("type: 'repository', api: class {}"), &[]);
    assert_finds(&with("type: 'acmeThing', js: named"), &[]);
}

#[test]
#[rustfmt::skip]
fn a_deprecated_name_is_a_note_with_the_release_that_removes_it() {
    let on = |major, subpath: &str, name: &str| {
        let script = format!("import {{ {name} as old }} from '@umbraco-cms/backoffice/{subpath}'; {CLASS}");
        check(served(MODAL, &[("modal.js", &script)]).umbraco(Umbraco::Major(major)))
    };
    assert_finds(&on(17, "property-editor", "UmbPropertyValueChangeEvent"), &["note[deprecated-import] -: …Umbraco 18 removes it…UmbChangeEvent"]);
    assert_finds(&on(18, "document", "UMB_ROLLBACK_MODAL"), &["note[deprecated-import] -: …Umbraco 19 removes it"]);
    // Core announced this one for 18, which still has it.
    assert_finds(&on(17, "content", "UMB_CONTENT_PROPERTY_CONTEXT"), &["note[deprecated-import] -: …a later Umbraco may remove it"]);
    assert_finds(&on(18, "content", "UMB_CONTENT_PROPERTY_CONTEXT"), &["note[deprecated-import] -: …a later Umbraco may remove it"]);
}

#[test]
#[rustfmt::skip]
fn a_script_runs_twice_only_at_two_addresses() {
    let with = |url: &str, import: &str, entry: &str, major| {
        let extensions = format!(r#"{MODAL}, {{ "type": "backofficeEntryPoint", "alias": "Acme.Entry", "js": "@/entry.js{url}" }}"#);
        let modal = format!("import './entry.js{import}'; {CLASS}");
        check(served(&extensions, &[("modal.js", &modal), ("entry.js", entry)]).umbraco(Umbraco::Major(major)))
    };
    let defines = "customElements.define('a-b', class {});";
    assert_finds(&with("", "", defines, 18), &["warning[loaded-twice] Acme.Entry: …`?umb__rnd=`…`a-b`"]);
    assert_finds(&with("?build=7", "", defines, 17), &["warning[loaded-twice] Acme.Entry: …`?build=7`"]);
    assert_finds(&with("", "", defines, 17), &[]);
    assert_finds(&with("?build=7", "?build=7", defines, 18), &[]);
    assert_finds(&with("", "", "export const shared = 1;", 18), &[]);
    assert_finds(&with("", "", &format!("if (!customElements.get('a-b')) {defines}"), 18), &[]);
}

#[test]
fn a_file_as_people_save_it_links_like_a_clean_one() {
    let place = |text: &str| {
        let report = check(served(MODAL, &[("modal.js", text)]));
        report.diagnostics().map(|x| (x.line, x.column)).collect::<Vec<_>>()
    };
    assert_eq!(place(&format!("\u{feff}// é\r\n{GONE}\r\n{CLASS}\r\n")), [(Some(2), Some(10))]);
    assert_eq!(place(&format!("\u{feff}{GONE}{CLASS}")), [(Some(1), Some(10))]);
}
