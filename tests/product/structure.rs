//! The layering of the library, as docs/architecture.md gives it.

use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn a_folder_imports_only_from_those_below_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = std::fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let cells = page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
    let folders: Vec<_> =
        cells.filter(|cell| cell.chars().all(|c| c.is_ascii_lowercase())).collect();
    assert_eq!(
        folders.len(),
        std::fs::read_dir(root.join("src")).unwrap().count() - ["lib.rs", "main.rs"].len()
    );
    for (place, folder) in folders.iter().enumerate() {
        for path in sources(&root.join("src").join(folder)) {
            let source = std::fs::read_to_string(&path).unwrap();
            let code: String =
                source.lines().filter(|line| !line.trim().starts_with("//")).collect();
            assert!(!code.contains("crate::{"), "{} hides imports in braces", path.display());
            for above in &folders[..place] {
                assert!(
                    !code.contains(&format!("crate::{above}")),
                    "{} imports {above}",
                    path.display()
                );
            }
        }
    }
}
