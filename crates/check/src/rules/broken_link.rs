use std::collections::{HashMap, HashSet};

use registry::{DropCause, Extension, ModalUse, Relation, Severity, Target, js};
use serde_json::Value;

use super::invalid_setting::settings_of;
use crate::names::{a, did_you_mean, dotted, intended};
use crate::site::{Site, is_close_to_home};
use crate::types::is_umbracos;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "broken-link",
    level: Severity::Error,
    summary: "A field or a condition names a menu, section, workspace, tree, repository or other extension that is not there.",
    explanation: "\
Umbraco never checks an alias. It waits for an extension of that type and alias, and shows nothing in the meantime.
Aliases are case-sensitive.

It is an error when the extension cannot work without its target, and the alias is a near miss or begins as core's do or
as the extension's own. Otherwise it is a warning: the target may be in a package that was not loaded, and a workspace's
alias is set by its code. Name the packages that yours builds on as inputs too.

The alias in a modal's token, and the editor of each of a property editor's settings, are held to the same. A schema needs
no manifest, since a `DataEditor` in C# may define it, so an unknown one is a note unless it is a near miss.",
    example: "\
 { type: 'menuItem', kind: 'link', alias: 'Acme.MenuItem.Docs', meta: { label: 'Docs', href: '/docs',
-  menus: ['Umb.Menu.AdvancedSetting'] } }
+  menus: ['Umb.Menu.AdvancedSettings'] } }",
    find,
};

const REGISTER: &str = "register it, or load the package that does";

/// The server has these for packages to use, and the client has no manifest for them.
const PLAIN_SCHEMAS: [&str; 6] = [
    "Umbraco.Plain.DateTime",
    "Umbraco.Plain.Decimal",
    "Umbraco.Plain.Integer",
    "Umbraco.Plain.Json",
    "Umbraco.Plain.String",
    "Umbraco.Plain.Time",
];

struct Dangling<'a> {
    relation: Relation,
    type_name: &'a str,
    alias: &'a str,
}

fn dangling<'a>(site: &Site<'a>, extension: Extension<'a>) -> impl Iterator<Item = Dangling<'a>> {
    site.graph.links(extension).filter_map(|link| match link.target {
        // Core's kinds hold empty aliases as placeholders.
        Target::Missing { type_name, alias } if link.relation != Relation::Condition && !alias.is_empty() => {
            Some(Dangling { relation: link.relation, type_name, alias })
        }
        _ => None,
    })
}

fn find(site: &Site<'_>) -> Vec<Problem> {
    // Some of core's workspaces have an alias in their code and no manifest.
    let core = site.graph.extensions().filter(|extension| extension.origin().is_core());
    let in_code = core.flat_map(|extension| dangling(site, extension)).filter(|link| link.type_name == "workspace");
    let in_code: HashSet<&str> = in_code.map(|link| link.alias).collect();
    let is_broken = |link: &Dangling<'_>| {
        let stands_in = || site.graph.get(link.alias).is_some_and(|other| !is_umbracos(other.type_name()));
        link.type_name != "workspace"
            || link.relation != Relation::ShownIn
            || !(in_code.contains(link.alias) || stands_in())
    };

    let standard = site.graph.extensions().filter(|extension| is_umbracos(extension.type_name()));
    let links = standard.flat_map(|extension| {
        let mut fields = None;
        let broken = dangling(site, extension).filter(is_broken);
        broken.filter_map(move |link| judge(site, extension, &link, fields.get_or_insert_with(|| fields_of(extension))))
    });
    let modals = site.code.modals.iter().filter_map(|modal| judge_modal(site, modal));
    links.chain(modals).chain(site.own_standard().flat_map(|extension| judge_settings(site, extension))).collect()
}

