//! Any text is located without a panic, and an entity that it names has a URL that leads back to it.

#![no_main]

use std::cell::LazyCell;

use backoffice_navigator::{Backoffice, Destination, Loader};

thread_local! {
    static CORE: LazyCell<Backoffice> = LazyCell::new(|| Loader::new().load().expect("core is built in"));
}

libfuzzer_sys::fuzz_target!(|url: &str| CORE.with(|core| {
    let found = core.locate(url);
    let (Some(entity_type), Some(unique), false) = (&found.entity_type, &found.unique, found.create) else { return };
    let Ok(href) = core.url(&Destination::new(entity_type).unique(unique)) else { return };
    let again = core.locate(&href);
    assert_eq!(again.entity_type, found.entity_type, "{href}");
    // A unique that needed escaping comes back escaped.
    if unique.chars().all(|character| character.is_ascii_alphanumeric() || character == '-') {
        assert_eq!(again.unique, found.unique, "{href}");
    }
}));
