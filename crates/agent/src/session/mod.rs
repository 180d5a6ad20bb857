//! Everything that the browser host needs decided. The host gathers facts and carries out effects.
//!
//! It asks by name, in JSON: see `questions!` below.

mod buttons;
mod calls;
mod choice;
mod editing;
mod explain;
mod judge;
mod names;
mod paging;
mod places;
#[cfg(test)]
mod tests;
mod toolbox;
mod trees;
#[cfg(feature = "typescript")]
mod typescript;

use std::cell::OnceCell;
use std::collections::BTreeMap;

use registry::{Manifest, Origin, Registry};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

#[cfg(feature = "typescript")]
pub use typescript::{Declarations, typescript};

use crate::calls::effect::{Consequence, Wording};
use crate::calls::outcome::{Conclusion, Intent, Observation};
use crate::calls::traffic::{Role, Traffic};
use crate::calls::{Aiming, Asking, Decided, Item, Ledger, Recalled, Repeat, Resolved, Target, Undelivered};
use crate::drafts::{Kept, Merged, Overwriting, Saved, Versions};
use crate::failure::{Answer, ErrorCode, Failure};
use crate::policy::Policy;
use crate::wire::wire;
use navigator::Navigator;
use navigator::schema::{self, Matcher};

/// The engine of one open backoffice.
#[derive(Debug)]
pub struct Session {
    matcher: Matcher,
    policy: Policy,
    target: Target,
    ledger: Ledger,
    manifests: Vec<Value>,
    tree_roots: BTreeMap<String, String>,
    version: Option<String>,
    derived: OnceCell<Derived>,
    toolset_tools: Vec<toolbox::Available>,
}

/// Worked out when first needed, and dropped when the registry changes.
#[derive(Debug)]
struct Derived {
    navigator: Navigator,
    landmarks: OnceCell<Vec<places::Landmark>>,
}

macro_rules! questions {
    ($($name:literal: $question:ty => $answer:ty = $function:path;)*) => {
        impl Session {
            /// Answers a question. The error is a [`Failure`]; all three are JSON.
            pub fn ask(&mut self, name: &str, question: &str) -> Result<String, String> {
                let answer = match name {
                    $($name => read::<$question>(question).and_then(|x| $function(self, x)).map(|x: $answer| write(&x)),)*
                    _ => Err(Failure::new(ErrorCode::Failed, format!("The engine knows no question `{name}`."))),
                };
                answer.map_err(|failure| write(&failure))
            }
        }

        #[cfg(feature = "typescript")]
        fn describe_questions(declarations: &mut typescript::Declarations) {
            $(declarations.question::<$question, $answer>($name);)*
        }
    };
}

