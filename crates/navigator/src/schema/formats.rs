//! The values of `format`.

use std::net::{Ipv4Addr, Ipv6Addr};

use regress::Regex;
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;

/// Patterns are JavaScript's. Those that its Unicode mode refuses, such as `\-`, are common, and read without it.
pub(super) fn regex(pattern: &str) -> Option<Regex> {
    Regex::with_flags(pattern, "u").or_else(|_| Regex::new(pattern)).ok()
}

pub(super) fn matches(pattern: &str, text: &str) -> bool {
    regex(pattern).is_some_and(|regex| regex.find(text).is_some())
}

fn is_date_time(text: &str) -> bool {
    OffsetDateTime::parse(text, &Rfc3339).is_ok()
}

fn is_hostname(text: &str) -> bool {
    text.len() <= 253 && text.split('.').all(|label| matches(r"^(?!-)[A-Za-z\d-]{1,63}(?<!-)$", label))
}

fn is_uri_reference(text: &str) -> bool {
    matches(r"^([\w.~:/?#\[\]@!$&'()*+,;=-]|%[\dA-Fa-f]{2})*$", text)
}

fn is_email(text: &str) -> bool {
    let is_word = |word| matches(r"^[\w!#$%&'*+/=?^`{|}~-]+$", word);
    text.rsplit_once('@').is_some_and(|(local, host)| local.split('.').all(is_word) && is_hostname(host))
}

/// The test of a format, or None for one that is not known.
pub(super) fn test_of(format: &str) -> Option<fn(&str) -> bool> {
    Some(match format {
        "date-time" => is_date_time,
        "date" => |text| is_date_time(&format!("{text}T00:00:00Z")),
        "time" => |text| is_date_time(&format!("2000-01-01T{text}")),
        "duration" => |text| matches(r"^P(\d+W|(?=.)(\d+Y)?(\d+M)?(\d+D)?(T(?=.)(\d+H)?(\d+M)?(\d+S)?)?)$", text),
        "uuid" => |text| matches(r"^[\dA-Fa-f]{8}(-[\dA-Fa-f]{4}){3}-[\dA-Fa-f]{12}$", text),
        "email" => is_email,
        "hostname" => is_hostname,
        "ipv4" => |text| text.parse::<Ipv4Addr>().is_ok(),
        "ipv6" => |text| text.parse::<Ipv6Addr>().is_ok(),
        "uri" | "url" => |text| matches(r"^[A-Za-z][A-Za-z\d+.-]*:", text) && is_uri_reference(text),
        "uri-reference" => is_uri_reference,
        "regex" => |text| regex(text).is_some(),
        "byte" => |text| text.len() % 4 == 0 && matches(r"^[A-Za-z\d+/]*={0,2}$", text),
        // OpenAPI's hints for forms and generators, which rule out no text.
        "password" | "binary" | "int32" | "int64" | "float" | "double" => |_| true,
        _ => return None,
    })
}
