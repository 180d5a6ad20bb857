//! Reports a script that lacks the export which Umbraco takes from it.

use registry::Severity;

use super::start_up::{StartUp, is_manifest};
use crate::eval::{Evaluator, Registered, Value};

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

/// Finds each `api` or `element` whose URL names a script without such a class.
pub fn check_classes(start_up: &mut StartUp<'_>) {
    for registered in start_up.lazy.clone() {
        start_up.evaluator.owner = registered.owner.clone();
        let Some(extension) = start_up.evaluator.registry.extension(registered.alias) else { continue };
        let is_url = |field| extension.manifest().text(field).is_some_and(|text| text != registry::CODE);
        let needs_element = is_url("element") && extension.field("elementName").is_none();
        for (field, _) in [("api", is_url("api")), ("element", needs_element)].into_iter().filter(|(_, needs)| *needs) {
            let Some(Value::Namespace(module)) = start_up.code(&registered, field, false) else { continue };
            let (evaluator, &Registered { alias, site, .. }) = (&mut start_up.evaluator, &registered);
            let site = evaluator.property_site(registered.manifest, field).unwrap_or(site);
            let is_there =
                evaluator.attempt(site, |x| Ok(x.may_export(module, field)? || x.may_export(module, "default")?));
            if is_there == Some(false) {
                let other = if field == "element" { ", or give the manifest an `elementName`" } else { "" };
                let message = format!(
                    "the `{field}` script of `{alias}` must export its class as `{field}` or as the default{other}"
                );
                evaluator.report.add(evaluator.diagnostic(Severity::Error, RULE, message, site).about(alias));
            }
        }
    }
}
