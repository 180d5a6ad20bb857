use backoffice_navigator::{Coverage, Destination, UrlError};
use proptest::prelude::*;
use serde_json::json;

use crate::properties::seeded;
use crate::support::{VERSIONS, core, example, package, script};

#[test]
fn locate_inverts_url() {
    for backoffice in VERSIONS.map(|(major, _)| core(major)).into_iter().chain([example()]) {
        let paths =
            backoffice.catalog(Coverage::All).paths.into_iter().filter(|x| x.edit.is_some() && x.section.is_some());
        let case = (
            prop::sample::select(paths.collect::<Vec<_>>()),
            prop_oneof!["[0-9a-f]{8}-[0-9a-f]{4}", "(edit|view|create|section|da-DK)", "(/[a-z é%.#?&]{1,8}){1,3}"],
            prop::option::of("(invariant|en-US|da-DK)(_[a-z]{1,4})?"),
            prop::option::of("[a-z]{1,8}"),
            prop::sample::select(vec!["", "/umbraco/", "https://section.example:8443/section/cms/"]),
            prop::sample::select(vec!["", "/", "?a=/section/x", "#top"]),
        );
        seeded(1000, case, |(paths, unique, variant, view, base, tail)| {
            let variant = variant.filter(|_| paths.variant.is_some());
            let mut to = Destination::new(&paths.entity_type).unique(&unique);
            to = variant.iter().fold(to, Destination::variant);
            to = view.iter().fold(to, Destination::view);
            let location = backoffice.locate(&format!("{base}{}{tail}", backoffice.url(&to).unwrap()));

            assert_eq!((&location.section, location.entity_type.as_ref()), (&paths.section, Some(&paths.entity_type)));
            // Umbraco's own encoding loses a `%dot%` that a name already holds, and this alphabet cannot spell one.
            assert_eq!(if unique.starts_with('/') { location.file } else { location.unique }, Some(unique));
            let implied = (view.is_some() && paths.variant.is_some()).then(|| "invariant".to_owned());
            assert_eq!((location.variant, location.view, location.rest), (variant.or(implied), view, None));
        });
    }
}

#[test]
fn a_file_unique_is_encoded_once() {
    let href = "section/settings/workspace/script/edit/%2Flib%2Fapp%25dot%25min.js";
    for unique in ["/lib/app.min.js", "%2Flib%2Fapp%25dot%25min.js"] {
        assert_eq!(core(18).url(&Destination::new("script").unique(unique)).unwrap(), href);
    }
}

#[test]
fn the_create_route_is_the_one_that_fits_the_parameters() {
    let url = |to: Destination| core(18).url(&to.create()).map(|href| href.split_once("/create").unwrap().1.to_owned());
    let document = || Destination::new("document").param("documentTypeUnique", "T");
    assert_eq!(url(document()).unwrap(), "/parent/document-root/null/T");
    assert_eq!(url(document().param("blueprintUnique", "B")).unwrap(), "/parent/document-root/null/T/blueprint/B");
    assert_eq!(url(Destination::new("document-type")).unwrap(), "/parent/document-type-root/null/null");
    let in_folder = Destination::new("script").param("parentEntityType", "script-folder").param("parentUnique", "/lib");
    assert_eq!(url(in_folder).unwrap(), "/parent/script-folder/%2Flib");
}

#[test]
fn url_says_what_it_lacks() {
    let error = |to: Destination| core(18).url(&to).unwrap_err().to_string();
    assert!(error(Destination::new("document").create()).ends_with("needs a value for `documentTypeUnique`"));
    assert!(error(Destination::new("data-type").create().param("parentUnique", "F")).ends_with("`parentEntityType`"));
    assert!(error(Destination::new("documnet")).contains("did you mean `document`"));
    assert!(error(Destination::new("document")).contains("has no route without a unique"));
    assert!(error(Destination::new("user").create()).contains("has no route to create one"));
    assert!(error(Destination::new("user").unique("a/../b")).contains("cannot be one segment"));
    assert!(error(Destination::new("user").unique("U").section("setings")).contains("did you mean `settings`"));
    assert!(
        error(Destination::new("media").create().param("mediaTypeUniqe", "T"))
            .contains("did you mean `mediaTypeUnique`")
    );
}

#[test]
fn a_type_with_no_home_needs_a_section() {
    let backoffice =
        package(json!([{ "type": "workspace", "kind": "default", "alias": "A", "meta": { "entityType": "order" } }]));
    assert_eq!(backoffice.url(&Destination::new("order")), Err(UrlError::NoHomeSection("order".to_owned())));
    assert_eq!(backoffice.url(&Destination::new("order").section("media")).unwrap(), "section/media/workspace/order");
}

#[test]
fn routes_come_from_the_workspaces_code_and_are_never_assumed() {
    let backoffice = script(
        "class Own { constructor() { this.routes.setRoutes([{ path: 'details/:id' }, { path: 'new/:kind' }]); } }
         class Unread { constructor() { this.routes.setRoutes(window.routes); } }
         export const manifests = [
           { type: 'workspace', kind: 'routable', alias: 'A', api: Own, meta: { entityType: 'order' } },
           { type: 'workspace', kind: 'routable', alias: 'B', api: Unread, meta: { entityType: 'refund' } },
         ];",
    );
    let url = |to: Destination| backoffice.url(&to.section("content"));
    assert_eq!(url(Destination::new("order").unique("7")).unwrap(), "section/content/workspace/order/details/7");
    assert_eq!(
        url(Destination::new("order").create().param("kind", "k")).unwrap(),
        "section/content/workspace/order/new/k"
    );
    assert_eq!(backoffice.locate("section/content/workspace/order/details/7").unique.unwrap(), "7");
    assert!(matches!(url(Destination::new("refund").create()), Err(UrlError::NoRoute(_))));
    assert!(matches!(url(Destination::new("refund").unique("7")), Err(UrlError::NoRoute(_))));
}

