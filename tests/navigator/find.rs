//! `find`, and `explain` for someone who is writing a manifest.

use backoffice_navigator::{Backoffice, CheckSettings, Context, Loader, Umbraco};
use navigator::Whereabouts;
use serde_json::{Value, json};

use crate::support::{core, example, items, package, script};

fn best(backoffice: &Backoffice, words: &str, type_name: Option<&str>) -> Value {
    json!(backoffice.find(words, type_name).unwrap())["matches"][0].clone()
}

fn usage(backoffice: &Backoffice, alias: &str) -> Value {
    json!(backoffice.look_up(alias, &Context::default()).unwrap())
}

#[test]
fn words_and_guesses_lead_to_the_true_name() {
    for (words, type_name, alias) in [
        ("Umb.Section.Content", None, "Umb.Section.Content"),
        ("content section", None, "Umb.Section.Content"),
        ("section alias", None, "Umb.Condition.SectionAlias"),
        ("Umb.Condition.UserIsAdmin", None, "Umb.Condition.CurrentUser.IsAdmin"),
        ("only for admins", None, "Umb.Condition.CurrentUser.IsAdmin"),
        ("administrator", Some("condition"), "Umb.Condition.CurrentUser.IsAdmin"),
        ("datatype workspace", None, "Umb.Workspace.DataType"),
        ("dictonary workspace", None, "Umb.Workspace.Dictionary"),
        ("save and publish", Some("workspaceAction"), "Umb.WorkspaceAction.Document.SaveAndPublish"),
        ("document type", Some("entity-type"), "document-type"),
        ("folderCreate", Some("kind"), "Umb.Kind.EntityAction.Folder.Create"),
        ("publish document", Some("verb"), "Umb.Document.Publish"),
        ("trash", Some("icon"), "icon-trash"),
        ("UmbLitElement", None, "UmbLitElement"),
        ("notification context", Some("export"), "UMB_NOTIFICATION_CONTEXT"),
        ("clear entries", None, "Acme.EntityAction.Form.ClearEntries"),
    ] {
        assert_eq!(best(example(), words, type_name)["alias"], alias, "{words}");
    }
    assert_eq!(best(core(18), "UmbLitElement", None)["module"], "@umbraco-cms/backoffice/lit-element");
}

#[test]
fn what_is_not_there_is_not_passed_off_as_found() {
    assert_eq!(core(18).find("zzyzx", None).unwrap().total, 0);
    assert_eq!(core(18).find("Umb.Zzyzx", None).unwrap().total, 0);
    assert!(core(18).find("Umb.Section.Zzyzx", None).unwrap().approximate);
    assert!(!core(18).find("Umb.Section.Media", None).unwrap().approximate);
    let has_tree_alias =
        |major| best(core(major), "Umb.Condition.TreeAlias", None)["alias"] == "Umb.Condition.TreeAlias";
    assert_eq!([17, 18].map(has_tree_alias), [false, true]);
    assert_eq!(Loader::new().umbraco(Umbraco::None).load().unwrap().find("trash", None).unwrap().total, 0);

    let mistaken = package(json!([crate::support::action("A", json!({ "forEntityTypes": ["zzyzx"] }))]));
    assert_eq!(mistaken.find("zzyzx", Some("entityType")).unwrap().total, 0);

    let refusal = |words: &str, type_name| core(18).find(words, type_name).unwrap_err().to_string();
    assert!(refusal("a", Some("conditon")).contains("did you mean `condition`"));
    assert!(refusal(" . ", None).contains("give a word"));
    assert!(refusal(&"a ".repeat(17), None).contains("at most 16"));
}

#[test]
fn a_packages_icons_and_an_installed_backoffices_exports_are_found() {
    let icons = "export const manifests = [{ type: 'icons', alias: 'A', js: () => import('./icons.js') }];";
    let files = [("acme.js", icons), ("icons.js", "export default [{ name: 'acme-anvil', path: () => 0 }];")];
    assert_eq!(best(&Loader::new().in_memory(files).input("acme.js").load().unwrap(), "anvil", None)["type"], "icon");

    let manifest =
        r#"{ "name": "@umbraco-cms/backoffice", "version": "18.9.0", "exports": { "./new": "./dist-cms/new.js" } }"#;
    let files = [("core/package.json", manifest), ("core/dist-cms/new.js", "export class UmbNovelty {}")];
    let installed = Loader::new().in_memory(files).umbraco(Umbraco::Folder("core".into())).load().unwrap();
    assert_eq!(
        json!(installed.find("", Some("export")).unwrap().matches),
        json!([{ "alias": "UmbNovelty", "type": "export", "module": "@umbraco-cms/backoffice/new" }])
    );
}

