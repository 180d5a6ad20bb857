use registry::{ImportMapFault, Severity};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "invalid-import-map",
    level: Severity::Warning,
    summary: "An entry of `importmap` is no URL, names no file, or contradicts another package's.",
    explanation: "\
Umbraco joins the import maps of all packages into one, so a name can lead to one script only. A browser drops an entry
whose address does not begin with `/`, `./`, `../` or a scheme, and a prefix whose address does not end with `/`.",
    example: "\
 {
   \"name\": \"Acme\", \"extensions\": [],
-  \"importmap\": { \"imports\": { \"@acme/shop\": \"App_Plugins/Acme/shop.js\" } }
+  \"importmap\": { \"imports\": { \"@acme/shop\": \"/App_Plugins/Acme/shop.js\" } }
 }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let problem = |x: &ImportMapFault| Problem::in_code(&x.origin, None, x.what.clone()).remedy(x.remedy);
    site.code.import_map_faults.iter().map(problem).collect()
}
