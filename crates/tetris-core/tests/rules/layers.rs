//! The crate's modules are layers, and imports only run down them.

use std::fs;
use std::path::Path;

/// From the bottom up. The modules of one layer may import each other.
const LAYERS: [&[&str]; 7] = [
    &["array", "checksum", "count", "custom", "error", "list"],
    &["piece", "rotation"],
    &["board"],
    &["rules"],
    &["sim"],
    &["duel", "engine", "event", "factory", "game", "stats", "view"],
    &["stored"],
];

fn layer_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&module))
}

/// Each `crate::` path of the code under `path` that does not start with a module of this layer or
/// a lower one. Comments may link to anything.
fn imports_from_above(path: &Path, layer: usize) -> Vec<String> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries
            .flat_map(|entry| imports_from_above(&entry.unwrap().path(), layer))
            .collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text
        .lines()
        .take_while(|&line| line != "#[cfg(test)]")
        .filter_map(|line| line.split("//").next());
    let runs_up = |rest: &str| {
        let module = rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next();
        module.and_then(layer_of).is_none_or(|imported| imported > layer)
    };
    let wrong = code.filter(|line| line.split("crate::").skip(1).any(runs_up));
    wrong.map(|line| format!("{}: {line}", path.display())).collect()
}

#[test]
fn every_import_goes_by_path_to_the_same_layer_or_a_lower_one() {
    let mut wrong = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module != "lib" {
            wrong.extend(imports_from_above(&path, layer_of(module).expect(module)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
