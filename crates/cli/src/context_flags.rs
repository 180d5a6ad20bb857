//! Contexts from a file, from flags, or from both.

use std::path::{Path, PathBuf};

use anyhow::Context as _;
use backoffice_navigator::{Backoffice, Context, ContextBuilder, FactChange, UserGroup};
use navigator::{Contexts, Whereabouts};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::machine::exists;
use crate::streams::read_text;

/// Who is looking.
#[derive(Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Who is looking")]
pub struct Viewers {
    /// A JSON context, or an array of them; - for stdin. Flags change each one
    #[arg(long, value_name = "FILE")]
    context: Option<PathBuf>,
    /// A member of a user group: administrators, editors, writers, translators, one of the site's, or each group in a
    /// saved body of GET /user-group. Repeat to compare; A+B is a member of both
    #[arg(long, value_name = "NAME|FILE", value_delimiter = ',')]
    group: Vec<String>,
    /// A saved body of GET /user-group, for --group to name groups from [default: the groups that a dump carries]
    #[arg(long, value_name = "FILE", requires = "group")]
    site_groups: Option<PathBuf>,
    /// A saved body of GET /user/current. Repeat to compare
    #[arg(long, value_name = "FILE")]
    user: Vec<PathBuf>,
    /// A verb that the user has, such as Umb.Document.Delete. With no other user given, these are all that they have
    #[arg(long, value_name = "VERB", value_delimiter = ',')]
    permission: Vec<String>,
    /// A section that the user may open too, by alias or pathname
    #[arg(long, value_name = "SECTION", value_delimiter = ',')]
    allow_section: Vec<String>,
    /// Whether the server runs in Production mode
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    production: Option<bool>,
    /// The answer of a package's own condition
    #[arg(long, value_name = "ALIAS=BOOL", value_parser = assignment)]
    condition: Vec<(String, String)>,
    /// Any other fact, such as entity.isDeletable=false. The value is JSON, or else text
    #[arg(long, value_name = "PATH=VALUE", value_parser = assignment)]
    fact: Vec<(String, String)>,
    /// Whether a group's name is never taken for a file's.
    #[arg(skip)]
    reads_no_file: bool,
}

/// One viewer, as an MCP tool's arguments give them. It has no way to name a file.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct NamedViewer {
    group: Option<String>,
    permissions: Vec<String>,
    allow_sections: Vec<String>,
    conditions: Map<String, Value>,
    facts: Map<String, Value>,
}

impl From<NamedViewer> for Viewers {
    fn from(viewer: NamedViewer) -> Self {
        let as_flags = |values: Map<String, Value>| values.into_iter().map(|(name, x)| (name, x.to_string())).collect();
        Self {
            group: viewer.group.into_iter().collect(),
            permission: viewer.permissions,
            allow_section: viewer.allow_sections,
            condition: as_flags(viewer.conditions),
            fact: as_flags(viewer.facts),
            reads_no_file: true,
            ..Self::default()
        }
    }
}

/// What they are looking at.
#[derive(Debug, Clone, Default, PartialEq, clap::Args, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[command(next_help_heading = "What they are looking at")]
pub struct Place {
    /// The open section, by alias or pathname
    #[arg(long)]
    section: Option<String>,
    /// The entity's type. Unless other flags say otherwise, it is a tree item and is not trashed
    #[arg(long, value_name = "TYPE")]
    entity_type: Option<String>,
    /// The entity's unique, or null for a root
    #[arg(long)]
    unique: Option<String>,
    /// The uniques of its ancestors, from the top
    #[arg(long, value_name = "UNIQUE", value_delimiter = ',')]
    ancestor: Vec<String>,
    /// Whether it is in a recycle bin
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    trashed: Option<bool>,
    /// Whether it has children
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    has_children: Option<bool>,
    /// It is open in its workspace
    #[arg(long, requires = "entity_type")]
    open: bool,
    /// It is open in its workspace, and not yet saved
    #[arg(long)]
    new: bool,
    /// The open workspace
    #[arg(long, value_name = "ALIAS")]
    workspace: Option<String>,
    /// The open collection
    #[arg(long, value_name = "ALIAS")]
    collection: Option<String>,
}

pub fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("expected a name, `=` and a value")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn set(fact: &str, value: impl Into<Value>) -> FactChange {
    FactChange::Set { fact: fact.to_owned(), value: value.into() }
}

fn json_or_text(value: &str) -> Value {
    serde_json::from_str(value).unwrap_or_else(|_| value.into())
}

fn read_groups(path: &Path) -> anyhow::Result<Vec<UserGroup>> {
    UserGroup::parse_list(&read_text(path)?).with_context(|| path.display().to_string())
}

