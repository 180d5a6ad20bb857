//! The tools, as a model reads them.

use navigator::tools::Takes::{Count, Flag, List, Object, Text};
use navigator::tools::{Parameter, object_schema, optional, required};
use serde_json::Value;

use super::answers;
use crate::inputs::Inputs;
use crate::lookup::USUAL_MATCHES;

pub struct ToolEntry {
    pub name: &'static str,
    pub description: &'static str,
    parameters: &'static [&'static [Parameter]],
    /// How many rows a page has at most, unless the call says.
    pub usual_take: usize,
    pub answer: fn(&Inputs, &Value) -> anyhow::Result<Value>,
}

impl ToolEntry {
    pub fn schema(&self) -> Value {
        object_schema(&self.parameters.concat())
    }
}

const ALL_THAT_FIT: usize = usize::MAX;

const PAGE: &[Parameter] =
    &[optional("skip", Count, "An earlier answer's nextSkip."), optional("take", Count, "The most items to give.")];

const HIDDEN: &[Parameter] = &[optional("hidden", Flag, "List what is hidden too.")];

const VIEWER: &[Parameter] = &[
    optional("group", Text, "The user's group: administrators, editors, writers or translators. A+B is in both."),
    optional("permissions", List(&Text), "Verbs that the user has, such as Umb.Document.Delete."),
    optional("allowSections", List(&Text), "Sections that the user may open too."),
    optional("conditions", Object(&[]), "True or false for a package's own conditions, by alias."),
    optional(
        "facts",
        Object(&[]),
        "Values for what an undecided answer `needs`, such as {\"entity.hasChildren\": true}.",
    ),
];

const PLACE: &[Parameter] = &[
    optional("section", Text, "The open section's alias or pathname."),
    optional("entityType", Text, "Such as document."),
    optional("unique", Text, ""),
    optional("trashed", Flag, ""),
    optional("open", Flag, "The entity is open in its workspace."),
    optional("new", Flag, "It is open, and not yet saved."),
    optional("workspace", Text, "The open workspace's alias."),
    optional("collection", Text, "The open collection's alias."),
];

pub const TOOLS: &[ToolEntry] = &[
    ToolEntry {
        name: "find",
        description: "Finds the true name of an Umbraco extension, condition, kind, entity type, permission verb or \
            icon, or of something to import from @umbraco-cms/backoffice, with its module. Best first.",
        parameters: &[
            &[
                required("words", Text, "A few words, or your guess at the name. Empty lists all of a type."),
                optional(
                    "type",
                    Text,
                    "A manifest type such as condition, kind or section, or entityType, verb, icon or export.",
                ),
            ],
            PAGE,
        ],
        usual_take: USUAL_MATCHES,
        answer: answers::find,
    },
    ToolEntry {
        name: "explain",
        description: "Says why an extension shows or is hidden, and what would reveal it. For a condition, it gives the \
            config keys and where it can pass. For a kind, it gives the fields that a manifest needs, and an example.",
        parameters: &[
            &[
                required("alias", Text, "An alias or a label."),
                optional("type", Text, "To choose among those with one label."),
            ],
            VIEWER,
            PLACE,
            PAGE,
        ],
        usual_take: ALL_THAT_FIT,
        answer: answers::explain,
    },
    ToolEntry {
        name: "check",
        description: "Finds the mistakes in the project's manifests and imports that the backoffice passes over in \
            silence, each with its file, line and remedy.",
        parameters: &[PAGE],
        usual_take: ALL_THAT_FIT,
        answer: answers::check,
    },
    ToolEntry {
        name: "controls",
        description: "Lists the actions, buttons and views that a user has at one place. Name the place with \
            entityType, workspace or collection.",
        parameters: &[VIEWER, PLACE, HIDDEN, PAGE],
        usual_take: ALL_THAT_FIT,
        answer: answers::controls,
    },
    ToolEntry {
        name: "landmarks",
        description: "Lists the sections, dashboards and menus that a user can go to, with their hrefs.",
        parameters: &[VIEWER, HIDDEN, PAGE],
        usual_take: ALL_THAT_FIT,
        answer: answers::landmarks,
    },
    ToolEntry {
        name: "url",
        description: "Builds the href of a workspace. With neither unique nor create, it is that of a root.",
        parameters: &[&[
            required("entityType", Text, "Such as document."),
            optional("unique", Text, "The entity to open."),
            optional("create", Flag, "Start a new entity."),
            optional("params", Object(&[]), "Text for the route's parameters, by name."),
            optional("variant", Text, "A culture, or invariant."),
            optional("view", Text, "A workspace view's pathname."),
            optional("section", Text, "The type's home section by default."),
        ]],
        usual_take: ALL_THAT_FIT,
        answer: answers::url,
    },
    ToolEntry {
        name: "locate",
        description: "Says what a backoffice URL points at, and why it would not open. It fetches nothing.",
        parameters: &[&[required("url", Text, "A whole URL, a path or an href.")]],
        usual_take: ALL_THAT_FIT,
        answer: answers::locate,
    },
];
