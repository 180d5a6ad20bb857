//! What the driver is told to do, and what it tells in return.

use std::collections::BTreeMap;

use navigator::wire;
use serde_json::Value;

use crate::report::SmokeKind;

wire! { both
    /// What has a menu: a row of a tree, or the root that a menu item stands for.
    pub struct Item {
        pub entity_type: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub unique: Option<String>,
        /// Where its row links to.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub href: Option<String>,
        /// As the tree's repository gave it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "typescript", ts(optional, type = "object"))]
        pub row: Option<Value>,
    }
}

wire! { out
    #[serde(tag = "step", rename_all_fields = "camelCase")]
    pub enum Step {
        /// Says what the backoffice has for this user.
        Survey,
        Visit {
            href: String,
            /// Whether to wait for timers too, as a package's code may need.
            is_patient: bool,
            /// False where there is no workspace or view to wait for.
            can_draw: bool,
        },
        /// Lists the first rows under a parent, or else the root and its first rows.
        List { tree: String, section: String, parent: Option<Item> },
        /// Draws an item's menu out of sight.
        Menu { item: Item, tree: Option<String>, section: String },
        /// Imports the code of extensions.
        Load { aliases: Vec<String> },
        /// Says where in these scripts the code of each of these extensions lies.
        Locate { scripts: Vec<String>, aliases: Vec<String> },
    }

    /// One step for the driver.
    pub struct Order {
        pub(crate) number: usize,
        pub(crate) step: Step,
        /// Whether it needs a page that no earlier step has touched.
        pub(crate) is_afresh: bool,
        /// What to show as progress.
        pub(crate) title: String,
    }
}

wire! { in
    /// Something that went wrong, as it was heard.
    pub struct Incident {
        /// The number of the step that it began in.
        pub number: usize,
        pub kind: SmokeKind,
        pub message: String,
        /// Of the error, or of the code that sent the request or raised the toast.
        pub stack: Option<String>,
        /// Of the request.
        pub url: Option<String>,
        /// Set where the page knows whose code it was.
        pub alias: Option<String>,
    }

    pub struct ServerPackage {
        pub name: String,
        pub id: Option<String>,
        pub aliases: Vec<String>,
    }

    pub struct ShownLandmark {
        pub alias: String,
        pub r#type: String,
        pub section: String,
        pub href: Option<String>,
        pub entity_type: Option<String>,
        pub tree_alias: Option<String>,
    }

    pub struct Survey {
        /// The live registry.
        #[cfg_attr(feature = "typescript", ts(type = "object"))]
        pub dump: Value,
        /// The body of `GET user/current`.
        #[cfg_attr(feature = "typescript", ts(type = "object"))]
        pub user: Value,
        pub runtime_mode: String,
        pub packages: Vec<ServerPackage>,
        /// The aliases that each bundle exports.
        pub bundles: BTreeMap<String, Vec<String>>,
        /// The stack of the call that registered each extension, where a package's code made it.
        pub registrations: BTreeMap<String, String>,
        pub landmarks: Vec<ShownLandmark>,
    }

    #[derive(Copy, Eq)]
    pub enum ViewState {
        Drawn,
        Blank,
        Loading,
        NotFound,
        /// The router could not make the view, and has left the one before in its place.
        Threw,
    }

    pub struct Tab {
        pub alias: String,
        /// A lone view has none.
        pub href: Option<String>,
    }

    pub struct RawKey {
        pub key: String,
        /// The extension whose element it is in.
        pub within: Option<String>,
    }

    /// What a visit showed.
    pub struct Look {
        pub state: ViewState,
        /// The extension whose element holds the loader.
        pub loading: Option<String>,
        pub has_sidebar: bool,
        /// Whether the workspace has Umbraco's frame for views.
        pub has_editor: bool,
        /// The extensions whose elements are on the page.
        pub present: Vec<String>,
        /// The views of the workspace, in order.
        pub tabs: Vec<Tab>,
        /// The routes of the workspace.
        pub routes: Vec<String>,
        /// The uniques that the workspace's data refers to, such as its `documentType`.
        pub references: BTreeMap<String, String>,
    }

    /// Where a class or function lies. Each end is a line and a column, counted from 1.
    pub struct Span {
        pub alias: String,
        pub script: String,
        pub from: (u32, u32),
        pub to: (u32, u32),
    }

    /// What came of a step.
    #[derive(Default)]
    #[serde(default)]
    pub struct Outcome {
        pub(crate) incidents: Option<Vec<Incident>>,
        pub(crate) survey: Option<Survey>,
        pub(crate) look: Option<Look>,
        /// The hrefs that the page or the menu leads to.
        pub(crate) links: Option<Vec<String>>,
        pub(crate) raw_keys: Option<Vec<RawKey>>,
        pub(crate) root: Option<Item>,
        pub(crate) rows: Option<Vec<Item>>,
        /// The aliases that the menu offers.
        pub(crate) actions: Option<Vec<String>>,
        pub(crate) spans: Option<Vec<Span>>,
        /// Why the page gave no answer.
        pub(crate) silence: Option<String>,
        /// A JPEG, in base64.
        pub(crate) screenshot: Option<String>,
        /// The password and the cookies' values, which no report may hold.
        pub(crate) secrets: Option<Vec<String>>,
    }
}

impl Item {
    pub fn has(&self, flag: &str) -> bool {
        self.row.as_ref().is_some_and(|row| row[flag] == true)
    }
}

impl Outcome {
    pub(crate) fn incidents(&self) -> &[Incident] {
        self.incidents.as_deref().unwrap_or_default()
    }

    pub(crate) fn state(&self) -> Option<ViewState> {
        self.look.as_ref().map(|look| look.state)
    }

    pub(crate) fn shows(&self, alias: &str) -> bool {
        self.look.as_ref().is_some_and(|look| look.present.iter().any(|each| each == alias))
    }
}
