//! Makes a catalog from a registry.

use indexmap::IndexSet;
use registry::{Change, Extension};

use super::calls::Caller;
use super::{
    CONTROL_TYPES, COPILOT_TOOL_TYPE, CopilotTool, FORMAT_VERSION, LANDMARK_TYPES, Revision, TOOLSET_TYPES,
    is_landmark_or_control,
};
use crate::lists::Scope;
use crate::rendering::ignores_conditions;
use crate::tools::{Definition, Names, STABLE_TOOLS, declared_tools};
use crate::{Catalog, CatalogAlias, CatalogChange, CatalogEntry, Coverage, Navigator, Risk, Tool, WorkspacePaths};

impl Navigator {
    /// Catalogs what `coverage` covers.
    pub fn catalog(&self, coverage: Coverage) -> Catalog {
        self.catalog_as(Revision::Latest, coverage)
    }

    /// Records only what a catalog of that revision does, so that a stored one can be compared.
    pub fn catalog_as(&self, revision: Revision, coverage: Coverage) -> Catalog {
        let is_latest = revision == Revision::Latest;
        let entries = |types: &[&str]| {
            self.covered(types, coverage).into_iter().map(|x| self.entry(x, revision)).collect::<Vec<_>>()
        };
        let (landmarks, controls) = (entries(&LANDMARK_TYPES), entries(&[&CONTROL_TYPES[..], &TOOLSET_TYPES].concat()));
        let declared: Vec<Tool> = self.covered(&TOOLSET_TYPES, coverage).into_iter().flat_map(declared_tools).collect();
        let stable = |definition: &Definition| {
            let accepts = definition.parameters.iter().filter_map(|parameter| {
                let values = accepted(parameter.names?, landmarks.iter().chain(&controls), &declared);
                (!values.is_empty()).then(|| (parameter.name.to_owned(), values))
            });
            Tool { accepts: accepts.collect(), ..definition.into() }
        };
        let listed = landmarks.iter().chain(&controls).filter(|_| is_latest);
        let caller = Caller::new(self);
        let calls = listed.filter_map(|entry| Some(caller.calls(self.graph().get(&entry.alias)?, entry))).flatten();
        let for_copilot = self.covered(&[COPILOT_TOOL_TYPE], coverage).into_iter().filter(|_| is_latest);
        let major = self.version.as_deref().and_then(|version| version.split('.').next()?.parse().ok());
        Catalog {
            format_version: FORMAT_VERSION,
            umbraco: major,
            revision: revision as u32,
            calls: calls.collect(),
            import_names: self.graph().registry().hints.import_names.iter().filter(|_| is_latest).cloned().collect(),
            tools: STABLE_TOOLS.iter().map(stable).chain(declared.iter().cloned()).collect(),
            copilot_tools: for_copilot.filter_map(CopilotTool::of).collect(),
            paths: self.covered_paths(coverage),
            changes: self.changes(coverage),
            others: self.others(revision, coverage),
            landmarks,
            controls,
        }
    }

    fn others(&self, revision: Revision, coverage: Coverage) -> Vec<CatalogAlias> {
        // Nothing names what only loads code or words.
        let is_named = |name: &&str| *name == "condition" || !ignores_conditions(name);
        let is_other = |name: &&str| !is_landmark_or_control(name);
        let mut types: Vec<&str> = self.graph().type_names().filter(is_other).filter(is_named).collect();
        types.sort_unstable();
        self.covered(&types, coverage).into_iter().map(|extension| CatalogAlias::of(extension, revision)).collect()
    }

