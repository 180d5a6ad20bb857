//! Contexts from a file, from flags, or from both.

use std::path::PathBuf;

use anyhow::{Context as _, bail};
use backoffice_navigator::{Backoffice, Context, FactChange};
use navigator::Contexts;
use navigator::nearest::{did_you_mean, nearest};
use serde_json::{Value, json};

use crate::inputs::read_text;

/// Who is looking.
#[derive(Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Who is looking")]
pub struct Viewers {
    /// A JSON context, or an array of them; - for stdin. Flags change each one
    #[arg(long, value_name = "FILE")]
    context: Option<PathBuf>,
    /// A member of a default user group: administrators, editors, writers or translators. Repeat to compare
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    group: Vec<String>,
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
}

/// What they are looking at.
#[derive(Debug, Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "What they are looking at")]
pub struct Place {
    /// The open section, by alias or pathname
    #[arg(long)]
    pub section: Option<String>,
    /// The entity's type. Unless other flags say otherwise, it is a tree item and is not trashed
    #[arg(long, value_name = "TYPE")]
    pub entity_type: Option<String>,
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
    pub workspace: Option<String>,
    /// The open collection
    #[arg(long, value_name = "ALIAS")]
    pub collection: Option<String>,
}

pub fn assignment(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("expected a name, `=` and a value")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn set(fact: &str, value: impl Into<Value>) -> FactChange {
    FactChange::Set { fact: fact.to_owned(), value: value.into() }
}

fn add(fact: &str, values: Vec<String>) -> Option<FactChange> {
    let values: Vec<Value> = values.into_iter().map(Value::from).collect();
    (!values.is_empty()).then(|| FactChange::Add { fact: fact.to_owned(), values })
}

fn json_or_text(value: &str) -> Value {
    serde_json::from_str(value).unwrap_or_else(|_| value.into())
}

fn registered(backoffice: &Backoffice, type_name: &str, name: &str) -> anyhow::Result<String> {
    let all = || backoffice.navigator().graph().of_type(type_name);
    match all().find(|x| x.alias() == name || x.meta_text("pathname") == Some(name)) {
        Some(found) => Ok(found.alias().to_owned()),
        None => bail!("no {type_name} is called `{name}`{}", did_you_mean(&nearest(name, all().map(|x| x.alias())))),
    }
}

impl Viewers {
    /// Whether several users were named, which asks for a matrix.
    pub fn compares(&self) -> bool {
        self.group.len() + self.user.len() > 1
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
        let read = |path: &PathBuf| read_text(path)?.parse().with_context(|| format!("{}", path.display()));
        let base = self.context.as_ref().map_or(Ok(Contexts::One(Box::default())), read)?;
        let changes = [place.changes(backoffice, self.has_file())?, self.changes(backoffice)?].concat();
        let users = self.users()?;
        if changes.is_empty() && users.is_empty() {
            return Ok(base);
        }
        let mut contexts = Vec::new();
        for context in base.as_slice() {
            let as_users = users.iter().map(|(source, user)| context.with(user).with_context(|| source.clone()));
            for context in as_users.chain(users.is_empty().then(|| Ok(context.clone()))) {
                contexts.push(changes.iter().try_fold(context?, |context: Context, change| context.with(change))?);
            }
        }
        Ok(match base {
            Contexts::One(_) if contexts.len() == 1 => Contexts::One(Box::new(contexts.remove(0))),
            _ => Contexts::Many(contexts),
        })
    }

    fn users(&self) -> anyhow::Result<Vec<(String, FactChange)>> {
        let mut users: Vec<_> =
            self.group.iter().map(|name| ("--group".to_owned(), set("user", name.as_str()))).collect();
        for path in &self.user {
            let source = path.display().to_string();
            let body: Value = serde_json::from_str(&read_text(path)?).with_context(|| source.clone())?;
            users.push((source, set("user", body)));
        }
        if users.is_empty() && !self.has_file() && !self.permission.is_empty() {
            let everywhere = json!({
                "permissions": [],
                "hasDocumentRootAccess": true,
                "hasMediaRootAccess": true,
                "hasElementRootAccess": true,
            });
            users.push(("--permission".to_owned(), set("user", everywhere)));
        }
        Ok(users)
    }

    fn changes(&self, backoffice: &Backoffice) -> anyhow::Result<Vec<FactChange>> {
        let sections = self.allow_section.iter().map(|name| registered(backoffice, "section", name));
        let mode = self.production.map(|is_on| if is_on { "Production" } else { "BackofficeDevelopment" });
        let answers = self.condition.iter().map(|(alias, x)| set(&format!("conditions.{alias}"), json_or_text(x)));
        Ok((add("user.fallbackPermissions", self.permission.clone()).into_iter())
            .chain(add("user.allowedSections", sections.collect::<Result<_, _>>()?))
            .chain(mode.map(|mode| set("server.runtimeMode", mode)))
            .chain(answers)
            .chain(self.fact.iter().map(|(path, value)| set(path, json_or_text(value))))
            .collect())
    }
}

impl Place {
    fn changes(&self, backoffice: &Backoffice, has_file: bool) -> anyhow::Result<Vec<FactChange>> {
        let navigator = backoffice.navigator();
        let named =
            |type_name, name: &Option<String>| name.as_ref().map(|x| registered(backoffice, type_name, x)).transpose();
        let mut workspace = named("workspace", &self.workspace)?.and_then(|alias| navigator.graph().get(&alias));
        let entity_type = self.entity_type.as_deref().or(workspace.and_then(|x| x.meta_text("entityType")));
        if let Some(name) = entity_type {
            navigator.require_entity_type(name)?;
            if workspace.is_none() && (self.open || self.new) {
                workspace =
                    Some(navigator.workspace_for(name).with_context(|| format!("no workspace opens `{name}`"))?);
            }
        }
        let collection = named("collection", &self.collection)?;

        let mut changes = Vec::new();
        if let Some(name) = entity_type.filter(|_| !has_file) {
            changes.extend([set("entity.isTrashed", false), set("workspace", ()), set("collection", ())]);
            changes.extend([set("inModal", false), set("isRoutable", true)]);
            changes.extend(navigator.is_tree_root(name).then(|| set("entity.unique", ())));
            changes.extend(navigator.home_section(name).map(|section| set("section", section)));
        }
        let in_workspace = workspace.is_some();
        // A workspace has no tree item, and does not say whether there are children.
        let has_children = if in_workspace { Some(Value::Null) } else { self.has_children.map(Value::from) };
        let facts = [
            ("section", named("section", &self.section)?.map(Value::from)),
            ("entity.entityType", entity_type.map(Value::from)),
            ("entity.unique", self.unique.as_deref().map(|x| if x == "null" { Value::Null } else { x.into() })),
            ("entity.ancestors", (!self.ancestor.is_empty()).then(|| self.ancestor.clone().into())),
            ("entity.isTrashed", self.trashed.map(Value::from)),
            ("entity.hasChildren", has_children.clone()),
            ("entity.treeItemHasChildren", has_children),
            ("workspace.alias", workspace.map(|workspace| workspace.alias().into())),
            ("workspace.entityType", workspace.and_then(|x| x.meta_text("entityType")).map(Value::from)),
            ("workspace.isNew", (self.new || (in_workspace && !has_file)).then(|| self.new.into())),
            ("workspace.isLoaded", in_workspace.then(|| true.into())),
            ("collection.alias", collection.map(Value::from)),
        ];
        changes.extend(facts.into_iter().filter_map(|(fact, value)| Some(set(fact, value?))));
        Ok(changes)
    }
}
