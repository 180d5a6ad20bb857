//! What a clean Umbraco does too. Each entry is as narrow as what was seen, so that it hides no package's fault.

use crate::report::SmokeKind::{self, Blank, RawKey, Request, Uncaught};
use crate::report::SmokeProblem;
use crate::settings::matches;

/// These are empty by design, in any package.
pub const ONLY_A_SIDEBAR: &str = "The section has only its sidebar.";
pub const NO_VIEWS: &str = "The workspace has no views.";

struct Known {
    majors: &'static [&'static str],
    kind: SmokeKind,
    /// `*` stands for any text, here and in `message`.
    alias: &'static str,
    message: &'static str,
    reason: &'static str,
}

/// For what comes between two views, and so is put down to whichever is next.
const ANY_VIEW: &str = "*";
const BOTH: &[&str] = &["17", "18"];

#[rustfmt::skip]
const KNOWN: &[Known] = &[
    Known { majors: BOTH, kind: Request, alias: ANY_VIEW, message: "POST */security/back-office/token answered 400*", reason: "Umbraco tries to renew a session before it knows that there is one." },
    Known { majors: BOTH, kind: Uncaught, alias: "Umb.Workspace*.MemberType*", message: "*#property-list*", reason: "The member type editor's sorter starts before its list is drawn." },
    Known { majors: BOTH, kind: Uncaught, alias: ANY_VIEW, message: "Context request was cancelled, host was disconnected.*", reason: "Umbraco cancels the requests for a context that a view has open when it is left." },
    Known { majors: BOTH, kind: Request, alias: "Umb.Workspace*.UserGroup*", message: "GET */filter/user?*userGroupIds=* answered 404*", reason: "Umbraco asks for the users of a group that is not saved yet." },
    Known { majors: BOTH, kind: Request, alias: "Umb.SectionView.Packages.Marketplace", message: "GET https://marketplace.umbraco.com*", reason: "The marketplace is a frame from another host, which this browser could not reach." },
    Known { majors: &["18"], kind: Request, alias: "Umb.Workspace*.Element*", message: "GET */tree/element/siblings?* answered 404*", reason: "The sidebar looks for a trashed folder in the tree that it has left." },
    Known { majors: &["17"], kind: Uncaught, alias: ANY_VIEW, message: "No auth token found", reason: "On a site that needs no sign-in, the client has no token for server events." },
    Known { majors: &["17"], kind: Request, alias: "Umb.Workspace*", message: "GET */tree/media/siblings?* answered 404*", reason: "The sidebar looks for a trashed item in the tree that it has left." },
    Known { majors: &["17"], kind: Uncaught, alias: ANY_VIEW, message: "Relation type unique is required", reason: "A relation type's view asks for its relations once more as it is left." },
    Known { majors: &["17"], kind: Uncaught, alias: ANY_VIEW, message: "Data is not available", reason: "A language's breadcrumb asks for its data once more as its workspace is left." },
    Known { majors: &["18"], kind: RawKey, alias: "Umb.EntityCreateOptionAction.Template.Default", message: "`#create_newTemplate`*", reason: "Umbraco has no term for this label." },
];

/// Why it is no fault of the site's, if it is none.
pub fn reason_for(problem: &SmokeProblem, version: &str) -> Option<&'static str> {
    if problem.kind == Blank && problem.message == ONLY_A_SIDEBAR {
        return Some("Umbraco leaves the main area empty in a section that has no dashboard or view for the user.");
    }
    if problem.kind == Blank && problem.message == NO_VIEWS {
        return Some("Umbraco shows nothing, or \"Not found\", under the heading of a workspace that has no views.");
    }
    let major = version.split('.').next()?;
    let fits = |known: &&Known| {
        known.majors.contains(&major)
            && known.kind == problem.kind
            && matches(known.alias, problem.alias.as_deref().or(Some("")))
            && matches(known.message, Some(&problem.message))
    };
    // An error that passed through a package's code is that package's.
    KNOWN.iter().find(fits).filter(|_| problem.source.is_none()).map(|known| known.reason)
}
