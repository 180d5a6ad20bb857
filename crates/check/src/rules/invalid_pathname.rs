use registry::{Extension, Severity};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "invalid-pathname",
    level: Severity::Warning,
    summary: "A pathname has a character that keeps its own link from matching it.",
    explanation: "\
Umbraco puts a pathname into a link and into a regular expression as it is, and compares that with the address without
decoding it. The browser encodes spaces and all that is not ASCII, `?` and `#` end the path, and brackets and `+` mean
something else to the expression. The tab then shows, and leads somewhere else.",
    example: "\
 { type: 'dashboard', alias: 'Acme.Dashboard.Stock', elementName: 'acme-stock',
-  meta: { label: 'Stock levels', pathname: 'stock levels' },
+  meta: { label: 'Stock levels', pathname: 'stock-levels' },
   conditions: [{ alias: 'Umb.Condition.SectionAlias', match: 'Umb.Section.Content' }] }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let judge = |extension: Extension<'_>| {
        let pathname = extension.meta_text("pathname")?;
        let culprit = pathname.chars().find(|c| !c.is_ascii_graphic() || "?#()[]{}<>+$^\\\"`".contains(*c))?;
        let what = format!(
            "the link to `{}` does not open it: the {culprit:?} in its pathname `{pathname}` keeps the route from matching",
            extension.alias()
        );
        Some(Problem::new(extension, "/meta/pathname", what).remedy("use ASCII letters, digits and `-`"))
    };
    let routed = ["section", "dashboard", "sectionView", "workspaceView"].into_iter().flat_map(|x| site.own_of_type(x));
    routed.filter_map(judge).collect()
}
