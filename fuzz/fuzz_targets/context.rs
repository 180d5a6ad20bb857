//! Any text is a context that can be answered, or an error.

#![no_main]

use std::cell::LazyCell;

use backoffice_navigator::{Backoffice, Context, Hidden, Loader};

thread_local! {
    static CORE: LazyCell<Backoffice> = LazyCell::new(|| Loader::new().load().expect("core is built in"));
}

libfuzzer_sys::fuzz_target!(|json: &str| CORE.with(|core| {
    let Ok(context) = json.parse::<Context>() else { return };
    core.controls(&context, Hidden::Include);
    core.landmarks(&context, Hidden::Include);
    core.explain("Umb.EntityAction.Document.Publish", &context).expect("core has this action");
}));
