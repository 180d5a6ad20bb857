//! What it costs to refuse a script that would never end, beside reading a small one.

use xshell::{Shell, cmd};

use super::measure::{release_command, side_by_side};

const RUNS: usize = 3;
const SMALL: &str = "export default { type: 'menu', alias: 'Small.Menu', name: 'Menu' };";

pub fn run(shell: &Shell) -> anyhow::Result<()> {
    let command = release_command(shell)?;
    let scratch = tempfile::tempdir()?;
    let _scratch = shell.push_dir(scratch.path());
    shell.write_file("small.js", SMALL)?;
    println!("Target: 5 seconds and 1 GiB for each");
    for (name, source) in [
        ("endless loop", "for (;;);"),
        ("endless objects", "for (const all = []; ; ) all.push({ a: 1, b: [() => all] });"),
        ("recursion", "const f = () => f() + f(); f();"),
        ("doubling string", "for (let s = 'x'; ; ) s += s;"),
        ("doubling array", "for (let a = [1]; ; ) a = [...a, ...a];"),
        ("shared values", "let a = [1]; for (let i = 0; i < 60; i++) a = [a, a]; export default { alias: 'A', a };"),
        ("nested brackets", &"[".repeat(200_000)),
        ("a million imports", &format!("() => {{ {} }};", "import('./x');".repeat(1_000_000))),
        ("16 MiB of code", &"a(1,[b]);".repeat((16 << 20) / 9)),
    ] {
        shell.write_file("bad.js", source)?;
        let commands =
            [cmd!(shell, "{command} manifests small.js bad.js"), cmd!(shell, "{command} manifests small.js")];
        let [bad, small] = side_by_side(RUNS, commands)?;
        println!("{name:<18} {bad:>20}   {:.0} times a small script's time", bad.milliseconds / small.milliseconds);
    }
    Ok(())
}
