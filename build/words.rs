//! Compiles `data/words/LANGUAGE/TOPIC.txt` into one trie a topic, so that a lexicon costs nothing at start-up.
//! `src/text/lexicon.rs` describes the files and walks the tries.

#[path = "../src/text/chars.rs"]
#[allow(dead_code, reason = "the program uses the rest")]
mod chars;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use super::Result;

const WORDS: &str = "data/words";

#[derive(Default)]
struct Topic {
    /// A list's place here is its bit in a set of tags.
    lists: Vec<String>,
    trie: Node,
}

#[derive(Default)]
struct Node {
    children: BTreeMap<char, Node>,
    /// The lists that have the phrase which ends here.
    whole: u128,
    /// The lists that have it with any ending.
    stem: u128,
}

pub fn compile() -> Result<()> {
    println!("cargo::rerun-if-changed={WORDS}");
    let out = Path::new(&env::var("OUT_DIR")?).to_owned();
    let mut files = Vec::new();
    for language in fs::read_dir(WORDS)?.flatten().filter(|entry| entry.path().is_dir()) {
        files.extend(fs::read_dir(language.path())?.flatten().map(|file| file.path()));
    }
    files.sort();
    let mut topics = BTreeMap::<String, Topic>::new();
    for path in &files {
        let Some(name) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".txt")) else { continue };
        let is_english = path.parent().is_some_and(|folder| folder.ends_with("en"));
        let topic = topics.entry(name.replace('-', "_")).or_default();
        topic.add(&fs::read_to_string(path)?, is_english).map_err(|problem| format!("{path:?}: {problem}"))?;
    }
    let mut code = String::new();
    for (name, topic) in &topics {
        let (nodes, sets) = topic.trie.flatten()?;
        fs::write(out.join(format!("{name}.trie")), nodes)?;
        writeln!(code, "pub mod {name} {{ use crate::text::{{Lexicon, Tags}};")?;
        let trie = format!(r#"include_bytes!(concat!(env!("OUT_DIR"), "/{name}.trie"))"#);
        writeln!(code, "pub static LEXICON: Lexicon = Lexicon::new({trie}, &{sets:?});")?;
        for (bit, list) in topic.lists.iter().enumerate() {
            writeln!(code, "pub const {list}: Tags = Tags::bit({bit});")?;
        }
        code += "}\n";
    }
    Ok(fs::write(out.join("words.rs"), code)?)
}

impl Topic {
    fn add(&mut self, file: &str, is_english: bool) -> Result<()> {
        let mut tag = None;
        for line in file.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')) {
            if let Some(list) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
                tag = Some(self.tag_of(&list.to_ascii_uppercase().replace(['.', '-'], "_"))?);
                continue;
            }
            let tag = tag.ok_or("a phrase comes before the first [list]")?;
            for phrase in line.split(',').map(str::trim).filter(|phrase| !phrase.is_empty()) {
                let folded: String = phrase.chars().map(chars::fold_char).collect();
                let node = self.trie.descend(&folded.split_whitespace().collect::<Vec<_>>().join(" "));
                *(if phrase.ends_with('*') { &mut node.stem } else { &mut node.whole }) |= tag;
                if is_english && phrase.len() > 2 && phrase.ends_with(|c: char| c.is_ascii_alphabetic()) {
                    node.descend("s").whole |= tag;
                }
            }
        }
        Ok(())
    }

    fn tag_of(&mut self, list: &str) -> Result<u128> {
        let bit = self.lists.iter().position(|known| known == list).unwrap_or_else(|| {
            self.lists.push(list.to_owned());
            self.lists.len() - 1
        });
        Ok(1_u128.checked_shl(bit.try_into()?).ok_or("a topic holds at most 128 lists")?)
    }
}

impl Node {
    fn descend(&mut self, text: &str) -> &mut Node {
        text.chars().fold(self, |node, c| node.children.entry(c).or_default())
    }

    /// The nodes breadth first, so that siblings lie together (`a` to `z` first), and the sets of tags that they index.
    fn flatten(&self) -> Result<(Vec<u8>, Vec<u128>)> {
        let (mut queue, mut bytes, mut sets) = (vec![('\0', self)], Vec::new(), vec![0]);
        let mut at = 0;
        while let Some(&(c, node)) = queue.get(at) {
            bytes.extend(u32::from(c).to_le_bytes());
            bytes.extend(u32::try_from(queue.len())?.to_le_bytes());
            bytes.extend(u16::try_from(node.children.len())?.to_le_bytes());
            for set in [node.whole, node.stem] {
                let index = sets.iter().position(|&known| known == set).unwrap_or_else(|| {
                    sets.push(set);
                    sets.len() - 1
                });
                bytes.extend(u16::try_from(index)?.to_le_bytes());
            }
            let (letters, others): (Vec<_>, Vec<_>) =
                node.children.iter().map(|(&c, child)| (c, child)).partition(|(c, _)| c.is_ascii_lowercase());
            bytes.extend(letters.iter().map(|&(c, _)| 1 << (c as u8 - b'a')).sum::<u32>().to_le_bytes());
            queue.extend(letters.into_iter().chain(others));
            at += 1;
        }
        Ok((bytes, sets))
    }
}
