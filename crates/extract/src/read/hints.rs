//! Facts that no manifest states, taken from the code that manifests point at.

use std::collections::BTreeMap;

use registry::Routes;
use rustc_hash::FxHashSet;

use super::start_up::StartUp;
use crate::eval::{Evaluator, Kind, ModuleId, Outcome, Purpose, Registered, Shape, Site, Value, route_paths};

pub const PATTERN_CLASS: &str = "UmbPathPattern";

/// How many ancestors of a class are searched.
const ANCESTORS: usize = 8;

pub fn add_for_manifests(start_up: &mut StartUp<'_>) {
    start_up.evaluator.purpose = Purpose::Inspecting;
    let trees = start_up.evaluator.registry.manifests().filter(|manifest| manifest.type_name() == "tree");
    let tree_repositories: FxHashSet<String> =
        trees.filter_map(|tree| Some(tree.pointer("/meta/repositoryAlias")?.as_str()?.to_owned())).collect();
    for registered in std::mem::take(&mut start_up.lazy) {
        start_up.evaluator.owner = registered.owner.clone();
        let alias = registered.alias.to_owned();
        match registered.type_name {
            "repository" if tree_repositories.contains(&alias) => {
                let root = with_class(start_up, &registered, "api", tree_root);
                start_up.evaluator.registry.hints.tree_roots.extend(root.map(|root| (alias, root)));
            }
            "workspace" => {
                let routes = with_class(start_up, &registered, "api", routes);
                let routes = routes.or_else(|| with_class(start_up, &registered, "element", written_routes));
                start_up.evaluator.registry.hints.routes.extend(routes.map(|routes| (alias, routes)));
            }
            "localization" => {
                let terms = english_terms(start_up, &registered);
                start_up.evaluator.registry.hints.terms.extend(terms.map(|terms| (alias, terms)));
            }
            _ => {}
        }
    }
}

/// Applies `read` to the class that Umbraco takes from a manifest's `api` or `element`, else from its `js`.
fn with_class<'a, T>(
    start_up: &mut StartUp<'a>,
    registered: &Registered<'a>,
    field: &'static str,
    read: fn(&mut Evaluator<'a>, Value<'a>, Site) -> Outcome<Option<T>>,
) -> Option<T> {
    let code = start_up.code(registered, field, false).or_else(|| start_up.code(registered, "js", false))?;
    let site = registered.site;
    let result = start_up.evaluator.attempt(site, |evaluator| {
        let class = match evaluator.class(code) {
            Some(_) => code,
            None => match evaluator.get(code, field, site)? {
                Value::Undefined => evaluator.get(code, "default", site)?,
                named => named,
            },
        };
        read(evaluator, class, site)
    });
    start_up.evaluator.inspected_class = None;
    result.flatten()
}

/// The nearest of `class` and its ancestors whose text has `marker`.
fn ancestor_with<'a>(evaluator: &mut Evaluator<'a>, mut class: Value<'a>, marker: &str) -> Outcome<Option<Value<'a>>> {
    for _ in 0..ANCESTORS {
        if evaluator.class_text(class).contains(marker) {
            return Ok(Some(class));
        }
        // Built-in core has no classes, so a package's search ends where core begins.
        let is_core = |(id, ..): (_, _, _)| evaluator.module(evaluator.object(id).site.module).is_core;
        let was_core = evaluator.class(class).is_some_and(is_core);
        let Some(parent) = evaluator.superclass(class)? else { break };
        if !was_core && evaluator.opacity(parent, Site::default()).is_some() {
            break;
        }
        class = parent;
    }
    Ok(None)
}

/// Constructs `class`, or in core just the ancestor that has the code in question.
fn instantiate<'a>(
    evaluator: &mut Evaluator<'a>,
    class: Value<'a>,
    ancestor: Value<'a>,
    site: Site,
) -> Outcome<Value<'a>> {
    let class = if evaluator.opacity(class, site).is_some() { ancestor } else { class };
    evaluator.inspected_class = class.as_object();
    let host =
        evaluator.umbracos_unknown("what the host answers is known only at run time", "", site).shaped(Shape::Object);
    evaluator.construct(class, &[Value::Unknown(host), Value::Gap(host)], site)
}

/// The `entityType` that a repository's `requestTreeRoot()` answers, if every answer has the same one.
fn tree_root<'a>(evaluator: &mut Evaluator<'a>, class: Value<'a>, site: Site) -> Outcome<Option<String>> {
    let Some(ancestor) = ancestor_with(evaluator, class, "requestTreeRoot")? else { return Ok(None) };
    let repository = instantiate(evaluator, class, ancestor, site)?;
    let request = evaluator.get(repository, "requestTreeRoot", site)?;
    let answer = evaluator.call_awaited(request, repository, &[], site)?;
    let mut types = Vec::new();
    for answer in evaluator.outcomes(answer) {
        let data = evaluator.get(answer, "data", site)?;
        for root in evaluator.outcomes(data).into_iter().filter(|root| !root.is_nullish()) {
            types.push(evaluator.get(root, "entityType", site)?.as_str());
        }
    }
    types.dedup();
    Ok(if let [Some(entity_type)] = types[..] { Some(entity_type.to_owned()) } else { None })
}

