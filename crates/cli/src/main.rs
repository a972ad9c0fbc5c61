//! The `affectarium` program.

fn main() {}
