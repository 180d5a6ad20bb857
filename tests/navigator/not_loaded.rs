//! What the browser cannot load is not shown, by `explain`, `diff` or the map.

use backoffice_navigator::{Backoffice, CauseKind, Comparison, Effect, Loader, Umbraco, Verdict};
use serde_json::json;

use crate::own_place::drawn;
use crate::support::{action, context};

const GONE_IN_18: &str = "import { UmbPropertyValueChangeEvent } from '@umbraco-cms/backoffice/property-editor';
    console.log(UmbPropertyValueChangeEvent);";

fn on(major: u32) -> Backoffice {
    let in_content = json!([{ "alias": "Umb.Condition.SectionAlias", "match": "Umb.Section.Content" }]);
    let package = json!({ "name": "Acme", "extensions": [
        { "type": "bundle", "alias": "Bundle", "js": "/App_Plugins/Acme/bundle.js" },
        { "type": "dashboard", "alias": "Page", "element": "/App_Plugins/Acme/dead.js", "meta": {}, "conditions": in_content },
        { "type": "condition", "alias": "Licensed", "api": "/App_Plugins/Acme/dead.js" },
        action("Guarded", json!({ "conditions": [{ "alias": "Licensed" }] })),
    ] });
    let files = [
        ("App_Plugins/Acme/umbraco-package.json", package.to_string()),
        ("App_Plugins/Acme/dead.js", format!("{GONE_IN_18} export default class extends HTMLElement {{}}")),
        ("App_Plugins/Acme/bundle.js", format!("{GONE_IN_18} export const all = [{}];", action("Bundled", json!({})))),
    ];
    Loader::new().in_memory(files).input(".").umbraco(Umbraco::Major(major)).load().unwrap()
}

#[test]
fn every_view_agrees_and_names_the_import() {
    let (old, new) = (on(17), on(18));
    let editors = [context(json!({ "user": "editors", "conditions": { "Licensed": true } }))];
    let (diff, map) = (Comparison::new(&old, &new).contexts(&editors).diff().unwrap(), drawn(&new, &editors));
    for alias in ["Page", "Guarded", "Bundled"] {
        assert_eq!(old.explain(alias, &editors[0]).unwrap().verdict, Verdict::Shown, "{alias}");
        let explanation = new.explain(alias, &editors[0]).unwrap();
        assert_eq!((explanation.verdict, explanation.causes[0].kind), (Verdict::Hidden, CauseKind::NotLoaded));
        assert!(explanation.summary.contains("UmbPropertyValueChangeEvent"), "{}", explanation.summary);
        assert!(map.get(alias).into_iter().flatten().all(|item| item[0] == Verdict::Hidden), "{alias}");
        let loss = diff.access.iter().find(|change| change.alias == alias).unwrap();
        assert!(loss.effect == Effect::Loses && loss.reasons[0].message.contains("UmbPropertyValueChangeEvent"));
    }
    let breaking = diff.changes.iter().filter(|x| x.breaking && x.message.contains("UmbPropertyValueChangeEvent"));
    assert_eq!(breaking.map(|change| change.alias.as_str()).collect::<Vec<_>>(), ["Bundled", "Licensed", "Page"]);
}
