use super::*;

#[test]
fn an_entity_type_is_at_home_in_the_tree_whose_root_it_is_named_after() {
    let session = &mut shop(json!({}));
    let home = answer(session, "home", json!({ "entityType": "order", "sections": SECTIONS }));
    assert_eq!(
        home["trees"],
        json!([{ "alias": "Tree", "repository": "Repository", "section": "Shop", "isRecycleBin": false, "isCore": false }])
    );
    assert_eq!([&home["section"], &home["workspace"]], ["Shop", "Workspace"]);
    let href = answer(session, "entityHref", json!({ "entityType": "order", "unique": "7", "section": "Shop" }));
    assert_eq!(href, "section/shop/workspace/order/edit/7");
    assert_eq!(answer(session, "locate", href), json!({ "section": "Shop", "entityType": "order", "unique": "7" }));
}

#[test]
fn a_tree_is_out_of_reach_without_its_section() {
    let session = &mut shop(json!({}));
    assert_eq!(
        refusal(session, "home", json!({ "entityType": "order", "sections": ["Stock"] })),
        "hidden: `order` lives in `Shop`, which this user may not open."
    );
    assert_eq!(
        refusal(session, "tree", json!({ "alias": "Tree", "sections": ["Stock"] })),
        "not-found: This user has no tree `Tree`."
    );
    assert_eq!(answer(session, "tree", json!({ "alias": "Tree" }))["repository"], "Repository");
}

#[test]
fn only_trees_of_unknown_root_are_probed() {
    let (session, scope) = (&mut shop(json!({})), json!({ "sections": SECTIONS }));
    assert_eq!(answer(session, "treesToProbe", scope.clone()), json!([]));
    answer(session, "setTreeRoots", json!({}));
    assert_eq!(answer(session, "treesToProbe", scope)[0]["alias"], "Tree");
}

#[test]
fn labels_are_left_for_the_backoffice_to_localize() {
    assert_eq!(answer(&mut shop(json!({})), "landmarks", json!(["Shop"]))[0]["label"], "#shop_title");
}

#[test]
fn umbraco_has_the_last_word_and_a_disagreement_is_reported() {
    let session = &mut shop(json!({}));
    let mut explain = |is_licensed: bool| {
        let context = json!({ "entity": { "entityType": "order" } });
        let conditions = json!({ "Licensed": is_licensed });
        let inquiry =
            json!({ "alias": "Order.Refund", "context": context, "isShown": false, "conditions": conditions });
        answer(session, "explain", inquiry)
    };
    let (agreed, disputed) = (explain(false), explain(true));
    assert_eq!([&agreed["verdict"], &disputed["verdict"]], ["hidden", "hidden"]);
    assert!(agreed["summary"].as_str().unwrap().contains("Licensed") && agreed["disagreement"].is_null(), "{agreed}");
    assert!(disputed["disagreement"].is_string(), "{disputed}");
}

#[test]
fn only_a_packages_condition_is_given_time_to_change_its_mind() {
    let menu = |permitted: &[&str]| json!({ "entityType": "order", "permitted": permitted });
    let session = &mut shop(json!({}));
    assert_eq!(answer(session, "mayPermitLater", menu(&[])), true);
    assert_eq!(answer(session, "mayPermitLater", menu(&["Order.Refund"])), false);
}
