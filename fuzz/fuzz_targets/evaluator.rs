//! Any files are read without a panic, within the limits. A zero byte in the input starts the next file.

#![no_main]

use std::sync::Arc;

use extract::{Core, Files, MemoryFileSystem, Search};
use registry::Registry;

const NAMES: [&str; 5] = ["a.ts", "b.js", "umbraco-package.json", "vite.config.ts", "tsconfig.json"];
const EXPORTS: &str = include_str!("../../baselines/18.3.2/exports.json");

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let contents: MemoryFileSystem = NAMES.into_iter().zip(input.split(|byte| *byte == 0)).collect();
    let files = Files::new(Arc::new(contents));
    let found = extract::find(&files, Search { inputs: &["a.ts".into(), ".".into()], ..Search::default() });
    extract::read_packages(&files, found, Core::BuiltIn(&[EXPORTS]), &mut Registry::default());
});
