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
/// A base beyond the end of any array.
const NO_CHILDREN: usize = 0xFF_FFFF;
/// It fills the gaps of an array, since UTF-8 has no such byte.
const UNUSED: u8 = 0xFF;

#[derive(Default)]
struct Topic {
    /// A list's place here is its bit in a set of tags.
    lists: Vec<String>,
    trie: Node,
}

#[derive(Default)]
struct Node {
    children: BTreeMap<u8, Node>,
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
        text.bytes().fold(self, |node, byte| node.children.entry(byte).or_default())
    }

    /// The double array, and the sets of tags that it indexes. Breadth first, so that the busiest nodes lie together.
    fn flatten(&self) -> Result<(Vec<u8>, Vec<u128>)> {
        let (mut queue, mut slots, mut sets) = (vec![(0, 0, self)], Slots::default(), vec![0]);
        let (mut bytes, mut at) = (Vec::new(), 0);
        while let Some(&(slot, byte, node)) = queue.get(at) {
            let base = if node.children.is_empty() { NO_CHILDREN } else { slots.take(&node.children) };
            let mut stored = (u32::try_from(base << 8)? | u32::from(byte)).to_le_bytes().to_vec();
            for set in [node.whole, node.stem] {
                let index = sets.iter().position(|&known| known == set).unwrap_or_else(|| {
                    sets.push(set);
                    sets.len() - 1
                });
                stored.extend(u16::try_from(index)?.to_le_bytes());
            }
            bytes.resize(bytes.len().max(8 * slot + 8), UNUSED);
            bytes[8 * slot..8 * slot + 8].copy_from_slice(&stored);
            queue.extend(node.children.iter().map(|(&byte, child)| (base + usize::from(byte), byte, child)));
            at += 1;
        }
        Ok((bytes, sets))
    }
}

/// The places and bases of a double array that are taken.
#[derive(Default)]
struct Slots {
    taken: Vec<bool>,
    bases: Vec<bool>,
    first_base: usize,
}

impl Slots {
    /// Takes the first base that has room for all of `children`.
    fn take(&mut self, children: &BTreeMap<u8, Node>) -> usize {
        let offsets: Vec<usize> = children.keys().map(|&byte| byte.into()).collect();
        // The root has place 0.
        let mut base = self.first_base.max(1);
        loop {
            if self.taken.len() < base + 256 {
                self.taken.resize(2 * base + 256, false);
                self.bases.resize(2 * base + 256, false);
            }
            if !self.bases[base] && offsets.iter().all(|offset| !self.taken[base + offset]) {
                break;
            }
            base += 1;
        }
        self.bases[base] = true;
        offsets.iter().for_each(|offset| self.taken[base + offset] = true);
        // Gaps far behind are given up, which keeps the search short.
        self.first_base = self.first_base.max(base.saturating_sub(32));
        base
    }
}
