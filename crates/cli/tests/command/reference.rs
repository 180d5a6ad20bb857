use crate::support::run;

#[test]
fn the_command_reference_is_the_help() {
    let overview = run("--help").stdout;
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let sections: String =
        names.map(|name| format!("\n## {name}\n\n```text\n{}```\n", run(&format!("{name} --help")).stdout)).collect();
    let page = format!(
        "# The command\n\n\
        <!-- Written from the command's help by `UPDATE_EXPECT=1 cargo test -p backoffice-nav reference`. -->\n\n\
        `backoffice-nav` and `npx backoffice-nav` are the same command. Results go to stdout, and messages to stderr.\n\n\
        ```text\n{overview}```\n{sections}"
    );
    expect_test::expect_file![concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/commands.md")].assert_eq(&page);
}
