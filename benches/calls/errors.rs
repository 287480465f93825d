pub fn run(_: &crate::Bench) {}
