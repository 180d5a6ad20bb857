//! What must hold for any context, on core and on a package that uses every condition.

use std::collections::HashMap;
use std::sync::LazyLock;

use backoffice_navigator::{Backoffice, Context, Hidden, Verdict};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde_json::{Value, json};

use crate::support::{action, context, package_on};

pub fn seeded<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config = Config { cases, rng_seed: RngSeed::Fixed(18), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap();
}

/// Configs and facts draw on the same few words, so that they often meet.
const WORDS: [&str; 3] = ["a", "b", "c"];

static SITES: LazyLock<[Backoffice; 2]> = LazyLock::new(|| {
    let configs = [
        json!({}),
        json!({ "match": "a", "offset": 1, "frequency": 1 }),
        json!({ "match": false, "noneOf": ["a", "b"] }),
        json!({ "oneOf": ["a", "b"], "allOf": ["c"], "folder": { "oneOf": ["b"] }, "element": { "allOf": ["a"] } }),
        json!({ "oneOf": "ab", "ignorerUserStartNodes": true }),
        json!({ "match": { "propertyType": { "unique": "a" } }, "allOf": ["a", "b"] }),
    ];
    let mut manifests = vec![json!({ "type": "condition", "alias": "a", "api": "https://example.com/a.js" })];
    for alias in navigator::core_conditions().map(|condition| condition.alias).chain(["a".to_owned()]) {
        for mut config in configs.clone() {
            config["alias"] = alias.as_str().into();
            let number = manifests.len();
            let overwrites = Vec::from_iter((number % 5 == 0).then(|| format!("Action{}", number * 7 % 360)));
            manifests
                .push(action(&format!("Action{number}"), json!({ "conditions": [config], "overwrites": overwrites })));
        }
    }
    [18, 17].map(|major| package_on(major, manifests.clone().into()))
});

type Json = BoxedStrategy<Value>;

fn one_of(values: &[&str]) -> Json {
    select(values.iter().map(|value| json!(value)).collect::<Vec<_>>()).boxed()
}

fn some_of(values: &'static [&str]) -> Json {
    subsequence(values, 0..=values.len()).prop_map(|values| json!(values)).boxed()
}

fn flag() -> Json {
    any::<bool>().prop_map(Value::from).boxed()
}

fn ids() -> Json {
    subsequence(&WORDS, 0..=2).prop_map(|ids| ids.iter().map(|id| json!({ "id": id })).collect()).boxed()
}

