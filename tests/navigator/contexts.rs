use backoffice_navigator::{Context, Hidden, Verdict};
use serde_json::json;

use crate::support::{context, core, recording};

fn error_of(json: &str) -> String {
    json.parse::<Context>().unwrap_err().to_string()
}

#[test]
fn a_misspelt_key_is_named_at_any_depth() {
    assert!(error_of(r#"{ "entitiy": {} }"#).contains("unknown field `entitiy`"));
    assert!(error_of(r#"{ "entity": { "trashed": true } }"#).starts_with("entity.trashed: unknown field `trashed`"));
    assert!(
        error_of(r#"{ "user": { "allowedSection": [] } }"#)
            .contains("`allowedSection`; did you mean `allowedSections`?")
    );
}

#[test]
fn a_wrong_value_is_named_with_its_position() {
    let error = error_of("{\n  \"entity\": { \"isTrashed\": \"no\" }\n}");
    assert_eq!(error, r#"entity.isTrashed: invalid type: string "no", expected a boolean at line 2 column 31"#);
    assert!(error_of(r#"{ "user": "managers" }"#).contains("`managers` is not a default user group"));
}

#[test]
fn a_whole_user_may_have_keys_from_a_later_release() {
    let mut user = recording("navigation", "18.3.2")["users"]["admin"].clone();
    user["hasMemberRootAccess"] = true.into();
    assert_eq!(context(json!({ "user": user })).name(), Some("admin"));
}

#[test]
fn the_default_groups_decide_every_document_action() {
    let count = |group: &str| {
        let entity = json!({ "entityType": "document", "isTrashed": false, "hasChildren": true });
        let actions =
            core(18).controls(&context(json!({ "user": group, "entity": entity })), Hidden::Omit).entity_actions;
        assert!(actions.iter().all(|action| action.verdict == Verdict::Shown), "{actions:?}");
        actions.len()
    };
    assert!(navigator::DEFAULT_USER_GROUPS.map(count).is_sorted_by(|more, fewer| more > fewer));
}

#[test]
fn the_policy_that_release_0_1_0_read_still_decides() {
    let policies = agent::policy::read_config(include_str!("../fixtures/released/backoffice-navigator.json")).unwrap();
    assert_eq!(policies[0].stated_risk("Shop.Sell"), Some(backoffice_navigator::Risk::Publish));
    let may_write =
        policies.iter().map(|x| !x.denies_outright("umbraco_set_values", Some(backoffice_navigator::Risk::Write)));
    assert_eq!(may_write.collect::<Vec<_>>(), [true, false]);
}
