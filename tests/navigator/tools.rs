//! The tool reference is written from the definitions. `UPDATE_EXPECT=1 cargo test` rewrites it.

use std::fmt::Write;

use expect_test::expect_file;
use navigator::tools::{Definition, STABLE_TOOLS, toolset_tools};
use navigator::{Risk, Tool};

const INTRODUCTION: &str = "\
<!-- Generated from crates/navigator/src/tools by `UPDATE_EXPECT=1 cargo test`. -->

# Tool reference

[Connecting an agent](agents.md) describes results and errors. Every tool also takes `confirm: true`, for when
[policy](integrators.md#policy) wants it.
";

fn describe(page: &mut String, definition: &Definition) -> std::fmt::Result {
    let risk = match definition.risk {
        Risk::Unknown => "that of what it runs".to_owned(),
        risk => format!("`{risk}`"),
    };
    writeln!(page, "\n### {}\n\n```ts\n{}\n```\n", definition.name, Tool::from(definition).signature())?;
    writeln!(page, "{} Risk: {risk}.", definition.description)?;
    for (index, parameter) in definition.parameters.iter().filter(|x| !x.description.is_empty()).enumerate() {
        writeln!(page, "{}- `{}`: {}", if index == 0 { "\n" } else { "" }, parameter.name, parameter.description)?;
    }
    Ok(())
}

#[test]
fn the_reference_is_current() -> std::fmt::Result {
    let mut page = format!("{INTRODUCTION}\n## Stable tools\n\nThese are registered once and never change.\n");
    STABLE_TOOLS.iter().try_for_each(|definition| describe(&mut page, definition))?;
    page += "\n## Toolset tools\n\nA result announces each in `newTools` when it becomes available. \
             `umbraco_call_tool` runs them.\n";
    toolset_tools().try_for_each(|definition| describe(&mut page, definition))?;
    expect_file!["../../docs/tools.md"].assert_eq(&page);
    Ok(())
}
