//! Reports a script that lacks the export which Umbraco takes from it.

use std::sync::Arc;

use registry::{Diagnostic, LoadFailure, Severity};

use super::start_up::{StartUp, is_manifest};
use crate::eval::{Evaluator, Outcome, Registered, Site, Value};

const RULE: &str = "missing-export";

/// Finds a bundle that is declared as an entry point, and the reverse.
pub fn check_start_up<'a>(evaluator: &mut Evaluator<'a>, registered: &Registered<'a>, module: Value<'a>) {
    let (Value::Namespace(id), &Registered { alias, site, .. }) = (module, registered) else { return };
    if evaluator.is_reading_core() || evaluator.is_opaque(id) {
        return;
    }
    evaluator.attempt(site, |evaluator| {
        let (is_bundle, has_init) = (registered.type_name == "bundle", evaluator.may_export(id, "onInit")?);
        if is_bundle != has_init {
            return Ok(());
        }
        let (mut has_manifests, mut has_unknown) = (false, false);
        for key in evaluator.keys(module)? {
            let value = if let Value::String(key) = key { evaluator.get(module, key, site)? } else { key };
            let items = evaluator.items(value).unwrap_or(std::slice::from_ref(&value));
            has_manifests |= items.iter().any(|item| is_manifest(evaluator, *item) && !evaluator.was_offered(*item));
            has_unknown |= items.iter().any(|item| matches!(item, Value::Unknown(_) | Value::Gap(_)));
        }
        let message = match (is_bundle, has_manifests) {
            (true, false) if !has_unknown => format!(
                "the script of `{alias}` exports `onInit` and no manifests, and Umbraco does not call a bundle's \
                `onInit`; make its type `backofficeEntryPoint`"
            ),
            (false, true) => format!(
                "the script of `{alias}` exports manifests and no `onInit`, and Umbraco does not register an entry \
                point's exports; make its type `bundle`"
            ),
            _ => return Ok(()),
        };
        evaluator.report.add(evaluator.diagnostic(Severity::Error, RULE, message, site).about(alias));
        Ok(())
    });
}

/// The types that take an element from `js`, and have no element of their own to fall back on.
const WITH_ELEMENT: &str = "blockEditorCustomView collectionView dashboard entityItemRef fileUploadPreview modal \
    packageView pickerSearchResultItem propertyEditorUi searchResultItem sectionRoute sectionView userProfileApp \
    workspaceFooterApp workspaceInfoApp workspaceView";
/// The types that take an element from `js` if it has one.
const WITH_FALLBACK: &str = "authProvider headerApp menu menuItem previewApp sectionSidebarApp workspace";
/// The types that take an api from `js`.
const WITH_API: &str = "blockAction clipboardCopyPropertyValueTranslator clipboardPastePropertyValueTranslator \
    collection collectionAction condition currentUserAction dataSourceDataMapping entityAction entityBulkAction \
    entityCreateOptionAction globalContext itemStore markedExtension monacoMarkdownEditorAction propertyAction \
    propertyContext propertyEditorDataSource propertyValidationPathTranslator propertyValueCloner propertyValuePreset \
    propertyValueResolver repository searchProvider sectionContext store tiptapToolbarExtension tree treeAction \
    treeItem treeStore ufmComponent ufmFilter workspaceAction workspaceActionMenuItem workspaceContext";
/// The types whose `js` gives data as its default export.
const WITH_DATA: &str = "icons localization";

/// What Umbraco finds in the scripts of one extension.
#[derive(Default)]
pub struct Classes {
    pub faults: Vec<Diagnostic>,
    /// Whether its script has no class for an element, so that Umbraco creates its `elementName`.
    pub is_by_name: bool,
}

/// What is wrong with the value that a URL, a function or the field itself gives.
enum Lack {
    Export,
    /// A function gives the class, and Umbraco looks only into an object.
    Module,
}

fn lack<'a>(evaluator: &mut Evaluator<'a>, given: Value<'a>, export: &'a str, site: Site) -> Outcome<Option<Lack>> {
    let mut has = |name| match given {
        Value::Namespace(module) => evaluator.may_export(module, name),
        _ => Ok(!evaluator.get(given, name, site)?.is_nullish()),
    };
    let is_there = has(export)? || has("default")?;
    Ok(match evaluator.class(given) {
        Some(_) => Some(Lack::Module),
        None => (!is_there).then_some(Lack::Export),
    })
}

/// Holds each script of an extension to the exports that Umbraco takes from it, and marks one that cannot work.
pub fn check_classes<'a>(start_up: &mut StartUp<'a>, registered: &Registered<'a>) -> Classes {
    let &Registered { alias, type_name, .. } = registered;
    let mut classes = Classes::default();
    let Some(extension) = start_up.evaluator.registry.extension(alias) else { return classes };
    let has = |field: &str| extension.field(field).is_some() || extension.is_unread(&format!("/{field}"));
    let is_in = |types: &str| types.split(' ').any(|name| name == type_name);
    let source = |field, is_taken: bool| if has(field) { Some(field) } else { is_taken.then_some("js") };
    let (has_name, is_needed) = (has("elementName"), is_in(WITH_ELEMENT));
    let wanted = [
        source("api", is_in(WITH_API)).map(|field| (field, "api")),
        source("element", is_needed || is_in(WITH_FALLBACK)).map(|field| (field, "element")),
        is_in(WITH_DATA).then_some(("js", "default")),
    ];
    for (field, export) in wanted.into_iter().flatten() {
        let evaluator = &start_up.evaluator;
        let written = registered.manifest.as_object().and_then(|id| evaluator.object(id).properties.get(field));
        // A class needs no loading, and what is unknown may be one.
        let is_loaded = |value| matches!(value, Value::String(_) | Value::Namespace(_)) || evaluator.is_function(value);
        let Some(site) = written.filter(|property| is_loaded(property.value)).map(|x| x.site) else { continue };
        let given =
            start_up.code(registered, field, false).filter(|x| matches!(x, Value::Namespace(_) | Value::Object(_)));
        let evaluator = &mut start_up.evaluator;
        let Some(lack) = given.and_then(|given| evaluator.attempt(site, |x| lack(x, given, export, site))?) else {
            continue;
        };
        if export == "element" && has_name {
            classes.is_by_name = true;
            continue;
        }
        let (cause, remedy) = match (lack, export) {
            (Lack::Module, _) => (
                format!("the `{field}` function of `{alias}` gives a class, and Umbraco takes only a module from it"),
                format!("give `{{ {export}: TheClass }}`"),
            ),
            (_, "default") => (
                format!("the script of `{alias}` has no default export"),
                "export its content as the default".to_owned(),
            ),
            _ => {
                let other = if export == "element" { ", or give the manifest an `elementName`" } else { "" };
                let cause = format!("the `{field}` script of `{alias}` exports no class that Umbraco takes");
                (cause, format!("it must export its class as `{export}` or as the default{other}"))
            }
        };
        classes
            .faults
            .push(evaluator.diagnostic(Severity::Error, RULE, format!("{cause}; {remedy}"), site).about(alias));
        if export == "api" || is_needed {
            let failure = LoadFailure { reason: cause, remedy, origin: evaluator.origin(site), field };
            evaluator.registry.fail(alias, Arc::new(failure));
        }
    }
    classes
}
