use navigator::nearest::quoted;
use registry::{Severity, UndefinedElement};

use crate::names::{did_you_mean, intended};
use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "undefined-element",
    level: Severity::Warning,
    summary: "A manifest's `elementName` is not one that any script defines, so the extension is blank.",
    explanation: "\
Where a script exports no class, Umbraco creates the `elementName` without asking whether it is defined. A manifest that
names no script may count on another package, or on core, so it is reported only for a near miss.",
    example: "\
 customElements.define('acme-stock', class extends HTMLElement {});
-export const manifests = [{ type: 'modal', alias: 'Acme.Modal.Stock', elementName: 'acme-stokc' }];
+export const manifests = [{ type: 'modal', alias: 'Acme.Modal.Stock', elementName: 'acme-stock' }];",
    find,
};

const MOST_NAMED: usize = 3;

fn find(site: &Site<'_>) -> Vec<Problem> {
    let judge = |UndefinedElement { alias, has_script, defined }: &UndefinedElement| {
        let extension = site.graph.get(alias)?;
        let name = extension.manifest().text("elementName")?;
        let names = || site.speller.within_bound(defined.iter().map(String::as_str));
        let meant = intended(name, names());
        let is_cores = name.starts_with("umb-") || name.starts_with("uui-");
        if meant.is_none() && (!has_script || (is_cores && defined.is_empty())) {
            return None;
        }
        let cause = match (has_script, &defined[..defined.len().min(MOST_NAMED)]) {
            (false, _) => format!("no loaded script defines `{name}`"),
            (true, []) => format!("its script exports no class, and does not define `{name}`"),
            (true, some) => format!("its script exports no class, and defines {}, not `{name}`", quoted(some, "and")),
        };
        let remedy = meant.map_or("define that element, or export its class as the default".to_owned(), did_you_mean);
        let problem = Problem::new(extension, "/elementName", format!("`{alias}` is blank: {cause}")).remedy(remedy);
        Some(if meant.is_some() { problem } else { site.given_no_more(problem) })
    };
    site.code.undefined_elements.iter().filter_map(judge).collect()
}
