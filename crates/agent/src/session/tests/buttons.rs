use super::*;

#[test]
fn a_buttons_risk_is_its_extensions_then_its_workspaces_then_unknown() {
    let risk = |policy: Value, mut button: Value| {
        button["holdsDraft"] = button["workspace"].is_string().into();
        answer(&mut shop(policy), "buttonRisk", button)
    };
    let in_order = |extension| json!({ "extension": extension, "workspace": "Workspace", "entityType": "order" });
    assert_eq!(risk(json!({}), in_order("Order.Delete")), "permanent");
    assert_eq!(risk(json!({}), in_order("Order.Print")), "read");
    assert_eq!(risk(json!({}), in_order("Order.Refund")), "unknown");
    assert_eq!(risk(json!({}), in_order("Menu")), "write");
    assert_eq!(risk(json!({ "risks": { "Menu": "read" } }), in_order("Menu")), "read");
    assert_eq!(risk(json!({ "risks": { "Workspace": "publish" } }), in_order("Menu")), "publish");
    assert_eq!(risk(json!({}), json!({ "workspace": "Workspace", "entityType": "user" })), "security");
    assert_eq!(risk(json!({}), json!({ "extension": "Menu" })), "unknown");
}

#[test]
fn a_button_of_unknown_risk_is_confirmed() {
    let effect = |policy, risk| {
        let press = json!({ "tool": "umbraco_click_page_button", "risk": risk });
        answer(&mut shop(policy), "judge", press)["effect"].take()
    };
    assert_eq!([effect(json!({}), "unknown"), effect(json!({}), "write")], ["confirm", "allow"]);
    assert_eq!(effect(json!({ "preset": "read-only" }), "unknown"), "deny");
}
