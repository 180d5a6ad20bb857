use navigator::Navigator;
use navigator::inspect::{has_api, has_element};
use registry::{Extension, Severity, js};

use crate::site::Site;
use crate::types::never_shows;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "nothing-to-render",
    level: Severity::Error,
    summary: "An extension lacks the element, api or script that its type needs.",
    explanation: "\
Most types have no fallback. An action needs both an element and an api, and usually takes its element from
`kind: 'default'`. A dashboard or view without an element gets its tab, and nothing under it. Bundles and entry points read
`js` alone.",
    example: "\
-{ type: 'entityAction', alias: 'Acme.EntityAction.Stamp',
+{ type: 'entityAction', kind: 'default', alias: 'Acme.EntityAction.Stamp',
   api: () => import('./stamp.js'), forEntityTypes: ['document'], meta: { label: 'Stamp' } }",
    find,
};

const ELEMENT: &str = "an element";
const API: &str = "an api";

/// What it lacks, and what comes of that.
pub(crate) fn lack(navigator: &Navigator, extension: Extension<'_>) -> Option<(&'static str, &'static str)> {
    let (type_name, no_element, no_api) = (extension.type_name(), !has_element(extension), !has_api(extension));
    let has =
        |field: &str| extension.field(field).is_some_and(js::is_truthy) || extension.is_unread(&format!("/{field}"));
    let lacks = match type_name {
        "dashboard" | "sectionView" | "workspaceView" | "collectionView" | "modal" | "propertyEditorUi"
            if no_element =>
        {
            return Some((ELEMENT, "has nothing to show when it is opened"));
        }
        "sectionRoute" if !has("element") => {
            return Some(("`element`", "makes Umbraco throw, so that its section stays empty"));
        }
        "bundle" | "entryPoint" | "appEntryPoint" | "backofficeEntryPoint" | "userEntryPoint" | "icons"
            if !has("js") =>
        {
            return Some(("`js`", "loads nothing"));
        }
        "userProfileApp" | "entityItemRef" | "previewApp" | "currentUserAction" | "treeAction" | "blockAction"
            if no_element =>
        {
            ELEMENT
        }
        "currentUserAction" | "treeAction" | "blockAction" | "tree" | "treeItem" | "collection" if no_api => API,
        "condition" | "repository" | "searchProvider" | "store" | "itemStore" if no_api => API,
        "globalContext" | "sectionContext" | "workspaceContext" | "propertyContext" if no_api => API,
        _ => navigator.lacking(extension)?,
    };
    Some((lacks, never_shows(type_name)))
}

/// The fields that supply what [`lack`] names.
pub(crate) fn fields_for(lacks: &str) -> impl Iterator<Item = &'static str> {
    ["element", "api", "js"].into_iter().filter(move |field| lacks.contains(field))
}

fn find(site: &Site<'_>) -> Vec<Problem> {
    let judge = |extension: Extension<'_>| {
        let (lacks, effect) = lack(site.navigator, extension).filter(|_| !site.lacks_its_kind(extension))?;
        let (alias, type_name) = (extension.alias(), extension.type_name());
        let needs_element = lacks.starts_with(ELEMENT);
        let fields = match (needs_element, lacks.ends_with(API)) {
            (true, true) => "`element` and `api`",
            (true, false) => "`element`, `elementName` or `js`",
            (false, true) => "`api` or `js`",
            (false, false) => lacks,
        };
        let supplies = |name: &&str| {
            let kind = site.kinds_of(type_name).find(|kind| kind.text("matchKind") == Some(name));
            let fields: &[&str] = if needs_element { &["element", "elementName"] } else { &["api"] };
            kind.is_some_and(|kind| fields.iter().any(|field| kind.pointer(&format!("/manifest/{field}")).is_some()))
        };
        let kind = ["default", "button", "menu"].into_iter().filter(|_| extension.kind().is_none()).find(supplies);
        let (what, remedy) = match kind {
            Some(kind) => (
                format!(
                    "`{alias}` {effect}: it has no kind and lacks {lacks} ({fields}), for which Umbraco has no fallback"
                ),
                format!("add `\"kind\": \"{kind}\"`"),
            ),
            None => (format!("`{alias}` {effect}: it lacks {lacks}"), format!("give it {fields}")),
        };
        Some(Problem::new(extension, "/type", what).remedy(remedy))
    };
    site.own_standard().filter_map(judge).collect()
}