#[test]
fn a_label_leads_to_one_extension_or_to_none() {
    let alias = |name, type_name, entity_type: Option<&str>| {
        let place = Whereabouts { entity_type: entity_type.map(Into::into), ..Whereabouts::default() };
        example().alias_for(name, type_name, &place).map_err(|error| error.to_string())
    };
    assert_eq!(alias("licence", None, None), Ok("Acme.Dashboard.Licence"));
    assert_eq!(alias("Trash…", Some("entityAction"), Some("media")), Ok("Umb.EntityAction.Media.RecycleBin.Trash"));
    assert_eq!(alias("moveTo", Some("entityBulkAction"), None), Ok("Umb.Kind.EntityBulkAction.MoveTo"));
    assert!(alias("Trash", None, None).unwrap_err().contains("`Umb.EntityAction.Document.RecycleBin.Trash`"));
    assert!(alias("Licence", Some("section"), None).unwrap_err().contains("no section has"));

    let excluded = script("export const onInit = (_, registry) => registry.exclude('Umb.Dashboard.Profiling');");
    assert_eq!(excluded.alias_for("Profiling", None, &Whereabouts::default()), Ok("Umb.Dashboard.Profiling"));
    assert!(alias("moveTo", None, Some("media")).unwrap_err().contains("2 extensions"));

    let rivals = package(json!([{ "type": "menu", "alias": "A", "name": "B" }, { "type": "menu", "alias": "B" }]));
    assert_eq!(rivals.alias_for("B", None, &Whereabouts::default()), Ok("B"));
}

#[test]
fn a_condition_says_what_it_reads_and_where_it_can_pass() {
    let of = |name: &str| usage(core(18), &format!("Umb.Condition.{name}"))["condition"].clone();
    let workspace = of("WorkspaceAlias");
    assert_eq!(
        (&workspace["configKeys"], &workspace["where"]),
        (&json!(["match", "oneOf"]), &json!("only inside a workspace"))
    );
    assert!(items(&workspace["neverIn"]).contains(&json!("dashboard")));
    assert!(!items(&workspace["neverIn"]).contains(&json!("workspaceView")));
    assert_eq!(of("User.AllowUnlockAction")["where"], "only inside a user's workspace");
    assert_eq!(of("CurrentUser.IsAdmin")["where"], "anywhere");
    assert_eq!(of("UserPermission.ElementOrElementFolder")["where"], "only inside an entity");

    let conditions = core(18).find("", Some("condition")).unwrap().matches;
    let is_nowhere =
        |alias: &&str| usage(core(18), alias)["condition"]["where"].as_str().unwrap().starts_with("nowhere");
    assert_eq!(
        Vec::from_iter(conditions.iter().map(|x| x.alias.as_str()).filter(is_nowhere)),
        ["Umb.Condition.MenuAlias"]
    );

    let own = script("export const manifests = [{ type: 'condition', alias: 'A', api: class {} }];");
    assert_eq!(
        usage(&own, "A")["condition"],
        json!({ "passesWhen": "its own code says so", "configKeys": null, "where": "only its code can tell" })
    );
}

#[test]
fn a_manifest_with_just_what_its_kind_needs_lacks_nothing() {
    let needs = |alias: &str| -> Vec<String> {
        items(&usage(core(18), alias)["kind"]["needs"])
            .iter()
            .map(|x| x["field"].as_str().unwrap().to_owned())
            .collect()
    };
    assert_eq!(needs("Umb.Kind.EntityAction.Default"), ["forEntityTypes", "api"]);
    assert_eq!(needs("Umb.Kind.Tree"), ["meta.menus", "meta.treeAlias"]);

    let fill = |kind: Value| {
        let mut manifest =
            json!({ "type": kind["matchType"], "kind": kind["kind"], "alias": format!("A.{}", kind["alias"]) });
        for field in needs(kind["alias"].as_str().unwrap()) {
            let value = if field.starts_with("for") || field == "meta.menus" { json!(["x"]) } else { json!("x") };
            *field.split('.').fold(&mut manifest, |object, key| &mut object[key]) = value;
        }
        manifest
    };
    let manifests: Vec<Value> =
        core(18).find("", Some("kind")).unwrap().matches.iter().map(|x| fill(json!(x))).collect();
    assert!(manifests.len() > 80);
    let report = package(manifests.into()).check(&CheckSettings::default());
    let is_a_lack = |rule: &str| ["missing-field", "nothing-to-render", "filter-throws"].contains(&rule);
    assert_eq!(Vec::from_iter(report.diagnostics().filter(|x| is_a_lack(&x.rule)).map(|x| &x.message)), [""; 0]);
}
