use super::*;

const KEY: &str = "0a3e27b8-ca81-4264-875c-8d816c12922c";

/// `>` parts the steps of a path, and `|` the names of one step.
fn verdict(wanted: &str, paths: &[&str], more: Value) -> String {
    let candidate = |(index, path): (usize, &&str)| {
        let steps: Vec<Vec<&str>> = path.split('>').map(|step| step.split('|').collect()).collect();
        json!({ "unique": format!("u{index}"), "steps": steps, "isTrashed": path.starts_with("Bin>") })
    };
    let candidates: Vec<Value> = paths.iter().enumerate().map(candidate).collect();
    let mut question =
        json!({ "what": "page", "wanted": wanted, "candidates": candidates, "isWhole": true, "mayBeUnique": false });
    question.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    let session = &mut Session::default();
    match session.ask("chooseNamed", &question.to_string()) {
        Ok(index) => index,
        Err(_) => refusal(session, "chooseNamed", question),
    }
}

const SITE: [&str; 9] = [
    "Home|Hjem>About|Om>Team",
    "Home|Hjem>Products>Team",
    "Team",
    "Home>AC/DC",
    "Home>AC>DC",
    "Home>Offer",
    "Bin>Offer",
    "Bin>Old",
    "Home>u0",
];

#[test]
fn a_name_or_a_whole_path_finds_one_item_in_any_case_and_culture() {
    for (wanted, index) in [
        ("Home/About/Team", "0"),
        (" hjem / about / TEAM ", "0"),
        ("/Home/Products/Team", "1"),
        ("/Team", "2"),
        ("AC/DC", "3"),
        ("DC", "4"),
        ("Offer", "5"),
        ("Bin/Offer", "6"),
        ("Old", "7"),
        ("u0", "0"),
    ] {
        assert_eq!(verdict(wanted, &SITE, json!({})), index, "{wanted}");
    }
}

#[test]
fn it_never_picks_one_of_several_nor_a_near_miss() {
    assert_eq!(
        verdict("team", &SITE, json!({})),
        "ambiguous: `team` fits more than one page. Give a path or a unique: \
         `Home/About/Team` (`u0`), `Home/Products/Team` (`u1`), `/Team` (`u2`)."
    );
    assert!(verdict("Home/AC/DC", &SITE, json!({})).ends_with("`Home/AC/DC` (`u3`), `Home/AC/DC` (`u4`)."));
    assert!(verdict("DC", &SITE, json!({ "isWhole": false })).starts_with("ambiguous: `DC` may fit more than one"));
    assert!(verdict("x", &["x"; 12], json!({})).ends_with("(`u9`), and 2 more."));
    assert_eq!(
        verdict("About/Teams", &SITE[..1], json!({})),
        "not-found: No page that this user can see has the name or path `About/Teams`; did you mean `Home/About/Team`?"
    );
    for wanted in ["", "/", "Home/", "HomeAbout/Team", "Home/About", "About/Team", "İ/ß"] {
        assert!(verdict(wanted, &SITE, json!({})).starts_with("not-found"), "{wanted}");
    }
}

#[test]
fn what_fits_no_name_may_be_a_unique_unless_the_others_are_guids() {
    assert_eq!(verdict("slug", &SITE, json!({ "mayBeUnique": true })), "null");
    let keyed = json!([{ "unique": KEY, "steps": [["Form"]], "isTrashed": false }]);
    assert!(verdict("slug", &[], json!({ "mayBeUnique": true, "candidates": keyed })).starts_with("not-found"));

    let session = &mut shop(json!({}));
    for (wanted, is_unique) in [(KEY, true), ("12", true), ("%2Fa", true), ("Order 12", false)] {
        let sources = answer(session, "sources", json!({ "entityType": "order", "wanted": wanted }));
        assert_eq!((&sources["isUnique"], &sources["trees"][0]["alias"]), (&json!(is_unique), &json!("Tree")));
    }
}
