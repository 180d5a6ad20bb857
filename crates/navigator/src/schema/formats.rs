//! The values of `format`.

use std::net::{Ipv4Addr, Ipv6Addr};

use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

/// Whether it is not empty, and has only ASCII letters, digits and these signs.
fn is_word(text: &str, signs: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || signs.contains(c))
}

fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn is_date_time(text: &str) -> bool {
    OffsetDateTime::parse(text, &Rfc3339).is_ok()
}

fn is_duration(text: &str) -> bool {
    let has_units = |mut rest: &str, units: &str| {
        for unit in units.chars() {
            let is_count = |(count, _): &(&str, &str)| !count.is_empty() && count.bytes().all(|x| x.is_ascii_digit());
            rest = rest.split_once(unit).filter(is_count).map_or(rest, |(_, after)| after);
        }
        rest.is_empty()
    };
    let Some(span) = text.strip_prefix('P').filter(|span| !span.is_empty() && !span.ends_with('T')) else {
        return false;
    };
    let (days, time) = span.split_once('T').unwrap_or((span, ""));
    has_units(span, "W") || (has_units(days, "YMD") && has_units(time, "HMS"))
}

fn is_hostname(text: &str) -> bool {
    let is_label = |label: &str| label.len() < 64 && is_word(label, "-") && label.trim_matches('-') == label;
    text.len() <= 253 && text.split('.').all(is_label)
}

fn is_uri_reference(text: &str) -> bool {
    let is_escaped = text.split('%').skip(1).all(|after| after.get(..2).is_some_and(is_hex));
    text.is_empty() || (is_escaped && is_word(text, "-._~:/?#[]@!$&'()*+,;=%"))
}

fn is_uri(text: &str) -> bool {
    let has_scheme = text.split_once(':').is_some_and(|(scheme, _)| is_word(scheme, "+.-"));
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && has_scheme && is_uri_reference(text)
}

fn is_email(text: &str) -> bool {
    let is_local = |local: &str| local.split('.').all(|word| is_word(word, "!#$%&'*+/=?^_`{|}~-"));
    text.rsplit_once('@').is_some_and(|(local, host)| is_local(local) && is_hostname(host))
}

/// The test of a format, or None for one that is not known.
pub(super) fn test_of(format: &str) -> Option<fn(&str) -> bool> {
    Some(match format {
        "date-time" => is_date_time,
        "date" => |text| is_date_time(&format!("{text}T00:00:00Z")),
        "time" => |text| is_date_time(&format!("2000-01-01T{text}")),
        "duration" => is_duration,
        "uuid" => |text| text.split('-').map(str::len).eq([8, 4, 4, 4, 12]) && text.split('-').all(is_hex),
        "email" => is_email,
        "hostname" => is_hostname,
        "ipv4" => |text| text.parse::<Ipv4Addr>().is_ok(),
        "ipv6" => |text| text.parse::<Ipv6Addr>().is_ok(),
        "uri" | "url" => is_uri,
        "uri-reference" => is_uri_reference,
        "byte" => |text| text.is_empty() || (text.len() % 4 == 0 && is_word(text.trim_end_matches('='), "+/")),
        // OpenAPI's hints for forms and generators, which rule out no text.
        "password" | "binary" | "int32" | "int64" | "float" | "double" => |_| true,
        _ => return None,
    })
}
