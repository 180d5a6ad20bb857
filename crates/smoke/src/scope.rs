//! Which part of the backoffice a run is about.

use std::collections::HashSet;

use navigator::nearest::{did_you_mean, nearest};

use crate::SmokeError;
use crate::site::Site;

/// What was asked for. An empty list means all.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    /// Names or ids.
    pub packages: Vec<String>,
    /// Aliases, pathnames or labels.
    pub sections: Vec<String>,
}

/// A scope on one site.
#[derive(Debug)]
pub struct Focus {
    packages: Vec<String>,
    sections: Vec<String>,
    /// The entity types that the packages add something to.
    hosts: HashSet<String>,
}

fn unknown<'a>(what: &str, wanted: &str, known: impl Iterator<Item = &'a str>) -> SmokeError {
    let known: Vec<&str> = known.collect();
    let hint = match nearest(wanted, known.iter().copied()) {
        similar if !similar.is_empty() => did_you_mean(&similar),
        _ if known.is_empty() => String::new(),
        _ => format!("; it has {}", navigator::nearest::quoted(known, "and")),
    };
    SmokeError(format!("the site has no {what} called `{wanted}`{hint}"))
}

impl Scope {
    pub(crate) fn on(&self, site: &Site) -> Result<Focus, SmokeError> {
        let package = |wanted: &String| {
            let all = || site.owners.packages.iter();
            all()
                .find(|each| {
                    [Some(&each.name), each.id.as_ref()].into_iter().flatten().any(|x| x.eq_ignore_ascii_case(wanted))
                })
                .map(|each| each.name.clone())
                .ok_or_else(|| unknown("package", wanted, all().map(|each| each.name.as_str())))
        };
        let section = |wanted: &String| {
            let all = || site.navigator().graph().of_type("section");
            all()
                .find(|each| {
                    let names =
                        [each.alias(), each.meta_text("pathname").unwrap_or_default(), &site.navigator().label(*each)];
                    names.iter().any(|name| name.eq_ignore_ascii_case(wanted))
                })
                .map(|each| each.alias().to_owned())
                .ok_or_else(|| unknown("section", wanted, all().filter_map(|each| each.meta_text("pathname"))))
        };
        let mut focus = Focus {
            packages: self.packages.iter().map(package).collect::<Result<_, _>>()?,
            sections: self.sections.iter().map(section).collect::<Result<_, _>>()?,
            hosts: HashSet::new(),
        };
        if !focus.packages.is_empty() {
            let own = site.extensions().filter(|extension| focus.has(site, extension.alias()));
            focus.hosts = own.flat_map(|extension| site.navigator().reach(extension).entity_types).collect();
        }
        Ok(focus)
    }
}

impl Focus {
    pub fn has_package(&self, name: Option<&str>) -> bool {
        self.packages.is_empty() || self.packages.iter().any(|package| Some(package.as_str()) == name)
    }

    pub fn has(&self, site: &Site, alias: &str) -> bool {
        self.has_package(site.owners.of(alias))
    }

    pub fn has_section(&self, alias: &str) -> bool {
        self.sections.is_empty() || self.sections.iter().any(|section| section == alias)
    }

    /// Whether an extension that no visit came across belongs in the sections.
    pub fn has_any_section(&self, aliases: &[String]) -> bool {
        self.sections.is_empty() || aliases.iter().any(|alias| self.has_section(alias))
    }

    pub fn has_entity_type(&self, entity_type: &str) -> bool {
        self.packages.is_empty() || self.hosts.contains(entity_type)
    }
}