impl Viewers {
    /// Whether several users were named, which asks for a matrix.
    pub fn compares(&self, contexts: &Contexts) -> bool {
        self.group.len() + self.user.len() > 1 || (!self.has_file() && contexts.as_slice().len() > 1)
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn has_file(&self) -> bool {
        self.context.is_some()
    }

    pub fn names_a_user(&self) -> bool {
        self.group.len() + self.user.len() + self.permission.len() + self.allow_section.len() > 0
    }

    /// Each context of the file for each user, after the flags.
    pub fn contexts(&self, place: &Place, backoffice: &Backoffice) -> anyhow::Result<Contexts> {
        self.contexts_at(&place.whereabouts(), backoffice)
    }

    pub fn contexts_at(&self, place: &Whereabouts, backoffice: &Backoffice) -> anyhow::Result<Contexts> {
        let navigator = backoffice.navigator();
        let base = match &self.context {
            Some(path) => read_text(path)?.parse().with_context(|| path.display().to_string())?,
            None if self.group.is_empty() && self.user.is_empty() && !self.permission.is_empty() => {
                Contexts::One(Box::new(navigator.unconfined_user(self.allow_section.is_empty())))
            }
            None => Contexts::One(Box::default()),
        };
        let (memberships, users) = (self.memberships(backoffice)?, self.users()?);
        let mut viewers = Vec::new();
        for context in base.as_slice() {
            let member = |groups: &Vec<UserGroup>| ContextBuilder::from(context.clone()).groups(groups.clone()).build();
            viewers.extend(memberships.iter().map(member));
            for (source, user) in &users {
                viewers.push(context.with(user).with_context(|| source.clone())?);
            }
            viewers.extend((memberships.is_empty() && users.is_empty()).then(|| context.clone()));
        }
        let placed = |viewer| self.changed(navigator.context_at(viewer, place, !self.has_file())?, backoffice);
        let mut contexts = viewers.iter().map(placed).collect::<anyhow::Result<Vec<_>>>()?;
        Ok(match base {
            Contexts::One(_) if contexts.len() == 1 => Contexts::One(Box::new(contexts.remove(0))),
            _ => Contexts::Many(contexts),
        })
    }

    fn is_file(&self, word: &str) -> bool {
        !self.reads_no_file && exists(word.as_ref())
    }

    /// The groups that a name or a file stands for.
    fn groups_in(&self, word: &str, known: &[UserGroup]) -> anyhow::Result<Vec<UserGroup>> {
        match UserGroup::named(word, known) {
            named if self.reads_no_file => Ok(vec![named?.clone()]),
            Err(_) if word == "-" || word.ends_with(".json") || self.is_file(word) => read_groups(word.as_ref()),
            named => Ok(vec![named.context("--group")?.clone()]),
        }
    }

    /// The groups of each user that `--group` names.
    fn memberships(&self, backoffice: &Backoffice) -> anyhow::Result<Vec<Vec<UserGroup>>> {
        let known = match &self.site_groups {
            Some(path) => read_groups(path)?,
            None if self.group.is_empty() => Vec::new(),
            None => backoffice.user_groups().context("the dump's `userGroups`")?,
        };
        let mut memberships = Vec::new();
        for word in &self.group {
            match self.groups_in(word, &known) {
                Err(_) if word.contains('+') && !self.is_file(word) => {
                    let parts = word.split('+').map(|part| self.groups_in(part, &known));
                    memberships.push(parts.collect::<anyhow::Result<Vec<_>>>()?.concat());
                }
                groups => memberships.extend(groups?.into_iter().map(|group| vec![group])),
            }
        }
        Ok(memberships)
    }

    fn users(&self) -> anyhow::Result<Vec<(String, FactChange)>> {
        let read = |path: &PathBuf| {
            let source = path.display().to_string();
            let body: Value = serde_json::from_str(&read_text(path)?).with_context(|| source.clone())?;
            Ok((source, set("user", body)))
        };
        self.user.iter().map(read).collect()
    }

    fn changed(&self, context: Context, backoffice: &Backoffice) -> anyhow::Result<Context> {
        let mut builder = self.permission.iter().fold(context.into(), ContextBuilder::permission);
        for name in &self.allow_section {
            builder = builder.allow_section(backoffice.navigator().alias_of("section", name)?);
        }
        let context = self.production.into_iter().fold(builder, ContextBuilder::production).build();
        let answers = self.condition.iter().map(|(alias, x)| set(&format!("conditions.{alias}"), json_or_text(x)));
        let mut changes = answers.chain(self.fact.iter().map(|(path, value)| set(path, json_or_text(value))));
        Ok(changes.try_fold(context, |context, change| context.with(&change))?)
    }
}

impl Place {
    pub fn whereabouts(&self) -> Whereabouts {
        let Self { section, entity_type, unique, ancestor, trashed, has_children, open, new, workspace, collection } =
            self.clone();
        Whereabouts {
            section,
            entity_type,
            unique,
            ancestors: ancestor,
            is_trashed: trashed,
            has_children,
            is_open: open,
            is_new: new,
            workspace,
            collection,
        }
    }
}
