//! The coach's terms, which are data in assets/lessons.

use serde::Deserialize;
use std::sync::LazyLock;

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Term {
    pub name: String,
    /// Other words under which it is looked up.
    #[serde(default)]
    pub also: Vec<String>,
    pub meaning: String,
    /// The id of the lesson that teaches it, unless it is only a word of the program's.
    pub lesson: Option<String>,
}

static GLOSSARY: LazyLock<Vec<Term>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../assets/lessons/glossary.json")).expect("a test reads every term")
});

pub fn glossary() -> &'static [Term] {
    &GLOSSARY
}

impl Term {
    /// In any case, and with hyphens for spaces.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.to_lowercase().replace('-', " ");
        glossary().iter().find(|term| term.name == name || term.also.contains(&name))
    }
}