/// Every key is there, and some are null.
fn object(fields: Vec<(&'static str, Json)>) -> Json {
    let nullable = |(key, value): (&'static str, Json)| (Just(key), prop_oneof![9 => value, 1 => Just(Value::Null)]);
    fields.into_iter().map(nullable).collect::<Vec<_>>().prop_map(Value::from_iter).boxed()
}

fn flags(keys: &[&'static str]) -> Vec<(&'static str, Json)> {
    keys.iter().map(|key| (*key, flag())).collect()
}

fn whole_context() -> Json {
    const VERBS: [&str; 6] = ["a", "b", "c", "Umb.Document.Update", "Umb.Document.Delete", "Umb.Element.Update"];
    let subjects = select(vec![
        ("Document", "document"),
        ("Element", "element"),
        ("ElementContainer", "elementContainer"),
        ("DocumentPropertyValue", "propertyType"),
    ]);
    let entry = (subjects, one_of(&WORDS), some_of(&VERBS)).prop_map(|((model, key), id, verbs)| {
        json!({ "$type": format!("{model}PermissionPresentationModel"), key: { "id": id }, "verbs": verbs })
    });
    let user = vec![
        ("id", one_of(&WORDS)),
        ("userGroupIds", ids()),
        ("documentStartNodeIds", ids()),
        ("languages", some_of(&WORDS)),
        ("allowedSections", some_of(&["a", "Umb.Section.Content", "Umb.Section.Settings"])),
        ("fallbackPermissions", some_of(&VERBS)),
        ("permissions", prop::collection::vec(entry, 0..5).prop_map(Value::from).boxed()),
    ];
    let user_flags = flags(&[
        "isAdmin",
        "hasDocumentRootAccess",
        "hasMediaRootAccess",
        "hasElementRootAccess",
        "hasAccessToAllLanguages",
    ]);
    let server = vec![("runtimeMode", one_of(&["Production", "Development"])), ("languages", some_of(&WORDS))];
    let open_user = vec![
        ("unique", one_of(&WORDS)),
        ("state", one_of(&["Disabled", "LockedOut", "Invited"])),
        ("kind", one_of(&["Default", "Api"])),
    ];
    let entity = vec![
        ("entityType", one_of(&["document", "document", "document", "element", "user", "data-type"])),
        ("unique", one_of(&WORDS)),
        ("ancestors", some_of(&WORDS)),
        ("contentTypeUnique", one_of(&WORDS)),
        ("userWorkspace", object(open_user)),
    ];
    let workspace = vec![
        ("alias", one_of(&["a", "Umb.Workspace.Document", "Umb.Workspace.Template"])),
        ("entityType", one_of(&["A", "b"])),
        ("contentTypeAliases", some_of(&WORDS)),
        ("contentTypeUniques", some_of(&WORDS)),
    ];
    let parts = vec![
        ("user", object([user, user_flags].concat())),
        ("server", object([server, flags(&["allowChangePassword", "allowTwoFactor"])].concat())),
        ("section", one_of(&["a", "Umb.Section.Content", "Umb.Section.Settings"])),
        (
            "entity",
            object([entity, flags(&["isTrashed", "hasChildren", "treeItemHasChildren", "isDeletable"])].concat()),
        ),
        ("workspace", object([workspace, flags(&["isNew", "isLoaded", "hasCollection", "hasProperties"])].concat())),
        ("collection", object(vec![("alias", one_of(&["a", "Umb.Collection.Document"])), ("hasItems", flag())])),
        ("tree", one_of(&WORDS)),
        ("property", object(flags(&["hasValue", "isReadOnly"]))),
        ("blockEntry", object(flags(&["hasSettings", "isExposed", "isReadOnly", "showContentEdit"]))),
        ("blockWorkspace", object(flags(&["hasSettings", "isExposed", "isReadOnly"]))),
        ("dataPicker", object(flags(&["supportsTextFilter"]))),
        ("conditions", flag().prop_map(|answer| json!({ "a": answer })).boxed()),
    ];
    object([parts, flags(&["inModal", "isRoutable"])].concat())
}

fn forget(facts: &mut Value, dice: &mut impl Iterator<Item = bool>) {
    if let Value::Object(facts) = facts {
        facts.retain(|_, _| !dice.next().unwrap());
        facts.values_mut().for_each(|part| forget(part, dice));
    }
}

/// A whole context, and the same with some facts forgotten.
fn context_pair() -> impl Strategy<Value = (Context, Context)> {
    (whole_context(), prop::collection::vec(prop::bool::weighted(0.15), 80)).prop_map(|(whole, dice)| {
        let mut partial = whole.clone();
        forget(&mut partial, &mut dice.into_iter());
        (context(whole), context(partial))
    })
}

/// What is not listed is hidden.
fn verdicts<'a>(backoffice: &'a Backoffice, context: &Context) -> HashMap<&'a str, Verdict> {
    let contexts = std::slice::from_ref(context);
    let matrices =
        [backoffice.controls_matrix(contexts, Hidden::Omit), backoffice.landmarks_matrix(contexts, Hidden::Omit)];
    matrices.into_iter().flat_map(|matrix| matrix.rows).map(|row| (row.alias, row.verdicts[0])).collect()
}

#[test]
fn adding_facts_never_flips_a_verdict() {
    seeded(200, context_pair(), |(whole, partial)| {
        for backoffice in &*SITES {
            let (after, before) = (verdicts(backoffice, &whole), verdicts(backoffice, &partial));
            for alias in before.keys().chain(after.keys()) {
                let [before, after] = [&before, &after].map(|x| x.get(alias).copied().unwrap_or(Verdict::Hidden));
                assert!(before == after || before == Verdict::Undecided, "{alias} went from {before} to {after}");
            }
        }
    });
}

const EXPLAINED: [&str; 7] = [
    "entityAction",
    "workspaceAction",
    "workspaceActionMenuItem",
    "entityBulkAction",
    "dashboard",
    "menuItem",
    "section",
];

/// A random sample of the aliases, since explaining each in every case would be slow.
fn explained(backoffice: &Backoffice, offset: usize) -> impl Iterator<Item = &str> {
    let graph = backoffice.navigator().graph();
    EXPLAINED.into_iter().flat_map(|name| graph.of_type(name)).map(|x| x.alias()).skip(offset).step_by(11)
}

#[test]
fn the_change_that_explain_proposes_removes_its_cause() {
    let tried = std::cell::Cell::new(0);
    seeded(60, (context_pair(), 0..11_usize), |((_, context), offset)| {
        for backoffice in &*SITES {
            for alias in explained(backoffice, offset) {
                let causes = backoffice.explain(alias, &context).unwrap().causes;
                for cause in causes.iter().filter(|cause| !cause.changes.is_empty()) {
                    let changed = cause.changes.iter().fold(context.clone(), |x, change| x.with(change).unwrap());
                    let is_same = |x: &&backoffice_navigator::Cause| {
                        (x.kind, &x.by, &x.within) == (cause.kind, &cause.by, &cause.within)
                    };
                    let left = backoffice.explain(alias, &changed).unwrap().causes.iter().filter(is_same).count();
                    assert!(left < causes.iter().filter(is_same).count(), "{alias}: {cause:#?}");
                    tried.set(tried.get() + 1);
                }
            }
        }
    });
    assert!(tried.get() > 3000, "{tried:?}");
}

#[test]
fn explain_agrees_with_controls_and_always_gives_a_reason() {
    seeded(60, (context_pair(), 0..11_usize), |((_, context), offset)| {
        for backoffice in &*SITES {
            let listed = verdicts(backoffice, &context);
            for alias in explained(backoffice, offset) {
                let explanation = backoffice.explain(alias, &context).unwrap();
                assert_eq!(explanation.verdict == Verdict::Hidden, !explanation.causes.is_empty(), "{explanation:#?}");
                assert_eq!(
                    explanation.verdict == Verdict::Undecided,
                    !explanation.needs.is_empty(),
                    "{explanation:#?}"
                );
                // `landmarks` tries every section, where `explain` keeps to the context's.
                if !["dashboard", "menuItem"].contains(&explanation.type_name.as_str()) {
                    assert_eq!(explanation.verdict, listed.get(alias).copied().unwrap_or(Verdict::Hidden), "{alias}");
                }
            }
        }
    });
}
