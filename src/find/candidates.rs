//! Every name that a package's author may have to write.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use navigator::core_conditions;
use registry::{Extension, Manifest, Origin, js};

use super::Match;
use crate::Backoffice;

const ENTITY_TYPE: &str = "entityType";
const VERB: &str = "verb";
pub(super) const ICON: &str = "icon";
pub(super) const EXPORT: &str = "export";

/// The sorts of name that are no manifest's.
pub(super) const SORTS: [&str; 4] = [ENTITY_TYPE, VERB, ICON, EXPORT];

pub(super) struct Candidate {
    pub found: Match,
    /// Words that describe it without naming it.
    pub about: String,
}

impl Candidate {
    fn new(found: Match, more: Option<&str>) -> Self {
        let parts = [
            Some(found.type_name.as_str()),
            found.kind.as_deref(),
            found.match_type.as_deref(),
            found.passes_when,
            more,
        ];
        let about: Vec<&str> =
            parts.into_iter().flatten().chain(found.entity_types.iter().map(String::as_str)).collect();
        Self { about: about.join(" "), found }
    }
}

fn named(alias: &str, type_name: &str, origin: Option<&Origin>) -> Match {
    let package = origin.filter(|origin| !origin.is_core()).map(|origin| origin.package.to_string());
    Match { alias: alias.to_owned(), type_name: type_name.to_owned(), package, ..Match::default() }
}

fn of_kind(kind: &Manifest) -> Match {
    let text = |key| kind.text(key).map(str::to_owned);
    Match { kind: text("matchKind"), match_type: text("matchType"), ..named(kind.alias(), "kind", Some(kind.origin())) }
}

impl Backoffice {
    pub(super) fn candidates(&self, type_name: Option<&str>) -> Vec<Candidate> {
        let graph = self.navigator.graph();
        let is_wanted = |name: &str| type_name.is_none_or(|wanted| wanted == name);
        let conditions: HashMap<String, &str> = core_conditions().map(|doc| (doc.alias, doc.passes_when)).collect();
        let of_extension = |extension: Extension<'_>| {
            let (alias, entity_types) = (extension.alias(), extension.field("forEntityTypes"));
            let found = Match {
                label: Some(self.navigator.label(extension)).filter(|label| label != alias),
                kind: extension.kind().map(str::to_owned),
                entity_types: js::strings(entity_types)
                    .chain(extension.meta_text("entityType"))
                    .map(Into::into)
                    .collect(),
                passes_when: conditions.get(alias).copied(),
                ..named(alias, extension.type_name(), Some(extension.origin()))
            };
            Candidate::new(found, extension.text("name"))
        };

        let mut others: Vec<Match> = graph.registry().kinds().iter().map(of_kind).collect();
        others.extend(self.entity_types().into_iter().map(|name| named(name, ENTITY_TYPE, None)));
        others.extend(self.verbs());
        if is_wanted(ICON) || is_wanted(EXPORT) {
            others.extend(self.icons_and_exports());
        }
        let others =
            others.into_iter().filter(|found| is_wanted(&found.type_name)).map(|found| Candidate::new(found, None));
        graph.extensions().filter(|x| is_wanted(x.type_name())).map(of_extension).chain(others).collect()
    }

    /// One that a package only asks for may be its own mistake, and is left out.
    fn entity_types(&self) -> BTreeSet<&str> {
        check::declared_entity_types(self.navigator.graph())
    }

    fn verbs(&self) -> impl Iterator<Item = Match> {
        let mut verbs = BTreeMap::new();
        for permission in self.navigator.graph().of_type("entityUserPermission") {
            js::strings(permission.meta("verbs")).for_each(|verb| _ = verbs.entry(verb).or_insert(permission));
        }
        verbs.into_iter().map(|(verb, permission)| Match {
            label: Some(self.navigator.label(permission)),
            ..named(verb, VERB, Some(permission.origin()))
        })
    }

    fn icons_and_exports(&self) -> Vec<Match> {
        let core = self.loaded.core_names();
        let own_icons = self.loaded.code.icon_sets.iter().flat_map(|(set, names)| {
            let origin = self.navigator.graph().get(set).map(Extension::origin);
            names.iter().map(move |name| (name, origin))
        });
        let icons: BTreeMap<_, _> = own_icons.chain(core.icons.iter().map(|name| (name, None))).collect();
        let exports = core.exports.iter().map(|export| Match {
            module: Some(export.module.clone()),
            deprecated: export.deprecated.clone(),
            ..named(&export.name, EXPORT, None)
        });
        icons.into_iter().map(|(name, origin)| named(name, ICON, origin)).chain(exports).collect()
    }
}
