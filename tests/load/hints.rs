//! Facts that are taken from a package's code.

use serde_json::json;

use crate::*;

fn hints(manifests: &str, code: &str) -> Value {
    let manifests = format!("const code = () => import('./code.js'); export default [{manifests}];");
    dump(&script(&[("a.js", &manifests), ("code.js", code)]))["hints"].clone()
}

#[test]
fn a_tree_root_is_known_if_every_answer_agrees() {
    let root = |body: &str| {
        let manifests = "{ type: 'tree', alias: 'T', meta: { repositoryAlias: 'R' } }, { type: 'repository', alias: 'R', api: code }";
        let code = format!(
            "class Base extends Core {{ constructor(host, type) {{ super(host); this.type = type; }} async requestTreeRoot() {{ {body} }} }}
            export default class extends Base {{ constructor(host) {{ super(host, 'acme-root'); }} }}"
        );
        hints(manifests, &code)["treeRoots"]["R"].clone()
    };
    assert_eq!(
        root(
            "const { error } = await this.source.get(); if (error) return { error }; return { data: { entityType: this.type } };"
        ),
        "acme-root"
    );
    assert_eq!(root("return { data: { entityType: window.flag ? 'a' : 'b' } };"), Value::Null);
    assert_eq!(root("if (window.flag) return { data: { entityType: 'a' } }; return this.source.root();"), Value::Null);
    assert_eq!(root("return this.source.root();"), Value::Null);
}

#[test]
fn routes_say_whether_they_are_all() {
    let routes = |members: &str| {
        let code = format!("export class api extends Core {{ {members} }}");
        hints("{ type: 'workspace', kind: 'routable', alias: 'W', api: code }", &code)["routes"]["W"].clone()
    };
    let set = |list: &str| format!("constructor(host) {{ super(host); this.routes.setRoutes([{list}]); }}");
    assert_eq!(
        routes(&set("{ path: 'create' }, { path: 'edit/:id' }")),
        json!({ "paths": ["create", "edit/:id"], "complete": true })
    );
    assert_eq!(routes(&set("{ path: 'create' }, ...window.routes")), json!({ "paths": ["create"], "complete": false }));
    assert_eq!(
        routes("later() { this.routes.setRoutes([{ path: 'a', component }]); }"),
        json!({ "paths": ["a"], "complete": false })
    );
    assert_eq!(routes(""), Value::Null);
}

#[test]
fn path_patterns_are_found_behind_lazy_imports_and_core_keeps_its_own() {
    let code = "import { UmbPathPattern } from '@umbraco-cms/backoffice/router';
        import { UMB_WORKSPACE_PATH_PATTERN as base } from '@umbraco-cms/backoffice/workspace';
        export const CREATE = new UmbPathPattern('create/:provider', base.generateAbsolute({ sectionName: 'acme', entityType: 'thing' }));";
    let patterns = hints("{ type: 'modal', alias: 'M', element: code }", code)["pathPatterns"].clone();
    assert_eq!(patterns, json!({ "CREATE": "section/acme/workspace/thing/create/:provider" }));
}

#[test]
fn terms_come_from_english_dictionaries() {
    let manifests =
        "...['en', 'da'].map((culture) => ({ type: 'localization', alias: culture, meta: { culture }, js: code }))";
    let terms =
        hints(manifests, "export default { acme: { title: 'Acme', count: (n) => n ?? 'Some', host: location.host } };")
            ["terms"]
            .clone();
    assert_eq!(terms, json!({ "en": { "acme_count": "Some", "acme_host": "#acme_host", "acme_title": "Acme" } }));
}
