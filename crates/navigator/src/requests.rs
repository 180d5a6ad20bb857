//! What a request to the Management API does.

/// Where its paths start.
pub const MANAGEMENT_API: &str = "/umbraco/management/api/";

/// These are sent as POST or PUT, and store nothing.
const QUERIES: [&str; 4] = ["/validate", "/available-compositions", "/query", "/query/execute"];

/// Whether a request may store something. The method is in capitals, and the path has no query.
pub fn is_write(method: &str, path: &str) -> bool {
    !["GET", "HEAD", "OPTIONS"].contains(&method) && !QUERIES.iter().any(|end| path.ends_with(end))
}
