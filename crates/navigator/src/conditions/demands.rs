//! What a condition asks of every context that it passes in.

use registry::Extension;

use super::probes::Found;
use super::{Compiler, DEFINITIONS, Expected, PREFIX, Site, Test};

/// One fact that must be as expected.
#[derive(Debug, Clone, PartialEq)]
pub struct Demand {
    /// Its path in a context, such as `entity.isTrashed`.
    pub fact: &'static str,
    /// What it must be.
    pub expected: Expected,
}

impl Demand {
    /// Whether it fails where the fact is this flag.
    pub(crate) fn refuses(&self, flag: bool) -> bool {
        self.expected.accepts(Found::Flag(flag)) == Some(false)
    }

    /// Whether it fails where Umbraco provides no context for the fact.
    pub fn needs_context(&self) -> bool {
        self.expected.accepts(Found::Absent) == Some(false)
    }
}

/// What one entry of `conditions` asks for.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Demands {
    /// The condition's alias. Empty if the entry has none.
    pub alias: String,
    /// Each of these must hold. It may ask for more.
    pub facts: Vec<Demand>,
    /// Why it passes on no site and in no context, if so.
    pub flaw: Option<&'static str>,
    /// Whether only running code would tell what it asks.
    pub is_opaque: bool,
}

impl Demands {
    fn add(&mut self, test: Test) {
        match test {
            Test::Never(why) => self.flaw = self.flaw.or(Some(why)),
            Test::Opaque(_) => self.is_opaque = true,
            Test::Fact(probe, expected) => self.facts.push(Demand { fact: probe.path, expected }),
            Test::All(tests) => tests.into_iter().for_each(|test| self.add(test)),
            Test::Any(mut tests) if tests.len() == 1 => self.add(tests.remove(0)),
            _ => {}
        }
    }
}

/// The keys that one of core's conditions reads of its config.
pub(crate) fn config_keys(alias: &str) -> Option<&'static [&'static str]> {
    let name = alias.strip_prefix(PREFIX).filter(|name| DEFINITIONS.iter().any(|x| x.name == *name))?;
    Some(match name {
        "SectionAlias"
        | "WorkspaceAlias"
        | "WorkspaceContentTypeAlias"
        | "WorkspaceContentTypeUnique"
        | "Entity.Type"
        | "Entity.Unique"
        | "EntityContentType.Unique" => &["match", "oneOf"],
        "SectionUserPermission"
        | "WorkspaceEntityType"
        | "WorkspaceEntityIsNew"
        | "CollectionAlias"
        | "CollectionBulkActionPermission"
        | "TreeAlias"
        | "InModal"
        | "IsRoutableContext"
        | "Server.IsProductionMode"
        | "BlockWorkspaceIsExposed"
        | "BlockWorkspaceIsReadOnly"
        | "BlockEntryIsExposed"
        | "BlockEntryIsReadOnly"
        | "BlockEntryShowContentEdit" => &["match"],
        "CurrentUser.GroupId" => &["match", "oneOf", "allOf", "noneOf"],
        "UserPermission.Document" => &["allOf", "oneOf", "ignorerUserStartNodes"],
        "UserPermission.Document.PropertyValue" => &["allOf", "oneOf", "match"],
        "UserPermission.ElementOrElementFolder" => &["element", "folder"],
        "Delay" => &["offset"],
        "Switch" => &["frequency"],
        _ if name.starts_with("UserPermission.") => &["allOf", "oneOf"],
        _ => &[],
    })
}

impl Compiler<'_> {
    /// What each entry of an extension's `conditions` asks for.
    pub fn demands(self, extension: Extension<'_>) -> Vec<Demands> {
        let of_entry = |index| {
            let condition = Self { site: Site::EQUIPPED, ..self }.condition(extension, index);
            let mut demands = Demands { alias: condition.alias().to_owned(), ..Demands::default() };
            demands.add(condition.test);
            demands
        };
        (0..extension.conditions().len()).map(of_entry).collect()
    }
}
