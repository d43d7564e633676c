//! Holds the table of folders in `docs/architecture.md` to the truth.

use std::collections::BTreeSet;

use crate::common::{repository, visit::snapshot};

/// The folders that may touch the operating system.
const SHELLS: [&str; 3] = ["disk", "desktop", "cli"];

/// Each row's folder, and those that it says it imports.
fn table() -> Vec<(String, BTreeSet<String>)> {
    let page = std::fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Folder |")).skip(2);
    let names = |cell: &str| cell.split('`').skip(1).step_by(2).map(String::from).collect::<BTreeSet<_>>();
    let read = |row: &str| {
        let cells: Vec<_> = row.split('|').collect();
        (names(cells[1]).pop_first().unwrap(), names(cells[3]))
    };
    rows.take_while(|line| line.starts_with('|')).map(read).collect()
}

/// Every path that a folder's code imports or spells out.
fn paths_in(folder: &str) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    for bytes in snapshot(&repository("src").join(folder)).into_values() {
        let text = String::from_utf8(bytes).unwrap();
        let code = text.lines().filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join(" ");
        // For each brace that is open, what comes before it in `a::{b, c}`.
        let mut prefixes = vec![String::new()];
        for piece in code.split_inclusive(|it: char| !it.is_alphanumeric() && !"_:".contains(it)) {
            let word = piece.trim_end_matches(|it: char| !it.is_alphanumeric() && !"_:".contains(it));
            let path = format!("{}{word}", prefixes.last().map_or("", String::as_str));
            if piece.ends_with('{') {
                prefixes.push(if word.ends_with("::") { path.clone() } else { String::new() });
            } else if piece.ends_with('}') {
                prefixes.pop();
            }
            paths.insert(path);
        }
    }
    paths
}

#[test]
fn each_folder_imports_what_the_table_says_and_only_from_above() {
    let table = table();
    for (row, (folder, said)) in table.iter().enumerate() {
        let imported = |path: &String| Some(path.strip_prefix("crate::")?.split("::").next()?.to_owned());
        let found = paths_in(folder).iter().filter_map(imported).filter(|it| it != folder && !it.is_empty()).collect();
        assert_eq!(said, &found, "{folder}");
        assert!(said.iter().all(|name| table[..row].iter().any(|above| above.0 == *name)), "{folder}");
    }
}

#[test]
fn the_source_is_the_table_s_folders_and_two_files() {
    let entries = std::fs::read_dir(repository("src")).unwrap();
    let found: BTreeSet<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(found, table().into_iter().map(|row| row.0).chain(["lib.rs".into(), "main.rs".into()]).collect());
}

#[test]
fn only_the_shells_touch_the_operating_system() {
    const SYSTEM: &str = "std::fs std::path std::thread std::env std::process std::net std::os std::panic \
        std::time::Instant std::time::SystemTime std::io::std winit:: jiff:: libc:: cpal:: gilrs:: tempfile:: \
        wgpu::Adapter wgpu::Instance wgpu::Surface wgpu::Queue";
    let uses = |folder: &str, start: &str| paths_in(folder).iter().any(|path| path.starts_with(start));
    assert!(uses("disk", "std::fs") && uses("desktop", "wgpu::Adapter"), "this test can see an import");
    for (folder, _) in table().iter().filter(|row| !SHELLS.contains(&row.0.as_str())) {
        let paths = paths_in(folder);
        for banned in SYSTEM.split_whitespace().chain((folder != "tube").then_some("wgpu::")) {
            assert!(!paths.iter().any(|path| path.starts_with(banned)), "{folder} uses {banned}");
        }
    }
}
