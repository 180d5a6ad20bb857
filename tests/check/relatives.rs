//! Each kind of mistake, in the forms that it takes.

use crate::support::{CODE, assert_cases, assert_finds, check, loader};

#[test]
#[rustfmt::skip]
fn links_to_nothing() {
    assert_cases(&[
        ("item('A', { menus: ['Umb.Menu.Contents'] })", &["error[broken-link] Acme.A: …never shows…`Umb.Menu.Content`?"]),
        ("item('A', { menus: ['Umb.Menu.Content', 'Umb.Menu.Medias'] })", &["warning[broken-link] Acme.A: …`Umb.Menu.Media`?"]),
        ("item('A', { menus: ['Other.Menu'] })", &["warning[broken-link] Acme.A: …load the package"]),
        ("item('A', { menus: ['Other.Menu'] }), { type: 'repository', alias: 'Other.AddOn', api }", &["warning[broken-link] Acme.A"]),
        ("item('A', { menus: ['Umb.Section.Content'] })", &["error[broken-link] Acme.A: …a section and not a menu"]),
        ("item('A', { treeAlias: 'Umb.Tree.Documents' }, { kind: 'tree' })", &["error[broken-link] Acme.A: …`Umb.Tree.Document`?"]),
        ("item('A', { entityType: 'acme-root' }, { kind: undefined })", &["warning[missing-workspace] Acme.A"]),
        ("{ type: 'tree', kind: 'default', alias: 'Acme.A', meta: { repositoryAlias: 'Acme.Repo' } }, { type: 'repository', alias: 'Acme.Repos', api }", &["error[broken-link] Acme.A: …`Acme.Repos`?"]),
        ("{ type: 'sectionSidebarApp', kind: 'menu', alias: 'Acme.A', meta: { menu: 'Acme.Menu' }, conditions: [inSection('Media')] }", &["error[broken-link] Acme.A: …no menu to show"]),
        ("dashboard('A', { conditions: [inSection('content')] })", &["error[broken-link] Acme.A: …`Umb.Section.Content`?"]),
        ("dashboard('A', { conditions: [when('SectionAlias', { match: 'content' })] })", &["error[broken-link] Acme.A: …`Umb.Section.Content`?"]),
        ("section('A', { conditions: [when('SectionUserPermission', { match: 'Acme.B' })] })", &["error[broken-link] Acme.A: …`Acme.A`?"]),
        ("view('A', { conditions: [inWorkspace('Documents')] })", &["warning[broken-link] Acme.A: …`Umb.Workspace.Document`?"]),
        ("view('A', { conditions: [when('WorkspaceAlias', { match: 'document' })] })", &["warning[broken-link] Acme.A: …`Umb.Workspace.Document`?"]),
        ("view('A', { kind: 'collection', meta: { pathname: 'a', collectionAlias: 'Acme.None' } })", &["error[broken-link] Acme.A"]),
        ("header('A', { conditions: [when('CurrentUser.IsAdministrator')] })", &["error[unknown-condition] Acme.A: …`Umb.Condition.CurrentUser.IsAdmin`?"]),
        ("view('A', { conditions: [inWorkspace('Document'), when('Workspace.DocumentIsNotTrashed')] })", &["error[unknown-condition] Acme.A"]),
        ("action('A', { kind: 'Default' })", &["error[unknown-kind] Acme.A: …`default`?"]),
        ("action('A', { kind: 'button' })", &["error[unknown-kind] Acme.A"]),
        ("action('A', { kind: 'otherPublish' })", &["warning[unknown-kind] Acme.A: …load the package"]),
        ("dashboard('A', { kind: 'fancy' })", &["warning[unknown-kind] Acme.A"]),
        ("dashboard('A', { overwrites: 'Umb.Dashboard.UmbracoNew' })", &["warning[broken-link] Acme.A: …`Umb.Dashboard.UmbracoNews`?"]),
        ("action('A', { overwrites: 'Umb.WorkspaceAction.Document.Save' })", &["warning[broken-link] Acme.A: …a workspaceAction and not an entityAction"]),
        ("action('A', { overwrites: 'Umb.EntityAction.Media.Create' })", &["warning[ineffective-overwrite] Acme.A"]),
        ("action('A', { forEntityTypes: ['content'] })", &["warning[unknown-entity-type] Acme.A: …`document`?"]),
        ("action('A', { forEntityTypes: ['*'] })", &["warning[unknown-entity-type] Acme.A: …no wildcard"]),
        ("button('A', { type: 'workspaceActionMenuItem', forWorkspaceActions: 'Umb.WorkspaceAction.Document.Publish' })", &["error[broken-link] Acme.A"]),
        ("export const onInit = (host, registry) => registry.appendCondition('Umb.Dashboard.UmbracoNews', { alias: 'Acme.Never' });", &["error[unknown-condition] Umb.Dashboard.UmbracoNews"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn clashes() {
    assert_cases(&[
        ("dashboard('A', { alias: 'Umb.Dashboard.UmbracoNews' })", &["error[duplicate-alias] Umb.Dashboard.UmbracoNews: …is kept…acme.ts…is dropped…`overwrites`"]),
        ("section('A'), { type: 'menu', alias: 'Acme.A' }", &["error[duplicate-alias] Acme.A: …across all types"]),
        ("{ type: 'menu', alias: 'Acme.A' }, { type: 'menu', alias: 'acme.a' }", &[]),
        ("{ type: 'menu', alias: 'Acme.A' }, { type: 'kind', alias: 'Acme.A', matchType: 'menu', matchKind: 'a', manifest: {} }", &["error[duplicate-alias] Acme.A"]),
        ("{ type: 'kind', alias: 'Acme.A', matchType: 'entityAction', matchKind: 'delete', manifest: { api } }", &["warning[kind-clash] Acme.A: …Umb.Kind.EntityAction.Delete"]),
        ("section('A', { meta: { pathname: 'media' } })", &["error[pathname-clash] Acme.A: …Umb.Section.Media…wins"]),
        ("dashboard('A'), dashboard('B', { weight: 1, meta: tab('A') })", &["error[pathname-clash] Acme.A: …`Acme.B` wins"]),
        ("dashboard('A', { meta: { label: 'My list' } }), dashboard('B', { meta: { label: 'My List' } })", &["error[pathname-clash] Acme.B: …dashboard/myList"]),
        ("dashboard('A'), dashboard('B', { meta: tab('A'), conditions: [inSection('Media')] })", &[]),
        ("view('A', { meta: { pathname: 'content' } })", &["error[pathname-clash] Acme.A: …Umb.WorkspaceView.Document.Edit"]),
        ("view('A', { meta: { pathname: 'info' }, overwrites: 'Umb.WorkspaceView.Document.Info' })", &[]),
        ("workspace('A', 'acme'), workspace('B', 'acme')", &["warning[entity-type-clash] Acme.B: …weights are equal"]),
        ("workspace('A', 'document', { weight: -1 })", &["warning[entity-type-clash] Acme.A: …`Umb.Workspace.Document` wins"]),
        ("{ type: 'treeItem', kind: 'default', alias: 'Acme.A', forEntityTypes: ['document'] }", &["warning[entity-type-clash] Acme.A"]),
    ]);
}

fn package(name: &str, extension: &str) -> String {
    format!(r#"{{ "name": "{name}", "extensions": [{extension}] }}"#)
}

#[test]
fn clashes_between_packages_name_both_places() {
    let section =
        |alias: &str| format!(r#"{{ "type": "section", "alias": "{alias}", "meta": {{ "pathname": "shop" }} }}"#);
    for (second, pattern) in [
        ("A", "error[duplicate-alias] A: …a/umbraco-package.json…is kept…b/umbraco-package.json…is dropped"),
        ("B", "error[pathname-clash] B: …a/umbraco-package.json…b/umbraco-package.json"),
    ] {
        let (a, b) = (package("A", &section("A")), package("B", &section(second)));
        let site = loader(&[("a/umbraco-package.json", &a), ("b/umbraco-package.json", &b)]);
        assert_finds(&check(site.input(".")), &[pattern]);
    }
}

#[test]
#[rustfmt::skip]
fn extensions_that_never_show() {
    assert_cases(&[
        ("view('A', { conditions: [inWorkspace('Document'), inWorkspace('Media')] })", &["error[contradictory-conditions] Acme.A: …`oneOf`"]),
        ("action('A', { conditions: [when('Entity.Type', { match: 'media' })] })", &["error[contradictory-conditions] Acme.A: …forEntityTypes"]),
        ("export const onInit = (host, registry) => registry.appendCondition('Umb.Dashboard.UmbracoNews', inSection('Media'));", &["error[contradictory-conditions] Umb.Dashboard.UmbracoNews"]),
        ("dashboard('A', { conditions: [inSection('Content'), inWorkspace('Document')] })", &["error[absent-context] Acme.A: …workspaceView"]),
        ("section('A', { conditions: [when('SectionAlias', { match: 'Acme.A' })] })", &["error[absent-context] Acme.A: …SectionUserPermission"]),
        ("header('A', { conditions: [when('CollectionAlias', { match: 'Umb.Collection.Document' })] })", &["error[absent-context] Acme.A"]),
        ("header('A', { conditions: [when('EntityIsNotTrashed')] })", &[]),
        ("dashboard('A', { conditions: [when('SectionAlias', { value: 'Umb.Section.Content' })] })", &["error[invalid-condition] Acme.A: …`match`"]),
        ("dashboard('A', { conditions: { sections: ['Umb.Section.Content'] } })", &["error[invalid-condition] Acme.A: …not a list"]),
        ("view('A', { conditions: [when('WorkspaceEntityType', { oneOf: ['document', 'media'] })] })", &["error[invalid-condition] Acme.A"]),
        ("button('A', { kind: undefined })", &["error[nothing-to-render] Acme.A: …\"kind\": \"default\""]),
        ("action('A', { api: undefined })", &["error[nothing-to-render] Acme.A: …an api"]),
        ("header('A', { elementName: undefined })", &["error[nothing-to-render] Acme.A: …\"kind\": \"button\""]),
        ("dashboard('A', { elementName: undefined })", &["error[nothing-to-render] Acme.A"]),
        ("workspace('A', 'acme', { kind: undefined })", &["error[nothing-to-render] Acme.A"]),
        ("{ type: 'sectionSidebarApp', alias: 'Acme.A', meta: { menu: 'Umb.Menu.Media' }, conditions: [inSection('Content')] }", &["error[nothing-to-render] Acme.A: …\"kind\": \"menu\""]),
        ("item('A', { menus: [] })", &["error[unreachable] Acme.A"]),
        ("item('A', {}, { conditions: [inSection('Media')] })", &["error[unreachable] Acme.A"]),
        ("action('A', { type: 'entityCreateOptionAction', kind: undefined, forEntityTypes: ['webhook'] })", &["warning[unreachable] Acme.A"]),
        ("header('A', { overwrites: 'Acme.B' }), header('B', { overwrites: 'Acme.C' }), header('C', { overwrites: 'Acme.A' })", &["error[overwrite-cycle] Acme.A", "error[overwrite-cycle] Acme.B", "error[overwrite-cycle] Acme.C"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn extensions_that_show_too_widely() {
    assert_cases(&[
        ("view('A', { conditions: [] })", &["warning[shows-everywhere] Acme.A: …every workspace"]),
        ("button('A', { conditions: [], forEntityTypes: ['document'] })", &["warning[shows-everywhere] Acme.A: …`forEntityTypes` is not read"]),
        ("action('A', { type: 'entityBulkAction' })", &["warning[shows-everywhere] Acme.A: …every collection…`forEntityTypes` is not read"]),
        ("dashboard('A', { type: 'sectionView', conditions: [when('SectionUserPermission', { match: 'Umb.Section.Media' })] })", &["warning[shows-everywhere] Acme.A: …`Umb.Section.Media`"]),
        ("dashboard('A', { type: 'sectionSidebarApp', conditions: undefined })", &["warning[shows-everywhere] Acme.A"]),
        ("{ type: 'backofficeEntryPoint', alias: 'Acme.A', js: async () => ({ onInit() {} }), conditions: [when('CurrentUser.IsAdmin')] }", &["warning[ignored-field] Acme.A"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn fields_that_are_missing_or_misspelt() {
    assert_cases(&[
        ("action('A', { forEntityTypes: undefined })", &["error[filter-throws] Acme.A"]),
        ("action('A', { forEntityTypes: undefined, meta: { entityTypes: ['document'] } })", &["error[filter-throws] Acme.A: …in place of `meta.entityTypes`"]),
        ("item('A', { menus: undefined, menu: 'Umb.Menu.Content' })", &["error[filter-throws] Acme.A: …in place of `meta.menu`"]),
        ("action('A', { forEntityTypes: 'document' })", &["warning[wrong-field-type] Acme.A"]),
        ("action('A', { weight: 'first' })", &["warning[wrong-field-type] Acme.A"]),
        ("action('A', { weight: '10' })", &[]),
        ("action('A', { kind: 'delete', api: undefined, meta: { itemRepositoryAlias: 'Umb.Repository.DocumentItem' } })", &["error[missing-field] Acme.A: …detailRepositoryAlias"]),
        ("section('A', { meta: { pathName: 'shop' } })", &["error[missing-field] Acme.A: …in place of `meta.pathName`"]),
        ("view('A', { meta: { label: 'A' } })", &["warning[missing-field] Acme.A"]),
        ("item('A', {}, { kind: 'tree' })", &["error[missing-field] Acme.A: …treeAlias"]),
        ("{ type: 'localization', alias: 'Acme.A', meta: { localizations: {} } }", &["error[missing-field] Acme.A: …culture"]),
        ("header('A', { condition: [when('CurrentUser.IsAdmin')] })", &["warning[misspelt-field] Acme.A: …`conditions`"]),
        ("header('A', { overrides: 'Umb.HeaderApp.Search' })", &["warning[misspelt-field] Acme.A: …`overwrites`"]),
        ("header('A', { meta: { weight: 10 } })", &["warning[misspelt-field] Acme.A: …`weight`"]),
        ("action('A', { label: 'A' })", &["warning[misspelt-field] Acme.A: …`meta.label`"]),
        ("header('A', { alias: undefined })", &["error[invalid-manifest]"]),
        ("dashboard('A', { type: 'Dashboard' })", &["warning[unknown-type] Acme.A: …`dashboard`?"]),
        ("view('A', { type: 'contentApp' })", &["warning[unknown-type] Acme.A: …`workspaceView`?"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn labels_with_no_term() {
    assert_cases(&[
        ("action('A', { meta: { label: '#actions_delte' } })", &["warning[missing-term] Acme.A: …`actions_delete`?"]),
        ("action('A', { meta: { label: 'actions_delete' } })", &["warning[missing-term] Acme.A: …`#actions_delete`?"]),
        ("terms('da', { a: 'A' }), action('A', { meta: { label: '#acme_a' } })", &["warning[missing-term] Acme.A: …only in `da`"]),
        ("terms('en-GB', { a: 'A' })", &["warning[no-fallback-culture] Acme.en-GB"]),
        ("terms('en', { a: 'A' }), action('A', { meta: { label: '#acme.a' } })", &["warning[missing-term] Acme.A"]),
        ("terms('EN', { a: 'A' }), terms('en-us', { a: 'B' }), action('A', { meta: { label: '#acme_a' } })", &[]),
        ("action('A', { meta: { label: 'C# tools, issue #12' } })", &[]),
    ]);
}

#[test]
#[rustfmt::skip]
fn tools_that_a_consumer_rejects() {
    assert_cases(&[
        ("toolset({ name: 'acme_a', description: 'A', inputSchema: { type: 'object', properties: { a: { type: 'string' } }, required: ['a'] } })", &[]),
        ("toolset({ name: 'acme a', description: 'A' })", &["error[invalid-tool] Acme.Tools: …name"]),
        ("toolset({ name: 'umbraco_navigate', description: 'A' })", &["error[invalid-tool] Acme.Tools: …built-in"]),
        ("toolset({ name: 'a', description: 'A' }, { name: 'a', description: 'B' })", &["error[invalid-tool] Acme.Tools: …of that name"]),
        ("toolset({ name: 'a' })", &["error[invalid-tool] Acme.Tools: …description"]),
        ("toolset({ name: 'a', description: 'A', inputSchema: { type: 'string' } })", &["error[invalid-tool] Acme.Tools: …'object'"]),
        ("toolset({ name: 'a', description: 'A', inputSchema: { type: 'object', anyOf: [] } })", &["error[invalid-tool] Acme.Tools: …`anyOf`"]),
        ("toolset({ name: 'a', description: 'A', inputSchema: { type: 'object', properties: { a: { type: 'array' } } } })", &["error[invalid-tool] Acme.Tools: …without `items`"]),
        ("toolset({ name: 'a', description: 'A', inputSchema: { type: 'object', required: ['a'] } })", &["error[invalid-tool] Acme.Tools: …requires `a`"]),
        ("copilot('A', { scope: 'web', isDestructive: false }), copilot('B', { toolName: 'b', parameters: { type: 'object', unevaluatedProperties: false } })", &[]),
        ("copilot('A', { toolName: 'acme.a' })", &["error[invalid-tool] Acme.A: …a name that"]),
        ("copilot('A', { toolName: undefined, name: 'a' })", &["error[invalid-tool] Acme.A: …no `meta.toolName`"]),
        ("copilot('A', { description: ' ' })", &["error[invalid-tool] Acme.A: …no `meta.description`"]),
        ("copilot('A', { parameters: undefined })", &["error[invalid-tool] Acme.A: …no `meta.parameters`"]),
        ("copilot('A', { parameters: [] })", &["error[invalid-tool] Acme.A: …'object'"]),
        ("copilot('A', { parameters: { properties: { a: { type: 'array' } } } })", &["error[invalid-tool] Acme.A: …`meta.parameters.properties.a` is an array without"]),
        ("copilot('A', { scope: ['web'] })", &["error[invalid-tool] Acme.A: …`meta.scope`"]),
        ("copilot('A', { isDestructive: 'yes' })", &["error[invalid-tool] Acme.A: …`meta.isDestructive`"]),
        ("copilot('A', {}, { api: undefined })", &["error[invalid-tool] Acme.A: …no `api`"]),
        ("copilot('A', {}, { meta: undefined })", &["error[invalid-tool] Acme.A: …Copilot throws"]),
        ("copilot('A'), copilot('B')", &["error[invalid-tool] Acme.B: …of `Acme.A`"]),
        ("copilot('A', { parameters: window.schema })", &["note[unread-value]"]),
    ]);
}

#[test]
#[rustfmt::skip]
fn scripts_that_do_not_load() {
    for (fields, patterns) in [
        (r#""type": "headerApp", "element": "/App_Plugins/Acme/dist/code.js?v=1""#, &[][..]),
        (r#""type": "headerApp", "element": "/App_Plugins/Acme/dist/Code.js""#, &["error[script-path-case] A"]),
        (r#""type": "headerApp", "js": "/App_Plugins/Acme/Dist/code.js""#, &["error[script-path-case] A"]),
        (r#""type": "headerApp", "js": "/App_Plugins/acme/dist/code.js""#, &["error[script-path-case] A"]),
        (r#""type": "globalContext", "api": "/App_Plugins/Acme/dist/gone.js""#, &["error[missing-script] A"]),
        (r#""type": "bundle", "js": "/App_Plugins/Acme/code.js""#, &["error[missing-script] A"]),
        (r#""type": "bundle", "element": "/App_Plugins/Acme/dist/code.js""#, &["error[nothing-to-render] A: …`js`"]),
        (r#""type": "backofficeEntryPoint", "js": "/App_Plugins/Acme/dist/bundle.js""#, &["error[missing-export] A"]),
    ] {
        let json = package("Acme", &format!(r#"{{ "alias": "A", {fields} }}"#));
        let files = [
            ("App_Plugins/Acme/umbraco-package.json", &*json),
            ("App_Plugins/Acme/dist/code.js", CODE),
            ("App_Plugins/Acme/dist/bundle.js", "export const manifests = [{ type: 'menu', alias: 'B' }];"),
        ];
        assert_finds(&check(loader(&files).input(".")), patterns);
    }
}

#[test]
fn package_files_that_the_server_rejects() {
    for (json, patterns) in [
        ("{ // Acme\n \"name\": \"Acme\", \"extensions\": [] }", &["error[invalid-json] -: …comment"][..]),
        (r#"{ 'name': 'Acme', 'extensions': [] }"#, &["error[invalid-json]"]),
        (r#"{ "name": "Acme", "extensions": [], }"#, &["error[invalid-json] -: …trailing comma"]),
        (r#"{ "Name": "Acme", "extensions": [] }"#, &["error[invalid-package] -: …`name`"]),
        (r#"{ "name": "Acme" }"#, &["error[invalid-package] -: …`extensions`"]),
        (r#"{ "name": "Acme", "extensions": {} }"#, &["error[invalid-package]"]),
        (
            r#"{ "name": "Acme", "extensions": [], "importmap": { "a": "/a.js" } }"#,
            &["error[invalid-package] -: …imports"],
        ),
        ("\u{feff}{\r\n\"name\": \"Acme\",\r\n\"extensions\": []\r\n}\r\n", &[]),
    ] {
        assert_finds(&check(loader(&[("umbraco-package.json", json)]).input(".")), patterns);
    }
}
