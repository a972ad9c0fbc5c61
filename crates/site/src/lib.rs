//! Builds the static site from the front-end, www and static.