    /// Sorted by alias within each type, since packages register in no fixed order.
    fn covered(&self, types: &[&str], coverage: Coverage) -> Vec<Extension<'_>> {
        let of_type = |type_name: &&str| {
            let mut found: Vec<_> = self.graph().of_type(type_name).filter(|x| coverage.covers(x.origin())).collect();
            found.sort_by_key(|extension| extension.alias());
            found
        };
        types.iter().flat_map(of_type).collect()
    }

    fn entry(&self, extension: Extension<'_>, revision: Revision) -> CatalogEntry {
        let appears = self.reach(extension);
        let own_section = Some(extension).filter(|x| x.type_name() == "section");
        let sections = own_section.into_iter().chain(appears.sections.iter().filter_map(|x| self.graph().get(x)));
        let hrefs: IndexSet<String> = sections.filter_map(|section| self.href(extension, section)).collect();
        let weight = extension.weight();
        let shows = match extension.type_name() {
            "sectionSidebarApp" => extension.meta_text("menu"),
            "menuItem" => extension.meta_text("treeAlias"),
            _ => None,
        };
        CatalogEntry {
            alias: extension.alias().to_owned(),
            type_name: extension.type_name().to_owned(),
            core: extension.origin().is_core(),
            kind: extension.kind().map(str::to_owned),
            label: self.label(extension),
            weight: weight.to_string().parse().ok().filter(|_| weight != 0.0),
            risk: if revision == Revision::Latest { Risk::of(extension) } else { Risk::by_kind_and_alias(extension) },
            not_loaded: revision == Revision::Latest && extension.load_failure().is_some(),
            hrefs: hrefs.into_iter().collect(),
            shows: shows.map(str::to_owned),
            conditions: extension.conditions().to_vec(),
            overwrites: extension.overwrites().map(str::to_owned).collect(),
            lacks: self.lacking(extension).map(str::to_owned),
            breaks_list: self.list(extension.type_name())[extension].scope == Scope::Throws,
            unread: extension.manifest().provenance.unread.clone(),
            appears,
        }
    }

    /// A package's own workspaces, and another's with just the views that the package adds.
    fn covered_paths(&self, coverage: Coverage) -> Vec<WorkspacePaths> {
        let is_covered = |alias: &str| self.graph().get(alias).is_some_and(|x| coverage.covers(x.origin()));
        let covered = |workspace: Extension<'_>| {
            let has_covered_view = || self.views_of(workspace).iter().any(|view| coverage.covers(view.origin()));
            let mut paths =
                (is_covered(workspace.alias()) || has_covered_view()).then(|| self.workspace_paths(workspace))??;
            paths.views.retain(|view, _| is_covered(view));
            if !is_covered(workspace.alias()) {
                (paths.create, paths.other) = (Vec::new(), Vec::new());
            }
            Some(paths)
        };
        let mut paths: Vec<WorkspacePaths> = self.graph().of_type("workspace").filter_map(covered).collect();
        paths.sort_by(|a, b| (&a.entity_type, &a.workspace).cmp(&(&b.entity_type, &b.workspace)));
        paths
    }

    fn changes(&self, coverage: Coverage) -> Vec<CatalogChange> {
        let is_listed = |alias: &str| self.graph().get(alias).is_some_and(|x| coverage.covers(x.origin()));
        let edits = self.graph().registry().edits().iter().filter(|edit| coverage.covers(&edit.origin));
        let changes = edits.filter(|edit| !is_listed(&edit.alias)).map(|edit| {
            let (change, condition) = match &edit.change {
                Change::Exclude => ("exclude", None),
                Change::Unregister => ("unregister", None),
                Change::AppendCondition { condition, .. } => ("appendCondition", Some(condition.clone())),
            };
            CatalogChange { alias: edit.alias.clone(), change: change.to_owned(), condition }
        });
        let mut changes: Vec<CatalogChange> = changes.collect();
        changes.sort_by(|a, b| a.alias.cmp(&b.alias));
        changes
    }
}

fn accepted<'a>(names: Names, entries: impl Iterator<Item = &'a CatalogEntry>, declared: &[Tool]) -> Vec<String> {
    let mut values: Vec<String> = match names {
        Names::Tools => declared.iter().map(|tool| tool.name.clone()).collect(),
        Names::Extensions(type_name) => {
            // The tool that presses a workspace's buttons presses those under a split button too.
            let is_named =
                |x: &&CatalogEntry| x.type_name.strip_suffix("MenuItem").unwrap_or(&x.type_name) == type_name;
            entries.filter(is_named).map(|entry| entry.alias.clone()).collect()
        }
        Names::EntityTypesOf(type_name) => {
            entries.filter(|x| x.type_name == type_name).flat_map(|x| x.appears.entity_types.clone()).collect()
        }
    };
    values.sort();
    values.dedup();
    values
}
