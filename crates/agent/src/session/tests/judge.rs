use super::*;

fn run(action: &str, granted: &[&str]) -> Value {
    json!({ "tool": "umbraco_run_entity_action", "action": action, "entityType": "order", "granted": granted })
}

fn effect(policy: Value, attempt: Value) -> Value {
    answer(&mut shop(policy), "judge", attempt)["effect"].take()
}

#[test]
fn risk_comes_from_the_config_then_the_manifest_then_the_kind() {
    let risk = |policy, action| answer(&mut shop(policy), "judge", run(action, &[]))["risk"].take();
    assert_eq!(risk(json!({ "risks": { "*.Print": "permanent" } }), "Order.Print"), "permanent");
    assert_eq!(risk(json!({}), "Order.Print"), "read");
    assert_eq!(risk(json!({}), "Order.Delete"), "permanent");
    assert_eq!(risk(json!({}), "Order.Refund"), "unknown");
}

#[test]
fn confirming_does_not_stand_in_for_the_person_and_nothing_lifts_a_denial() {
    let with = |rule: &str, granted| effect(json!({ "rules": [{ "effect": rule }] }), run("Order.Print", granted));
    assert_eq!([with("confirm", &[]), with("confirm", &["confirm"])], ["confirm", "allow"]);
    assert_eq!([with("ask", &["confirm"]), with("ask", &["ask"])], ["ask", "allow"]);
    assert_eq!(with("deny", &["confirm", "ask", "deny"]), "deny");
}

#[test]
fn the_rules_of_an_entity_types_home_hold_in_any_section() {
    let open = json!({ "tool": "umbraco_open_entity", "entityType": "order", "section": "Stock" });
    assert_eq!(effect(json!({ "rules": [{ "section": "shop", "effect": "deny" }] }), open.clone()), "deny");
    assert_eq!(effect(json!({ "rules": [{ "section": "other", "effect": "deny" }] }), open), "allow");
}

#[test]
fn any_change_to_a_user_wants_the_person() {
    let on_user = |risk| json!({ "tool": "umbraco_click_modal_button", "entityType": "user", "risk": risk });
    assert_eq!([effect(json!({}), on_user("write")), effect(json!({}), on_user("read"))], ["ask", "allow"]);
}

#[test]
fn a_ruling_names_its_rule() {
    let policy = json!({ "rules": [{ "section": "x", "effect": "ask" }, { "action": "*.Delete", "effect": "deny" }] });
    assert_eq!(
        answer(&mut shop(policy), "judge", run("Order.Delete", &[]))["reason"],
        "Rule 2 in this site's policy denies `Order.Delete` on `order`."
    );
}

fn visit(href: &str, by_action: bool) -> Value {
    json!({ "tool": "umbraco_navigate", "href": href, "sections": ["Shop"], "byAction": by_action })
}

#[test]
fn an_address_that_creates_is_judged_as_the_create_action() {
    let session = &mut shop(json!({}));
    let href = "section/shop/workspace/order/create/parent/made-up/null";
    assert_eq!(answer(session, "visit", visit(href, false))[1]["action"], "Order.Create");
    assert_eq!(answer(session, "visit", visit(href, true))[1], Value::Null);
    assert_eq!(answer(session, "creators", json!("order"))[0]["action"], "Order.Create");
}

#[test]
fn an_address_needs_a_section_of_the_users_and_a_workspace() {
    let session = &mut shop(json!({}));
    assert_eq!(
        refusal(session, "visit", visit("section/stock", false)),
        "not-found: This user has no section with the pathname `stock`."
    );
    assert_eq!(
        refusal(session, "visit", visit("section/shop/workspace/orders/edit/1", false)),
        "not-found: No workspace opens the entity type `orders`; did you mean `order`?"
    );
}

#[test]
fn a_rule_for_an_entity_type_covers_its_root_folders_and_recycle_bin() {
    let on = |entity_type| {
        let policy = json!({ "rules": [{ "entityType": "media", "effect": "deny" }] });
        effect(policy, json!({ "tool": "umbraco_list_actions", "entityType": entity_type }))
    };
    assert_eq!(["media-root", "media-folder", "media-recycle-bin-root"].map(on), ["deny"; 3]);
    assert_eq!(["media-type", "media-type-root"].map(on), ["allow"; 2]);
}
