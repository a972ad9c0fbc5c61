//! The HTTP side of `affectarium serve`, apart from the collector's own routes.

pub mod connections;
pub mod leftovers;
pub mod pages;