/// What a workspace's context gives to `setRoutes`.
fn routes<'a>(evaluator: &mut Evaluator<'a>, class: Value<'a>, site: Site) -> Outcome<Option<Routes>> {
    let Some(ancestor) = ancestor_with(evaluator, class, "setRoutes")? else { return Ok(None) };
    evaluator.routes_set.clear();
    instantiate(evaluator, class, ancestor, site)?;
    let calls = std::mem::take(&mut evaluator.routes_set);
    let Some(&(list, is_certain)) = calls.last() else { return written_routes(evaluator, ancestor, site) };
    let is_only_call = evaluator.class_text(ancestor).matches("setRoutes(").count() <= 1;
    let mut routes =
        Routes { paths: Vec::new(), complete: is_certain && is_only_call && evaluator.items(list).is_some() };
    for route in evaluator.items(list).unwrap_or_default().to_vec() {
        match evaluator.get(route, "path", site)? {
            Value::String(path) => routes.paths.push(path.to_owned()),
            _ => routes.complete = false,
        }
    }
    Ok(Some(routes))
}

/// The routes that are written anywhere in a class. Nothing says that they are all, or all used.
fn written_routes<'a>(evaluator: &mut Evaluator<'a>, class: Value<'a>, _: Site) -> Outcome<Option<Routes>> {
    let mut paths = Vec::new();
    for path in evaluator.class(class).map(|(_, node, _)| route_paths(node)).unwrap_or_default() {
        paths.extend(evaluator.evaluate_in_class(class, path)?.and_then(Value::as_str).map(str::to_owned));
    }
    Ok((!paths.is_empty()).then_some(Routes { paths, complete: false }))
}

fn english_terms<'a>(start_up: &mut StartUp<'a>, registered: &Registered<'a>) -> Option<BTreeMap<String, String>> {
    let culture = start_up.evaluator.registry.manifest(registered.alias)?.pointer("/meta/culture")?.as_str()?;
    if !["en", "en-us"].iter().any(|english| culture.eq_ignore_ascii_case(english)) {
        return None;
    }
    let (module, site) = (start_up.code(registered, "js", false)?, registered.site);
    let terms = start_up.evaluator.attempt(site, |evaluator| {
        let (dictionary, mut terms) = (evaluator.get(module, "default", site)?, BTreeMap::new());
        let names = |evaluator: &mut Evaluator<'a>, holder| {
            let keys = evaluator.keys(holder)?;
            if dictionary.as_object().is_some() && keys.iter().any(|key| key.as_str().is_none()) {
                evaluator.mark_partial();
            }
            Ok(keys.into_iter().filter_map(Value::as_str))
        };
        for area in names(evaluator, dictionary)? {
            let section = evaluator.get(dictionary, area, site)?;
            for key in names(evaluator, section)? {
                let mut term = evaluator.get(section, key, site)?;
                // A label's term that is a function is called without arguments.
                if evaluator.is_function(term) {
                    term = evaluator.attempt(site, |x| x.call(term, Value::Undefined, &[], site)).unwrap_or(term);
                }
                let term = term.as_str();
                evaluator.spend_bytes(128 + 2 * (area.len() + key.len()) + term.map_or(0, str::len))?;
                // A term that cannot be read still exists, and leaves its label as it is.
                terms.insert(format!("{area}_{key}"), term.map_or_else(|| format!("#{area}_{key}"), str::to_owned));
            }
        }
        Ok(dictionary.as_object().map(|_| terms))
    });
    terms.flatten()
}

/// Whether a package's module is worth running for its path patterns.
pub fn may_have_paths(text: &str) -> bool {
    [PATTERN_CLASS, "generateAbsolute", "'section/", "\"section/", "`section/"]
        .iter()
        .any(|marker| text.contains(marker))
}

/// Adds the workspace paths and `UmbPathPattern`s at the top level of a module, each pattern joined to its base.
pub fn add_path_patterns(evaluator: &mut Evaluator<'_>, module: ModuleId) {
    let site = Site { module, offset: 0 };
    for (name, value) in evaluator.top_level_values(module) {
        let path = match evaluator.kind(value) {
            Some(Kind::Instance { class, .. }) if evaluator.class_name(*class) == Some(PATTERN_CLASS) => {
                evaluator.attempt(site, |x| x.call_method(value, "generateAbsolute", &[], site)).and_then(Value::as_str)
            }
            _ => value
                .as_str()
                .filter(|text| text.starts_with("section/") && text.split('/').nth(2) == Some("workspace")),
        };
        if let Some(path) = path {
            evaluator.registry.hints.add_path_pattern(name, path, &evaluator.owner.name);
        }
    }
}
