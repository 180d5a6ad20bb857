use backoffice_navigator::{Backoffice, Hidden, Section, Verdict};
use serde_json::{Value, json};

use crate::support::{context, core, package};

fn only_section(backoffice: &Backoffice) -> Section<'_> {
    let user = context(json!({ "user": { "allowedSections": ["Shop"] }, "server": { "languages": [] } }));
    backoffice.landmarks(&user, Hidden::Omit).sections.remove(0)
}

fn shop(more: Value) -> Backoffice {
    let mut manifests = vec![
        json!({ "type": "section", "alias": "Shop", "meta": { "label": "Shop", "pathname": "shop" } }),
        json!({ "type": "menu", "alias": "Menu" }),
        json!({ "type": "sectionSidebarApp", "kind": "menu", "alias": "App", "meta": { "menu": "Menu" } }),
    ];
    manifests.extend(more.as_array().unwrap().clone());
    package(manifests.into())
}

#[test]
fn each_kind_of_menu_item_links_its_own_way() {
    let backoffice = shop(json!([
        { "type": "menuItem", "alias": "Plain", "meta": { "menus": ["Menu"], "entityType": "order" } },
        { "type": "menuItem", "alias": "Link", "kind": "link", "meta": { "menus": ["Menu"], "href": "https://example.com" } },
        { "type": "menuItem", "alias": "Run", "kind": "action", "meta": { "menus": ["Menu"], "entityType": "order" } },
        { "type": "menuItem", "alias": "Tree", "kind": "tree", "meta": { "menus": ["Menu"], "treeAlias": "Unread", "entityType": "order" } },
        { "type": "menuItem", "alias": "Own", "elementName": "own-item", "meta": { "menus": ["Menu"], "entityType": "order" } },
    ]));
    let section = only_section(&backoffice);
    let hrefs: Vec<_> = section.sidebar_apps[0].menu_items.iter().map(|item| item.href.as_deref()).collect();
    assert_eq!(hrefs, [Some("section/shop/workspace/order"), Some("https://example.com"), None, None, None]);
}

#[test]
fn a_label_is_localized_and_its_fallback_pathname_is_not() {
    let terms = json!({ "culture": "en", "localizations": { "shop": { "stock": "Stock" } } });
    let backoffice = shop(json!([
        { "type": "localization", "alias": "Terms", "meta": terms },
        { "type": "dashboard", "alias": "Stock", "meta": { "label": "#shop_stock & #general_search #no_such" } },
    ]));
    let dashboard = only_section(&backoffice).dashboards.remove(0);
    assert_eq!(dashboard.label, "Stock & Search #no_such");
    assert_eq!(dashboard.href.unwrap(), "section/shop/dashboard/shopStockGeneralSearchNoSuch");
}

#[test]
fn a_sidebar_app_without_a_menu_kind_is_opaque() {
    let backoffice = shop(json!([
        { "type": "sectionSidebarApp", "alias": "Own", "elementName": "own-app", "weight": 1, "meta": { "menu": "Menu" } },
        { "type": "menuItem", "alias": "Item", "meta": { "menus": ["Menu"] } },
    ]));
    let counts: Vec<_> =
        only_section(&backoffice).sidebar_apps.iter().map(|x| (x.landmark.alias, x.menu_items.len())).collect();
    assert_eq!(counts, [("Own", 0), ("App", 1)]);
}

#[test]
fn a_section_with_its_own_element_may_draw_none_of_its_content() {
    let backoffice = package(json!([
        { "type": "section", "alias": "Shop", "elementName": "own-section", "meta": { "pathname": "shop" } },
        { "type": "dashboard", "alias": "Stock", "meta": {} },
    ]));
    let section = only_section(&backoffice);
    assert_eq!((section.landmark.verdict, section.dashboards[0].verdict), (Verdict::Shown, Verdict::Undecided));
    assert_eq!(section.dashboards[0].needs, ["[code]"]);
}

#[test]
fn what_a_hidden_section_holds_is_hidden() {
    let sections = core(18).landmarks(&context(json!({ "user": "editors" })), Hidden::Include).sections;
    let settings = sections.iter().find(|section| section.landmark.alias == "Umb.Section.Settings").unwrap();
    assert_eq!(settings.dashboards[0].verdict, Verdict::Hidden);
    assert_eq!(settings.sidebar_apps[0].menu_items[0].verdict, Verdict::Hidden);
}
