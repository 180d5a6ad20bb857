//! Internal to `backoffice-navigator`.
