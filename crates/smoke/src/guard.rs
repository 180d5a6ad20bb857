//! The second guard: nothing that a view sends may change the site.

use navigator::requests::{MANAGEMENT_API, is_write};

/// Whether a request is a write to the Management API. The renewal of the session is none.
pub fn must_block(method: &str, path: &str) -> bool {
    // The server's routes ignore case and a last slash.
    let path = path.trim_end_matches('/').to_ascii_lowercase();
    path.contains(MANAGEMENT_API)
        && is_write(&method.to_ascii_uppercase(), &path)
        && !path.ends_with("/security/back-office/token")
}
