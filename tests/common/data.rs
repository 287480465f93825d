//! Reads the tables in `tests/data`.

use std::collections::HashMap;

pub type Row = HashMap<String, String>;

pub fn rows(name: &str) -> Vec<Row> {
    let path = format!("{}/tests/data/{name}.tsv", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header = lines.next().unwrap();
    let rows: Vec<Row> = lines.map(|cells| header.clone().zip(cells).collect()).collect();
    assert!(!rows.is_empty());
    rows
}
