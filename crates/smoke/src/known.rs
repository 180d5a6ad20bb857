//! What a clean Umbraco does too. Each entry is as narrow as what was seen, so that it hides no package's fault.

use registry::CORE_PACKAGE;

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

const BOTH: &[&str] = &["17", "18"];

#[rustfmt::skip]
const KNOWN: &[Known] = &[
    Known { majors: BOTH, kind: Request, alias: "*", message: "POST */security/back-office/token answered 400*", reason: "Umbraco tries to renew a session before it knows that there is one." },
    Known { majors: BOTH, kind: Uncaught, alias: "Umb.Workspace*.MemberType*", message: "*#property-list*", reason: "The member type editor's sorter starts before its list is drawn." },
    Known { majors: BOTH, kind: Uncaught, alias: "Umb.Workspace*", message: "*UmbClipboardPropertyContext*", reason: "A block editor that is left early has its request for a context cancelled." },
    Known { majors: BOTH, kind: Request, alias: "Umb.Workspace*.UserGroup*", message: "GET */filter/user?*userGroupIds=* answered 404*", reason: "Umbraco asks for the users of a group that is not saved yet." },
    Known { majors: BOTH, kind: Request, alias: "Umb.SectionView.Packages.Marketplace", message: "GET https://marketplace.umbraco.com*", reason: "The marketplace is a frame from another host, which this browser could not reach." },
    Known { majors: &["18"], kind: Request, alias: "Umb.Workspace*.Element*", message: "GET */tree/element/siblings?* answered 404*", reason: "The sidebar looks for a trashed folder in the tree that it has left." },
    Known { majors: &["17"], kind: Uncaught, alias: "*", message: "No auth token found", reason: "On a site that needs no sign-in, the client has no token for server events." },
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
    let is_cores = problem.package.as_deref().is_none_or(|package| package == CORE_PACKAGE);
    KNOWN.iter().find(fits).filter(|_| is_cores).map(|known| known.reason)
}
