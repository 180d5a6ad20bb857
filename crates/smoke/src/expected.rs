//! What a package's source or catalog promises, against what the site has.

use std::collections::HashSet;

use backoffice_navigator::{Backoffice, Catalog, CatalogEntry, Coverage, Verdict};
use navigator::is_landmark_or_control;
use registry::Extension;
use serde_json::{Value, json};

use crate::SmokeError;
use crate::report::{SmokeKind, SmokeProblem, SmokeSkip};
use crate::site::{Site, load_dump};
use crate::tour::Tour;

/// The landmarks that the page says it shows or not. The others are only parts of these.
const SURVEYED: [&str; 5] = ["section", "dashboard", "sectionView", "sectionSidebarApp", "menuItem"];

/// The manifests that some packages should have registered.
#[derive(Debug, Clone, Default)]
pub struct Expected {
    kinds: Vec<Value>,
    /// Each with its package, where that is known.
    extensions: Vec<(Value, Option<String>)>,
}

/// As much of a manifest as decides who sees it.
fn manifest_of(entry: &CatalogEntry) -> Value {
    let (reach, shows) = (&entry.appears, &entry.shows);
    json!({
        "type": entry.type_name, "alias": entry.alias, "name": entry.label, "kind": entry.kind, "weight": entry.weight,
        "conditions": entry.conditions, "overwrites": entry.overwrites,
        "element": Some("[code]").filter(|_| entry.lacks.is_none() && entry.kind.is_none() && !["section", "menu", "menuItem"].contains(&entry.type_name.as_str())),
        "api": entry.lacks.is_none().then_some("[code]"),
        "forEntityTypes": reach.entity_types, "forWorkspaceActions": reach.workspace_actions,
        "meta": {
            "label": entry.label, "pathname": entry.alias, "menus": reach.menus, "menu": shows, "treeAlias": shows,
            "entityType": reach.entity_types.first(),
        },
    })
}

fn without_nulls(mut value: Value) -> Value {
    if let Value::Object(fields) = &mut value {
        fields.retain(|_, field| !field.is_null());
        fields.values_mut().for_each(|field| *field = without_nulls(field.take()));
    }
    value
}

impl Expected {
    /// Adds what the inputs of a load register.
    pub fn add_source(&mut self, source: &Backoffice) {
        let manifests = source.manifests(Coverage::Packages);
        let package_of =
            |x: &Value| Some(source.navigator().graph().get(x["alias"].as_str()?)?.origin().package.to_string());
        self.kinds.extend_from_slice(manifests.kinds());
        self.extensions.extend(manifests.extensions().iter().map(|x| (x.clone(), package_of(x))));
    }

    /// Adds the landmarks and controls of a catalog.
    pub fn add_catalog(&mut self, catalog: &Catalog) {
        let entries = catalog.landmarks.iter().chain(&catalog.controls).filter(|entry| !entry.core);
        self.extensions.extend(entries.map(|entry| (without_nulls(manifest_of(entry)), None)));
    }

    /// The site as it would be if it had registered them.
    fn installed_on(&self, site: &Site) -> Result<Backoffice, SmokeError> {
        let own: HashSet<&Value> = self.extensions.iter().map(|(manifest, _)| &manifest["alias"]).collect();
        let mut dump = site.survey.dump.clone();
        if let Value::Array(extensions) = &mut dump["extensions"] {
            extensions.retain(|manifest| !own.contains(&manifest["alias"]));
            extensions.extend(self.extensions.iter().map(|(manifest, _)| manifest.clone()));
        }
        if let Value::Array(kinds) = &mut dump["kinds"] {
            let lacking: Vec<Value> =
                self.kinds.iter().filter(|x| kinds.iter().all(|kind| kind["alias"] != x["alias"])).cloned().collect();
            kinds.extend(lacking);
        }
        load_dump(&dump)
    }

    pub(crate) fn missing_in(&self, tour: &Tour) -> Result<Vec<SmokeProblem>, SmokeError> {
        if self.extensions.is_empty() {
            return Ok(Vec::new());
        }
        let (site, ideal) = (&tour.site, self.installed_on(&tour.site)?);
        let problems = self.extensions.iter().filter_map(|(manifest, package)| {
            let alias = manifest["alias"].as_str()?;
            let promised = ideal.explain(alias, &site.context).ok().filter(|x| x.verdict != Verdict::Hidden)?;
            let message = match site.get(alias) {
                None => format!("`{alias}` is not registered on the site."),
                Some(live) if promised.verdict == Verdict::Shown => absence(site, live)?,
                Some(_) => return None,
            };
            let package = site.owners.of(alias).map(str::to_owned).or(package.clone());
            let problem = SmokeProblem::new(SmokeKind::Missing, message, &site.user);
            let is_wanted = package.is_none() || tour.focus.has_package(package.as_deref());
            (is_wanted && tour.focus.has_any_section(&promised.appears.sections)).then(|| SmokeProblem {
                alias: Some(alias.to_owned()),
                package,
                ..problem
            })
        });
        Ok(problems.collect())
    }
}

/// Why the user does not get an extension that is registered, if they do not.
fn absence(site: &Site, extension: Extension<'_>) -> Option<String> {
    let alias = extension.alias();
    let explanation = site.backoffice.explain(alias, &site.context).ok()?;
    if !SURVEYED.contains(&extension.type_name()) {
        let is_hidden = is_landmark_or_control(extension.type_name()) && explanation.verdict == Verdict::Hidden;
        return is_hidden.then_some(explanation.summary);
    }
    (!site.shows(alias)).then(|| match explanation.verdict {
        Verdict::Shown => format!("Umbraco does not show `{alias}`, though its manifest allows it."),
        Verdict::Undecided => format!("Umbraco does not show it. By its manifest, {}", explanation.summary),
        _ => explanation.summary,
    })
}

impl Tour {
    /// The pages of packages that were not opened, so that a clean run claims no more than it saw.
    pub fn skipped(&self) -> Vec<SmokeSkip> {
        let site = &self.site;
        let was_drawn = |alias: &str| {
            self.stops.iter().any(|stop| {
                let workspace =
                    stop.href().and_then(crate::creating::Address::of).and_then(|x| site.workspace_of(x.entity_type));
                [stop.task.alias.as_deref(), self.subject(stop), workspace].contains(&Some(alias))
            })
        };
        let skip = |extension: Extension<'_>| {
            let reason = match extension.type_name() {
                "workspace" | "workspaceView" if !was_drawn(extension.alias()) => Some(
                    absence(site, extension)
                        .unwrap_or_else(|| "No tree or page led to an item that shows it.".to_owned()),
                ),
                type_name if SURVEYED.contains(&type_name) => absence(site, extension),
                _ => None,
            };
            Some(SmokeSkip { alias: extension.alias().to_owned(), user: site.user.clone(), reason: reason? })
        };
        let is_wanted = |extension: &Extension<'_>| {
            !site.owners.is_core(extension.alias())
                && self.focus.has(site, extension.alias())
                && self.focus.has_any_section(&site.navigator().reach(*extension).sections)
        };
        site.extensions().filter(is_wanted).filter_map(skip).collect()
    }
}
