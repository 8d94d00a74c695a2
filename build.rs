//! Turns the message catalogues into Rust, so that a missing message, slot or translation fails the build.

#[path = "build/secrets.rs"]
mod secrets;
#[path = "build/words.rs"]
mod words;

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const CATALOGUES: &str = "src/report/messages";
/// In the order of `Lang`.
const LANGUAGES: [&str; 2] = ["en", "zh"];
/// Its messages belong to the parser's commands and arguments, and are looked up by their names.
const HELP: &str = "help";

type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// The text of each message, by topic and key.
type Catalogue = BTreeMap<(String, String), String>;

fn main() -> Result<()> {
    words::compile()?;
    secrets::compile()?;
    println!("cargo::rerun-if-changed={CATALOGUES}");
    let catalogues = LANGUAGES.into_iter().map(read_catalogue).collect::<Result<Vec<_>>>()?;
    let mut modules = BTreeMap::<&str, String>::new();
    let mut help = String::new();
    for id @ (topic, key) in catalogues.iter().flat_map(Catalogue::keys).collect::<BTreeSet<_>>() {
        let mut translations = Vec::new();
        for (language, catalogue) in LANGUAGES.iter().zip(&catalogues) {
            let text = catalogue.get(id).ok_or_else(|| format!("{language}/{topic}.txt lacks `{key}`"))?;
            translations.push(marked(text));
        }
        let slots = &translations[0].1;
        if translations.iter().any(|(_, own)| own != slots) {
            return Err(format!("`{key}` in {topic}.txt has other slots in one language than in another").into());
        }
        let fields: String = slots.iter().map(|slot| format!("pub {slot}: T,")).collect();
        let values: String = slots.iter().map(|slot| format!("({slot:?}, &self.{slot}),")).collect();
        let texts = translations.iter().map(|(text, _)| text.as_str()).collect::<Vec<_>>().join("\u{1}");
        if topic == HELP {
            write!(help, "({key:?}, {texts:?}),")?;
            continue;
        }
        let (parameter, bounded) = if slots.is_empty() { ("", "") } else { ("<T>", "<T: std::fmt::Display>") };
        writeln!(
            modules.entry(topic).or_default(),
            "pub struct {key}{parameter} {{ {fields} }} impl{bounded} {key}{parameter} {{ \
             pub fn say(&self, lang: Lang) -> String {{ fill({texts:?}, lang, &[{values}]) }} }}"
        )?;
    }
    let code: String =
        modules.iter().map(|(topic, items)| format!("pub mod {topic} {{ use super::*;\n{items}}}\n")).collect();
    let code = format!("{code}static HELP: &[(&str, &str)] = &[{help}];");
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("messages.rs"), code)?)
}

fn read_catalogue(language: &str) -> Result<Catalogue> {
    let mut catalogue = Catalogue::new();
    for entry in fs::read_dir(Path::new(CATALOGUES).join(language))? {
        let path = entry?.path();
        let Some(topic) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".txt")) else { continue };
        for line in fs::read_to_string(&path)?.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (key, text) = line.split_once(" =").ok_or_else(|| format!("{path:?}: `{line}` is no `key = text`"))?;
            let text = text.trim_ascii().replace("\\n", "\n").replace("\\s", " ");
            if catalogue.insert((topic.to_owned(), key.to_owned()), text).is_some() {
                return Err(format!("{path:?} has `{key}` twice").into());
            }
        }
    }
    Ok(catalogue)
}

/// A text with each slot between two zero bytes, and the names of its slots. Braces around anything else are text.
fn marked(mut text: &str) -> (String, BTreeSet<&str>) {
    let (mut marked, mut slots) = (String::new(), BTreeSet::new());
    let is_name = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    while let Some((before, parts, after)) = text.match_indices('{').find_map(|(at, _)| {
        let (inside, after) = text[at + 1..].split_once('}')?;
        let parts: Vec<&str> = inside.split('|').collect();
        (is_name(parts[0]) && matches!(parts.len(), 1 | 3)).then(|| (&text[..at], parts, after))
    }) {
        marked += &format!("{before}\0{}\0", parts.join("|"));
        slots.insert(parts[0]);
        text = after;
    }
    (marked + text, slots)
}