fn judge_modal(site: &Site<'_>, ModalUse { alias, origin }: &ModalUse) -> Option<Problem> {
    if site.graph.get_of_type("modal", alias).is_some() {
        return None;
    }
    let what = format!("this modal opens empty: its token names `{alias}`, but no loaded modal has that alias");
    let nearest = site.suggest_alias("modal", alias);
    let problem = Problem::in_code(origin, Some(alias), what).warning_unless(nearest.is_some());
    site.given_no(alias, problem.remedy(nearest.unwrap_or_else(|| REGISTER.to_owned())))
}

fn judge_settings(site: &Site<'_>, extension: Extension<'_>) -> Vec<Problem> {
    let judge = |setting: &Value| {
        let editor = setting["propertyEditorUiAlias"].as_str().filter(|editor| !editor.is_empty())?;
        site.graph.get_of_type("propertyEditorUi", editor).is_none().then_some(())?;
        let what = format!(
            "the setting `{}` of `{}` cannot be edited: it names `{editor}`, but no loaded propertyEditorUi has that alias",
            setting["alias"].as_str().unwrap_or_default(),
            extension.alias()
        );
        let remedy = site.suggest_alias("propertyEditorUi", editor).unwrap_or_else(|| REGISTER.to_owned());
        site.given_no(editor, Problem::new(extension, "/meta/settings", what).at_most(Severity::Warning).remedy(remedy))
    };
    settings_of(extension).iter().filter_map(judge).collect()
}

/// A schema that has no manifest.
fn judge_schema(site: &Site<'_>, extension: Extension<'_>, alias: &str, pointer: &str) -> Option<Problem> {
    let cores = site.graph.of_type("propertyEditorUi").filter(|editor| editor.origin().is_core());
    let cores = cores.filter_map(|editor| editor.meta_text("propertyEditorSchemaAlias"));
    let known: Vec<&str> = cores.chain(PLAIN_SCHEMAS).collect();
    if known.contains(&alias) || !site.has_core {
        return None;
    }
    let what = format!(
        "`{}` names the schema `{alias}`, which has no manifest, so its data type can be saved only if C# defines it",
        extension.alias()
    );
    let problem = Problem::new(extension, pointer, what);
    Some(match intended(alias, known) {
        Some(meant) => problem.at_most(Severity::Warning).remedy(did_you_mean(meant)),
        None => {
            problem.at_most(Severity::Note).remedy("give a `DataEditor` that alias, or name one of Umbraco's schemas")
        }
    })
}