questions! {
    "setPolicy": Policy => () = Session::set_policy;
    "setRegistry": Snapshot => () = Session::set_registry;
    "setTreeRoots": BTreeMap<String, String> => () = Session::set_tree_roots;

    "stableTools": () => Vec<navigator::Tool> = toolbox::stable_tools;
    "offer": Vec<toolbox::Offer> => toolbox::Offered = toolbox::offer;
    "describe": String => navigator::Tool = toolbox::describe;
    "admit": toolbox::Request => toolbox::Admitted = toolbox::admit;

    "judge": judge::Attempt => judge::Ruling = judge::judge;
    "visit": judge::Visit => Vec<judge::Attempt> = judge::visit;
    "creators": String => Vec<judge::Attempt> = judge::creators;
    "buttonRisk": buttons::Surroundings => navigator::Risk = buttons::risk;

    "landmarks": Vec<String> => Vec<places::Landmark> = places::landmarks;
    "locate": String => places::Place = places::locate;
    "entityHref": places::EntityAddress => String = places::entity_href;
    "searchesFor": trees::Scope => Vec<String> = places::searches_for;
    "tree": trees::TreeQuestion => trees::TreeEntry = trees::tree;
    "treesToProbe": trees::Scope => Vec<trees::TreeEntry> = trees::to_probe;
    "home": trees::Scope => trees::Home = trees::home;
    "page": paging::Listing => paging::Paging = paging::plan;

    "choose": choice::Choosing => usize = choice::choose;
    "rank": choice::Ranking => Vec<usize> = choice::rank;
    "matchNames": choice::Naming => Vec<usize> = choice::match_names;
    "sources": names::Seeking => names::Sources = names::sources;
    "fitName": names::Candidates => Vec<names::Fit> = names::fit;
    "chooseNamed": names::Namesakes => Option<usize> = names::choose;
    "explain": explain::Inquiry => explain::Reason = explain::explain;
    "mayPermitLater": explain::Menu => bool = explain::may_permit_later;

    "aim": Aiming => bool = calls::aim;
    "tell": Option<Item> => () = calls::tell;
    "recall": Repeat => Recalled = calls::recall;
    "remember": Undelivered => u32 = calls::remember;
    "askPerson": Asking => u32 = calls::ask_person;
    "holds": Decided => bool = calls::holds;
    "approve": Decided => bool = calls::approve;
    "resolve": Resolved => () = calls::resolve;
    "supersede": String => () = calls::supersede;
    "word": Consequence => Wording = calls::word;

    "roles": Traffic => Vec<Role> = calls::roles;
    "checkServer": Traffic => () = calls::check_server;
    "intent": String => Intent = calls::intent;
    "conclude": Observation => Conclusion = calls::conclude;

    "merge": Versions => Merged = calls::merge;
    "compareStored": Saved => Kept = calls::compare_stored;
    "losesEdits": Overwriting => bool = calls::loses_edits;

    "readContent": editing::ContentReading => editing::ContentAnswer = editing::read;
    "changeContent": editing::ContentChange => crate::editing::Edited = editing::change;
    "editContentType": crate::editing::TypeEditing => crate::editing::TypeEdited = editing::edit_type;
    "counterparts": editing::CollectionControl => Vec<String> = editing::counterparts;
}

fn read<T: DeserializeOwned>(json: &str) -> Answer<T> {
    json.parse::<Value>()
        .and_then(|question| T::deserialize(&question))
        .map_err(|error| Failure::new(ErrorCode::InvalidInput, error.to_string()))
}

fn write(answer: &impl Serialize) -> String {
    // Answers are plain data with text for keys, which cannot fail.
    serde_json::to_string(answer).unwrap_or_default()
}

wire! { in
    /// The live registry.
    struct Snapshot {
        version: Option<String>,
        /// Kinds and extensions, unmerged.
        #[cfg_attr(feature = "typescript", ts(type = "Array<unknown>"))]
        manifests: Vec<Value>,
    }
}

impl Default for Session {
    fn default() -> Self {
        Self::new(schema::matches)
    }
}

impl Session {
    /// `matcher` applies the patterns in tools' schemas.
    pub fn new(matcher: Matcher) -> Self {
        Self {
            matcher,
            policy: Policy::default(),
            target: Target::default(),
            ledger: Ledger::default(),
            manifests: Vec::new(),
            tree_roots: BTreeMap::new(),
            version: None,
            derived: OnceCell::new(),
            toolset_tools: Vec::new(),
        }
    }

    fn derived(&self) -> &Derived {
        self.derived.get_or_init(|| {
            let mut registry = Registry::default();
            registry.hints.tree_roots.extend(self.tree_roots.iter().map(|(alias, root)| (alias.clone(), root.clone())));
            // Umbraco has refused what is invalid already.
            for manifest in self.manifests.iter().filter_map(|x| Manifest::new(x.clone(), Origin::default()).ok()) {
                registry.restore(manifest);
            }
            Derived { navigator: Navigator::new(registry, self.version.as_deref()), landmarks: OnceCell::new() }
        })
    }

    fn navigator(&self) -> &Navigator {
        &self.derived().navigator
    }

    fn set_policy(&mut self, policy: Policy) -> Answer<()> {
        self.policy = policy;
        Ok(())
    }

    fn set_registry(&mut self, Snapshot { version, manifests }: Snapshot) -> Answer<()> {
        self.derived.take();
        (self.version, self.manifests) = (version, manifests);
        Ok(())
    }

    /// The entity types that trees have given as their roots, by the alias of the repository.
    fn set_tree_roots(&mut self, roots: BTreeMap<String, String>) -> Answer<()> {
        self.derived.take();
        self.tree_roots = roots;
        Ok(())
    }
}
