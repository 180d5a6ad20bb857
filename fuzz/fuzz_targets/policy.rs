//! Any text is a policy that decides calls, or an error. The same goes for `check`'s part of the config.

#![no_main]

use backoffice_navigator::CheckSettings;
use navigator::Risk;
use agent::policy::{Effect, Policy, Subject};
use agent::Session;

libfuzzer_sys::fuzz_target!(|json: &str| {
    _ = json.parse::<CheckSettings>();
    _ = Session::default().ask("setPolicy", json);
    let Ok(policy) = serde_json::from_str::<Policy>(json) else { return };
    for risk in [Risk::Read, Risk::Permanent, Risk::Security, Risk::Unknown] {
        let (tool, action) = ("umbraco_run_entity_action", "Umb.EntityAction.Document.Delete");
        let section = [Some("Umb.Section.Content"), Some("content")];
        let risk = policy.stated_risk(action).unwrap_or(risk);
        let subject =
            Subject { tool, action: Some(action), entity_type: [Some("document"), None], section, risk, acts_at_once: true };
        let effect = policy.decide(&subject).effect;
        let is_unlisted = policy.denies_outright(tool, None) || policy.denies_outright(tool, Some(risk));
        assert!(!is_unlisted || effect == Effect::Deny, "a tool that is not listed could still be called");
    }
});
