//! `umbraco-package.json`, held to the rules of Umbraco's server.

use std::path::Path;

use registry::{Diagnostic, Severity};
use serde_json::Value;

use crate::files::{file_name, folder_of};
use crate::limits::{self, Limit};
use crate::{Files, Report};

#[derive(Debug)]
pub struct PackageFile {
    pub name: String,
    pub id: Option<String>,
    /// The aliases of its inline manifests.
    pub aliases: Vec<String>,
    /// The specifiers and URLs of its import map.
    pub imports: Vec<(String, String)>,
}

pub fn has_its_name(path: &Path) -> bool {
    file_name(path).eq_ignore_ascii_case("umbraco-package.json")
}

/// Parses strict JSON, as the server does.
pub fn parse(files: &Files, path: &Path, text: &str) -> Result<Value, Box<Diagnostic>> {
    if text.trim().is_empty() {
        let severity = if has_its_name(path) { Severity::Warning } else { Severity::Error };
        return Err(files
            .diagnostic(severity, "empty-file", "this file is empty, so it adds nothing".to_owned(), path)
            .into());
    }
    serde_json::from_str(text).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        if cause.starts_with("recursion limit") {
            let message = Limit::JsonNesting.refusal(&files.name(path));
            return json_error(files, limits::RULE, message, path, text, &error).into();
        }
        let is_comment = text.get(offset(text, &error)..).is_some_and(|x| x.starts_with("//") || x.starts_with("/*"));
        let cause = if is_comment { "a comment" } else { cause };
        let effect = if has_its_name(path) {
            "; Umbraco's server throws on this file, and then serves no package at all"
        } else {
            ""
        };
        json_error(files, "invalid-json", format!("invalid JSON: {cause}{effect}"), path, text, &error).into()
    })
}

/// The byte at fault. For a trailing comma that is the comma, though the parser stops at the bracket after it.
fn offset(text: &str, error: &serde_json::Error) -> usize {
    let start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let stop = text.floor_char_boundary(start + error.column().saturating_sub(1));
    text[..stop].rfind(',').filter(|_| error.to_string().starts_with("trailing comma")).unwrap_or(stop)
}

pub fn json_error(
    files: &Files,
    rule: &str,
    message: String,
    path: &Path,
    text: &str,
    error: &serde_json::Error,
) -> Diagnostic {
    files.error_at(rule, message, path, text, offset(text, error))
}

impl PackageFile {
    /// Fails if there is no list of extensions. Anything else that the server rejects is reported, and read anyway.
    pub fn new(files: &Files, path: &Path, json: &Value, report: &mut Report) -> Result<Self, Box<Diagnostic>> {
        let reject = |key: &str, wanted: &str| {
            let mut keys = json.as_object().into_iter().flat_map(|fields| fields.keys());
            let near = keys.find(|other| *other != key && other.eq_ignore_ascii_case(key));
            let hint =
                near.map(|near| format!(" (`{near}` does not count: names are case-sensitive)")).unwrap_or_default();
            let message = format!("Umbraco's server rejects this file: `{key}` must be {wanted}{hint}");
            files.error_at("invalid-package", message, path, "", 0)
        };
        let extensions = json["extensions"].as_array().ok_or_else(|| reject("extensions", "an array"))?;
        let text = |key: &str| json[key].as_str().map(str::to_owned);
        let has_type = |key: &str, is_right: fn(&Value) -> bool| json.get(key).is_none_or(is_right);
        let checks = [
            ("name", "text", json["name"].is_string()),
            ("id", "text", has_type("id", |id| id.is_string() || id.is_null())),
            ("version", "text", has_type("version", |version| version.is_string() || version.is_null())),
            ("allowPublicAccess", "true or false", has_type("allowPublicAccess", Value::is_boolean)),
            ("allowTelemetry", "true or false", has_type("allowTelemetry", Value::is_boolean)),
            (
                "importmap",
                "an object with `imports`",
                has_type("importmap", |x| x.is_null() || x["imports"].is_object()),
            ),
        ];
        for (key, wanted, _) in checks.into_iter().filter(|(_, _, holds)| !holds) {
            report.add(reject(key, wanted));
        }
        let imports = json["importmap"]["imports"].as_object().into_iter().flatten();
        Ok(Self {
            name: text("name").or_else(|| text("id")).unwrap_or_else(|| file_name(folder_of(path)).to_owned()),
            id: text("id"),
            aliases: extensions.iter().filter_map(|manifest| Some(manifest["alias"].as_str()?.to_owned())).collect(),
            imports: imports
                .filter_map(|(specifier, url)| Some((specifier.clone(), url.as_str()?.to_owned())))
                .collect(),
        })
    }
}
