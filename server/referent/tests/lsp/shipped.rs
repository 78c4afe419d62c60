//! The VS Code extension must start for every format, as the settings for other editors do.

use referent_prose::Format;

/// A Word file is read, but never open in a text editor.
pub fn edited_extensions() -> Vec<&'static str> {
    Format::extensions().filter(|&extension| extension != "docx").collect()
}

#[test]
fn the_vs_code_extension_names_every_format() {
    let selector = include_str!("../../../../editors/vscode/src/documents.ts");
    let menus = include_str!("../../../../editors/vscode/package.json");
    for extension in edited_extensions() {
        assert!(selector.contains(&format!("'{extension}'")), "{extension} in documents.ts");
        assert!(menus.contains(&format!("{extension}|")), "{extension} in package.json");
    }
}
