use registry::{Extension, Severity};

use crate::site::Site;
use crate::{Problem, Rule};

pub(super) const RULE: Rule = Rule {
    name: "private-login-provider",
    level: Severity::Warning,
    summary: "An `authProvider` is in a package that Umbraco loads only after login.",
    explanation: "\
Before login, Umbraco loads only the packages that set `allowPublicAccess`. Anyone can read the manifests of such a
package, so keep the provider in one of its own.",
    example: "\
 {
   \"name\": \"Acme\",
+  \"allowPublicAccess\": true,
   \"extensions\": [{ \"type\": \"authProvider\", \"alias\": \"Acme.Login\", \"forProviderName\": \"Umbraco.Acme\" }]
 }",
    find,
};

fn find(site: &Site<'_>) -> Vec<Problem> {
    let judge = |provider: Extension<'_>| {
        let (origin, files) = (provider.origin(), &site.code.package_files);
        let own = files.iter().find(|package| package.origin.file == origin.file);
        let mut named = files.iter().filter(|package| package.origin.package == origin.package);
        let package = own.or_else(|| named.clone().find(|package| package.is_public)).or_else(|| named.next())?;
        let what =
            format!("`{}` is not on the login screen: Umbraco loads its package only after login", provider.alias());
        let file = package.origin.file.as_deref().unwrap_or_default();
        let remedy = format!("set `\"allowPublicAccess\": true` in {file}");
        (!package.is_public).then(|| Problem::new(provider, "/type", what).remedy(remedy))
    };
    site.own_of_type("authProvider").filter_map(judge).collect()
}