#[test]
fn locate_names_dashboards_views_and_what_is_left() {
    let locate = |url| core(18).locate(url);
    assert_eq!(locate("/umbraco/section/settings/dashboard/telemetry").dashboard.unwrap(), "Umb.Dashboard.Telemetry");
    assert_eq!(locate("section/packages/view/installed").section_view.unwrap(), "Umb.SectionView.Packages.Installed");
    let tab = locate("section/content/workspace/document/edit/U/en-US_&_da-DK/view/content/tab/seo");
    assert_eq!((tab.variant.unwrap(), tab.rest.unwrap()), ("en-US_&_da-DK".to_owned(), "tab/seo".to_owned()));
    assert_eq!(
        (locate("section/nope").section, locate("section/nope").section_pathname.unwrap()),
        (None, "nope".to_owned())
    );
    assert_eq!(locate("https://example.com/"), Default::default());
}

#[test]
fn an_old_or_broken_url_is_told_what_to_use() {
    let document = "/umbraco/section/content/workspace/document";
    let urls = [
        "/umbraco#/content/content/edit/1142".to_owned(),
        "https://example.com/umbraco/#/settings/documentTypes/edit/1061?mculture=da".to_owned(),
        "/umbraco#/users/users/user/3".to_owned(),
        "/umbraco#/member".to_owned(),
        "section/users".to_owned(),
        "section/setings/workspace/data-typ/edit/a".to_owned(),
        "section/content/dashboard/redirect-managment".to_owned(),
        document.to_owned(),
        format!("{document}/edit/a/null"),
        format!("{document}/edit/a/en-US_&_undefined/view/infos"),
        format!("{document}/edit/a/view/info"),
        format!("{document}/edit/undefined"),
        format!("{document}/edit/null"),
        format!("{document}/edit/1142"),
        format!("{document}/edit/:unique"),
    ];
    let told = urls.map(|url| format!("{url}\n  {}\n", core(17).locate(&url).problems.join("\n  ")));
    expect_test::expect![[r#"
        /umbraco#/content/content/edit/1142
          this is a URL of Umbraco 13 or earlier, which routed after the `#`; it is now `section/content/workspace/document/edit/:unique`, with the item's key in place of the id 1142
        https://example.com/umbraco/#/settings/documentTypes/edit/1061?mculture=da
          this is a URL of Umbraco 13 or earlier, which routed after the `#`; it is now `section/settings/workspace/document-type/edit/:unique`, with the item's key in place of the id 1061
        /umbraco#/users/users/user/3
          this is a URL of Umbraco 13 or earlier, which routed after the `#`; it is now `section/user-management/workspace/user/edit/:id`, with the item's key in place of the id 3
        /umbraco#/member
          this is a URL of Umbraco 13 or earlier, which routed after the `#`; it is now `section/member-management`
        section/users
          no section has the pathname `users`; use `user-management`
        section/setings/workspace/data-typ/edit/a
          no section has the pathname `setings`; did you mean `settings`?
          no workspace opens `data-typ`; did you mean `data-type`?
        section/content/dashboard/redirect-managment
          no dashboard of this section has the pathname `redirect-managment`; did you mean `redirect-management`?
        /umbraco/section/content/workspace/document
          this opens no `document`: its workspace has only the routes `create/parent/:parentEntityType/:parentUnique/:documentTypeUnique/blueprint/:blueprintUnique`, `create/parent/:parentEntityType/:parentUnique/:documentTypeUnique` and `edit/:unique`
        /umbraco/section/content/workspace/document/edit/a/null
          `null` is no variant; use `invariant`, or a culture such as `en-US`
        /umbraco/section/content/workspace/document/edit/a/en-US_&_undefined/view/infos
          `en-US_&_undefined` is no variant; use `invariant`, or a culture such as `en-US`
          no view of this workspace has the pathname `infos`; did you mean `info`?
        /umbraco/section/content/workspace/document/edit/a/view/info
          a variant must come before `view`; use `invariant`, or a culture such as `en-US`
        /umbraco/section/content/workspace/document/edit/undefined
          `undefined` is no unique; use the item's key
        /umbraco/section/content/workspace/document/edit/null
          this opens no `document`: its workspace has only the routes `create/parent/:parentEntityType/:parentUnique/:documentTypeUnique/blueprint/:blueprintUnique`, `create/parent/:parentEntityType/:parentUnique/:documentTypeUnique` and `edit/:unique`
        /umbraco/section/content/workspace/document/edit/1142
          `1142` is an integer id, and Umbraco's URLs take the item's key
        /umbraco/section/content/workspace/document/edit/:unique
          `:unique` is a parameter of a pattern; put a value in its place
    "#]].assert_eq(&told.concat());
}
