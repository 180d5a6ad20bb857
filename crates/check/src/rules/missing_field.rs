use navigator::inspect::has_own_element;
use registry::{Extension, Manifest, Severity, js};

use crate::names::dotted;
use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "missing-field",
    level: Severity::Error,
    summary: "A manifest lacks a field that Umbraco, or its kind, reads.",
    explanation: "\
A section, dashboard or view without `meta`, and a localization without `meta.culture`, make Umbraco throw, which takes
the others of their type down too. A kind's code needs the aliases of the repositories and trees that it calls, unless the
manifest brings code of its own. It is a warning where the extension still works in part.",
    example: "\
 { type: 'section', alias: 'Acme.Section.Shop',
-  meta: { label: 'Shop' } }
+  meta: { label: 'Shop', pathname: 'shop' } }",
    find,
};

/// What the code of core's kinds reads from `meta`, by type and kind.
#[rustfmt::skip]
const OF_KINDS: &[(&str, &[&str], &[&str])] = &[
    ("sectionSidebarApp", &["menu", "menuWithEntityActions"], &["menu"]),
    ("menuItem", &["tree"], &["treeAlias"]),
    ("menuItem", &["link"], &["href"]),
    ("tree", &["default"], &["repositoryAlias"]),
    ("collection", &["default"], &["repositoryAlias"]),
    ("workspaceView", &["collection"], &["collectionAlias"]),
    ("workspaceView", &["tree"], &["treeAlias"]),
    ("entityAction", &["delete", "deleteWithRelation"], &["itemRepositoryAlias", "detailRepositoryAlias"]),
    ("entityAction", &["trash", "trashWithRelation", "restoreFromRecycleBin"], &["itemRepositoryAlias", "recycleBinRepositoryAlias"]),
    ("entityAction", &["deleteWithRelation", "trashWithRelation"], &["referenceRepositoryAlias"]),
    ("entityAction", &["emptyRecycleBin", "trashFolder"], &["recycleBinRepositoryAlias"]),
    ("entityAction", &["folderCreate", "folderUpdate", "folderDelete", "trashFolder"], &["folderRepositoryAlias"]),
    ("entityAction", &["moveTo"], &["moveRepositoryAlias", "treeAlias"]),
    ("entityAction", &["duplicate"], &["duplicateRepositoryAlias"]),
    ("entityAction", &["duplicateTo"], &["duplicateRepositoryAlias", "treeAlias"]),
    ("entityAction", &["sortChildrenOf", "sortChildrenOfContent"], &["sortChildrenOfRepositoryAlias", "treeRepositoryAlias"]),
    ("entityAction", &["renameServerFile"], &["renameRepositoryAlias", "itemRepositoryAlias"]),
    ("entityAction", &["contentPublish", "contentUnpublish"], &["detailRepositoryAlias", "publishingRepositoryAlias"]),
    ("entityAction", &["contentRollback"], &["rollbackRepositoryAlias", "detailRepositoryAlias"]),
    ("collectionAction", &["emptyRecycleBin"], &["recycleBinRepositoryAlias"]),
    ("workspaceInfoApp", &["auditLog"], &["auditLogRepositoryAlias"]),
    ("entityCreateOptionAction", &["folder"], &["folderRepositoryAlias"]),
    ("entityBulkAction", &["delete", "deleteWithRelation"], &["itemRepositoryAlias", "detailRepositoryAlias"]),
    ("entityBulkAction", &["trash", "trashWithRelation"], &["itemRepositoryAlias", "recycleBinRepositoryAlias"]),
    ("entityBulkAction", &["deleteWithRelation", "trashWithRelation"], &["referenceRepositoryAlias"]),
    ("entityBulkAction", &["moveTo"], &["bulkMoveRepositoryAlias", "treeAlias"]),
    ("entityBulkAction", &["duplicateTo"], &["bulkDuplicateRepositoryAlias", "treeAlias"]),
];

pub(crate) struct Gap {
    pub pointer: String,
    pub effect: &'static str,
    is_error: bool,
}

/// What [`unfilled`] gives, unless another rule has the cause.
pub(super) fn gaps(site: &Site<'_>, extension: Extension<'_>) -> Vec<Gap> {
    if site.lacks_its_kind(extension) || site.navigator.breaks_its_list(extension) {
        return Vec::new();
    }
    unfilled(extension)
}

