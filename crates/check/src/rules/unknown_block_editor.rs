use navigator::nearest::quoted;
use registry::{Extension, Severity, js};

use crate::names::{did_you_mean, intended};
use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "unknown-block-editor",
    level: Severity::Warning,
    summary: "`forBlockEditor` names no block editor.",
    explanation: "\
Each block editor takes the views and actions that name it exactly: `block-list`, `block-grid`, `block-rte` or
`block-single`. A name that is nothing like those may be a package's own editor, and is a note.",
    example: "\
 { type: 'blockEditorCustomView', alias: 'Acme.Block.Hero', elementName: 'acme-hero',
-  forBlockEditor: 'blocklist' }
+  forBlockEditor: 'block-list' }",
    find,
};

const EDITORS: [&str; 4] = ["block-list", "block-grid", "block-rte", "block-single"];

/// The editor that a misspelling, a part of its name or the alias of its schema or UI stands for.
fn meant(name: &str) -> Option<&'static str> {
    let name = name.to_lowercase().replace("richtext", "rte").replace("tiptap", "rte");
    let last = name.rsplit('.').next().unwrap_or_default().replace("block", "");
    let by_kind = || EDITORS.into_iter().find(|editor| editor.strip_prefix("block-") == Some(last.trim_matches('-')));
    intended(&name, EDITORS).or_else(by_kind)
}

fn judge(extension: Extension<'_>, name: &str) -> Problem {
    let what = format!("`{}` does not show for `{name}`, which is no block editor of Umbraco's", extension.alias());
    let problem = Problem::new(extension, "/forBlockEditor", what);
    match meant(name) {
        Some(editor) => problem.remedy(did_you_mean(editor)),
        None => problem.remedy(format!("name {}", quoted(EDITORS, "or"))).unsure("a package has such an editor"),
    }
}

fn find(site: &Site<'_>) -> Vec<Problem> {
    let extensions = site.own_of_type("blockEditorCustomView").chain(site.own_of_type("blockAction"));
    let named = extensions.flat_map(|x| js::strings(x.field("forBlockEditor")).map(move |name| (x, name)));
    named.filter(|(_, name)| !name.is_empty() && !EDITORS.contains(name)).map(|(x, name)| judge(x, name)).collect()
}