/// The fields that hold each alias, as JSON pointers with their values.
type Fields<'a> = HashMap<&'a str, Vec<(String, &'a Value)>>;

fn fields_of(extension: Extension<'_>) -> Fields<'_> {
    let fields = ["overwrites", "forTrees", "forWorkspaceActions", "forPropertyEditorUis"].into_iter();
    let fields = fields.filter_map(|key| Some((format!("/{key}"), extension.field(key)?)));
    let meta = extension.meta_entries().filter(|(key, _)| key.ends_with("Alias") || key.starts_with("menu"));
    let meta = meta.map(|(key, value)| (format!("/meta/{key}"), value));
    let conditions = extension.conditions().iter().enumerate().flat_map(|(index, config)| {
        ["match", "oneOf"]
            .into_iter()
            .filter_map(move |key| Some((format!("/conditions/{index}/{key}"), config.get(key)?)))
    });
    let mut by_alias = Fields::new();
    for (pointer, value) in fields.chain(meta).chain(conditions) {
        js::strings(Some(value)).for_each(|alias| by_alias.entry(alias).or_default().push((pointer.clone(), value)));
    }
    by_alias
}

fn can_hold(pointer: &str, relation: Relation) -> bool {
    match relation {
        Relation::Overwrites => pointer == "/overwrites",
        Relation::ShownIn => pointer.starts_with("/conditions/"),
        _ => pointer != "/overwrites",
    }
}

fn judge(site: &Site<'_>, extension: Extension<'_>, link: &Dangling<'_>, fields: &Fields<'_>) -> Option<Problem> {
    let Dangling { relation, type_name, alias } = *link;
    let (pointer, value) = fields.get(alias)?.iter().find(|(pointer, _)| can_hold(pointer, relation))?.clone();
    let index = pointer.strip_prefix("/conditions/").and_then(|rest| rest.split('/').next()?.parse().ok());
    let origin = index.map_or_else(|| extension.manifest().origin_of(&pointer), |x| extension.condition_origin(x));
    let is_ignored = index.is_some_and(|index| site.demands(extension).get(index).is_none_or(|x| x.flaw.is_some()));
    let dropped = site.dropped(alias).find(|dropped| dropped.manifest.type_name() == type_name);
    // To overwrite what is removed anyway does no harm, and a script that does not load is a finding by itself.
    let is_said = dropped.is_some_and(|x| relation == Relation::Overwrites || x.cause == DropCause::NotLoaded);
    if !site.blames(origin) || is_ignored || is_said {
        return None;
    }

    let is_registered = |name: &str| site.graph.get_of_type(type_name, name).is_some();
    let has_other = js::strings(Some(value)).any(is_registered) || extension.is_unread(&pointer);
    let (effect, is_fatal) = match (relation, type_name) {
        (Relation::Overwrites, _) => ("overwrites nothing by that name", false),
        _ if has_other => ("does not show there", false),
        (_, "workspace") => ("never shows", false),
        (Relation::ShownIn | Relation::MemberOf, _) => ("never shows", true),
        _ if index.is_some() => ("never shows", true),
        (_, "menu") => ("has no menu to show", true),
        (_, "propertyEditorUi") => ("has no default editor", false),
        (_, "propertyEditorSchema") => ("has no settings from its schema", false),
        (_, "menuItem" | "section") => ("cannot find its place", false),
        _ => ("cannot load what it needs", !extension.manifest().fields().contains_key("api")),
    };
    let field = if index.is_some() { "its condition".to_owned() } else { format!("`{}`", dotted(&pointer)) };
    let lead = format!("`{}` {effect}: {field} names `{alias}`", extension.alias());
    let problem =
        |why: String| Problem::at(origin, extension.alias(), format!("{lead}, {why}")).warning_unless(is_fatal);
    let remedy = || site.suggest_alias(type_name, alias);
    if let Some(dropped) = dropped {
        let problem = problem(format!("and that {type_name} is dropped from the registry")).at_most(Severity::Warning);
        return Some(match dropped.cause {
            DropCause::Duplicate => problem.remedy(format!("give that {type_name} an alias of its own")),
            _ => problem.beside(&dropped.by, "removed here").remedy(format!("name another {type_name}")),
        });
    }
    // An editor's UI often has the alias of its `DataEditor`.
    if let Some(other) =
        site.graph.get(alias).filter(|_| type_name != "propertyEditorSchema" || alias != extension.alias())
    {
        let problem = problem(format!("which is {} and not {}", a(other.type_name()), a(type_name)));
        return Some(problem.remedy(remedy().unwrap_or_else(|| format!("name {}", a(type_name)))));
    }
    let known = || site.speller.within_bound(site.graph.of_type(type_name).map(Extension::alias));
    let is_misspelt = || intended(alias, known()).is_some();
    if type_name == "propertyEditorSchema" && !is_misspelt() {
        return judge_schema(site, extension, alias, &pointer);
    }
    let is_last_part = || known().any(|name| name.rsplit('.').next().is_some_and(|x| x.eq_ignore_ascii_case(alias)));
    let is_mistaken = is_close_to_home(alias, extension) || is_misspelt() || is_last_part();
    let problem = problem(format!("but no loaded {type_name} has that alias")).warning_unless(is_mistaken);
    let remedy = remedy().unwrap_or_else(|| REGISTER.to_owned());
    site.given_no(alias, problem.remedy(remedy))
}