/// The fields that an extension needs and lacks.
pub(crate) fn unfilled(extension: Extension<'_>) -> Vec<Gap> {
    let lacks = |pointer: &str| {
        let value =
            pointer.strip_prefix("/meta/").map_or_else(|| extension.field(&pointer[1..]), |key| extension.meta(key));
        !value.is_some_and(js::is_truthy) && !extension.is_unread(pointer)
    };
    // Merging with a kind always makes a `meta`.
    let has_no_meta = lacks("/meta") && extension.kind_manifest().is_none();
    let has_own_api = extension.manifest().fields().contains_key("api") || extension.is_unread("/api");
    let is_plain = extension.kind().is_none() && !has_own_element(extension) && !extension.is_unread("/element");
    let of_type = match extension.type_name() {
        "section" if has_no_meta => Some(("/meta/pathname", "Umbraco throws, and no section opens", true)),
        "dashboard" | "sectionView" if has_no_meta => {
            Some(("/meta", "Umbraco throws, and its section shows no dashboard or view", true))
        }
        "workspaceView" if has_no_meta => Some(("/meta", "Umbraco throws, and its workspace shows no view", true)),
        "propertyEditorUi" if has_no_meta => {
            Some(("/meta", "Umbraco throws, and no data type can pick an editor", true))
        }
        "propertyEditorUi" if !lacks("/meta/propertyEditorSchemaAlias") && extension.meta("label").is_none() => {
            Some(("/meta/label", "Umbraco may throw as it sorts the editors for a data type's picker", false))
        }
        "section" => Some(("/meta/pathname", "it has no address of its own", true)),
        "workspaceView" => {
            Some(("/meta/pathname", "its address is `view/undefined`, like that of any other such view", false))
        }
        "workspace" => Some(("/meta/entityType", "it never shows", true)),
        "workspaceActionMenuItem" => Some(("/forWorkspaceActions", "it never shows", true)),
        "menuItem" if is_plain => Some(("/meta/entityType", "it links to `workspace/undefined`", true)),
        "localization" => Some(("/meta/culture", "Umbraco throws, and loads no more terms", true)),
        "globalSearch" if !has_own_api => Some(("/meta/searchProviderAlias", "it cannot search", true)),
        "entityUserPermission" => Some(("/meta/verbs", "the permissions of a user group cannot be shown", true)),
        "packageView" => Some(("/meta/packageName", "no package shows it", true)),
        _ => None,
    };
    let of_type = of_type.map(|(pointer, effect, is_error)| Gap { pointer: pointer.to_owned(), effect, is_error });

    let is_cores = extension.kind_manifest().is_some_and(|kind| kind.origin().is_core());
    let has_own_code = if extension.type_name().contains("Action") || extension.kind() == Some("default") {
        has_own_api
    } else {
        has_own_element(extension)
    };
    let kind = extension.kind().filter(|_| is_cores && !has_own_code).unwrap_or_default();
    let of_kind =
        OF_KINDS.iter().filter(|(type_name, kinds, _)| *type_name == extension.type_name() && kinds.contains(&kind));
    let of_kind = of_kind.flat_map(|(.., keys)| *keys);
    let of_kind = of_kind.map(|key| Gap {
        pointer: format!("/meta/{key}"),
        effect: "the code of its kind cannot work",
        is_error: true,
    });
    of_type.into_iter().chain(of_kind).filter(|gap| lacks(&gap.pointer)).collect()
}

fn find(site: &Site<'_>) -> Vec<Problem> {
    let of_extension = |extension| {
        gaps(site, extension).into_iter().map(move |Gap { pointer, effect, is_error }| {
            let what = format!("`{}` has no `{}`, so {effect}", extension.alias(), dotted(&pointer));
            let (pointer, remedy) = site.fields.remedy_for(extension, &pointer);
            Problem::new(extension, &pointer, what).remedy(remedy).warning_unless(is_error)
        })
    };
    let kinds = site.graph.registry().kinds().iter().filter(|kind| site.blames(kind.origin()));
    site.own_standard().flat_map(of_extension).chain(kinds.filter_map(of_kind)).collect()
}

fn of_kind(kind: &Manifest) -> Option<Problem> {
    let field = ["/matchType", "/matchKind", "/manifest"]
        .into_iter()
        .find(|x| kind.pointer(x).is_none() && !kind.is_unread(x))?;
    let what = format!("the kind `{}` has no `{}`, so it gives nothing to any extension", kind.alias(), dotted(field));
    Some(Problem::new(kind.into(), field, what).remedy(format!("give it `{}`", dotted(field))))
}
