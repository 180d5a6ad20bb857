//! Builds in each release of Umbraco that has a folder in `baselines/`.

use std::cmp::Reverse;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=baselines");
    let mut releases = Vec::new();
    for folder in fs::read_dir("baselines")? {
        let version = folder?.file_name().to_string_lossy().into_owned();
        if let Some(Ok(major)) = version.split('.').next().map(str::parse::<u32>) {
            releases.push((Reverse(major), format!("release!({major}, {version:?})")));
        }
    }
    releases.sort();
    let releases: Vec<String> = releases.into_iter().map(|(_, release)| release).collect();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("releases.rs"), format!("[{}]", releases.join(", ")))?)
}
