//! The files that are written from the rules. `UPDATE_EXPECT=1` rewrites them.

use backoffice_navigator::formats;
use check::{LOADING_RULES, RULES, Rule, config_schema};
use expect_test::expect_file;

#[test]
fn the_rules_page_is_current() {
    let row = |Rule { name, level, summary, .. }: &Rule| format!("| [`{name}`](#{name}) | {level} | {summary} |\n");
    let section = |Rule { name, summary, explanation, example, .. }: &Rule| {
        // A string's line continuation drops the space that begins an unchanged first line.
        let space = if example.starts_with(['+', '-']) { "" } else { " " };
        format!("\n## {name}\n\n{summary}\n\n{explanation}\n\n```diff\n{space}{example}\n```\n")
    };
    let page = format!(
        "<!-- Written from crates/check/src by `UPDATE_EXPECT=1 cargo test --test check generated`. -->\n\n\
         # The rules of `check`\n\n\
         The level is the gravest that a rule reports at. [Checking a package](check.md) says how to change it.\n\n\
         | Rule | Level | Finds |\n|---|---|---|\n{}\n\
         Reading the inputs gives these, which take the same settings:\n\n\
         | Rule | Finds |\n|---|---|\n{}{}",
        RULES.iter().map(row).collect::<String>(),
        LOADING_RULES.iter().map(|rule| format!("| `{}` | {} |\n", rule.name, rule.summary)).collect::<String>(),
        RULES.iter().map(section).collect::<String>(),
    );
    expect_file!["../../docs/check-rules.md"].assert_eq(&page);
}

#[test]
fn the_json_schema_is_current() {
    expect_file!["../../host/backoffice-navigator.schema.json"]
        .assert_eq(&formats::json(&config_schema(&agent::policy::enable_schema())));
}
