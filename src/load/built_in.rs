//! The releases of Umbraco that ship inside the library. `cargo xtask baseline` generates them.

use registry::Dump;

#[derive(Debug)]
pub struct Release {
    pub major: u32,
    pub version: &'static str,
    registry: &'static str,
    exports: &'static str,
    /// What scripts can import.
    pub modules: &'static str,
}

macro_rules! release {
    ($major:literal, $version:literal) => {
        Release {
            major: $major,
            version: $version,
            registry: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/baselines/", $version, "/registry.json")),
            exports: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/baselines/", $version, "/exports.json")),
            modules: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/baselines/", $version, "/modules.json")),
        }
    };
}

/// Newest first.
pub static RELEASES: &[Release] = &include!(concat!(env!("OUT_DIR"), "/releases.rs"));

/// The major and the whole version of each built-in release, newest first. For this project's own tests and tasks.
#[doc(hidden)]
pub fn built_in_releases() -> impl Iterator<Item = (u32, &'static str)> {
    RELEASES.iter().map(|release| (release.major, release.version))
}

impl Release {
    /// The release nearest to a major version, or else the newest.
    pub fn nearest(major: Option<u32>) -> &'static Self {
        let distance = |release: &&Self| major.map_or(0, |major| release.major.abs_diff(major));
        RELEASES.iter().min_by_key(distance).unwrap_or(&RELEASES[0])
    }

    pub fn dump(&self) -> Dump {
        Dump::parse(self.registry).expect("a test checks that each baseline is what the reader writes")
    }

    /// What core exports: this release first, then the others.
    pub fn exports(&self) -> Vec<&'static str> {
        let others = RELEASES.iter().filter(|other| other.major != self.major);
        [self].into_iter().chain(others).map(|release| release.exports).collect()
    }
}

pub fn major_of(version: &str) -> Option<u32> {
    version.split('.').next()?.parse().ok()
}
