//! The examples are in `examples/`. This library exists only to run the Rust code in the README and
//! the manual as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("../../../", $path))]
            struct $name;
        )*

        #[cfg(test)]
        const PAGES: &[&str] = &[$($path),*];
    };
}

pages! {
    Readme: "README.md",
    Architecture: "docs/architecture.md",
    Bots: "docs/bots.md",
    Commands: "docs/commands.md",
    Embedded: "docs/embedded.md",
    Formats: "docs/formats.md",
    Glossary: "docs/glossary.md",
    Installing: "docs/installing.md",
    MakeYourOwn: "docs/make-your-own.md",
    MoveGeneration: "docs/move-generation.md",
    PerfectClears: "docs/perfect-clears.md",
    Performance: "docs/performance.md",
    Playing: "docs/playing.md",
    Python: "docs/python.md",
    RulesFiles: "docs/rules-files.md",
    Rules: "docs/rules.md",
    Studies: "docs/studies.md",
    Timing: "docs/timing.md",
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::PAGES;

    fn root() -> &'static Path {
        Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
    }

    #[test]
    fn every_page_of_the_manual_is_listed() {
        for entry in fs::read_dir(root().join("docs")).unwrap().map(Result::unwrap) {
            let page = format!("docs/{}", entry.file_name().display());
            assert!(!entry.path().is_dir(), "{page} is a folder, which this test does not search");
            assert!(!page.ends_with(".md") || PAGES.contains(&&*page), "add {page} to `pages!`");
        }
    }

    /// Rustdoc skips a block that is marked `ignore`, or with a language such as `rs`.
    #[test]
    fn every_block_is_compiled_or_in_another_language() {
        let known = ["", "rust", "rust,no_run", "json", "python", "sh", "text", "toml"];
        for page in PAGES {
            let text = fs::read_to_string(root().join(page)).unwrap();
            for language in text.lines().filter_map(|line| line.trim().strip_prefix("```")) {
                assert!(known.contains(&language), "{page} has a block marked `{language}`");
            }
        }
    }
}
