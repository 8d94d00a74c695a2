//! Looks for many symbols in one pass over a file.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use aho_corasick::{AhoCorasick, MatchKind};
use bstr::{BString, ByteSlice};

use crate::cores;
use crate::error::{Error, Result};
use crate::text::code::{self, Role, is_word_byte, without_layout};

/// A larger file is data, or was generated.
pub const LARGEST_FILE: u64 = 4 << 20;
/// Further occurrences of a word in one file are not examined.
const MOST_OCCURRENCES: usize = 200;
const MOST_DEFINITIONS: usize = 8;
const FILES_PER_THREAD: usize = 200;
/// A shorter definition, such as `x = 1`, looks like too many others to be known under another name.
const SHORTEST_RECOGNISABLE: usize = 8;

/// The most that one file does with a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub role: Role,
    /// Of its definitions there, without their layout.
    pub digest: u64,
}

/// By the symbol's position in the search.
pub type Sightings = HashMap<usize, Sighting>;

pub struct Search {
    matcher: AhoCorasick,
    words: Vec<String>,
    /// The words of each symbol: `Cart.sync` has two. The last is its own name.
    symbols: Vec<Vec<usize>>,
    /// For each word, the symbols whose own name it is.
    named: Vec<Vec<usize>>,
}

impl Search {
    pub fn new<'n>(names: impl IntoIterator<Item = &'n str>) -> Result<Search> {
        let (mut words, mut positions, mut symbols) = (Vec::new(), HashMap::new(), Vec::<Vec<usize>>::new());
        for name in names {
            let parts = name.split(|c: char| c.is_ascii() && !is_word_byte(c as u8)).filter(|part| !part.is_empty());
            let position = |part: &'n str| {
                *positions.entry(part).or_insert_with(|| {
                    words.push(part.to_owned());
                    words.len() - 1
                })
            };
            symbols.push(parts.map(position).collect());
        }
        let mut named = vec![Vec::new(); words.len()];
        for (symbol, own) in symbols.iter().enumerate().filter_map(|(symbol, parts)| Some((symbol, *parts.last()?))) {
            named[own].push(symbol);
        }
        let matcher = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(&words);
        Ok(Search { matcher: matcher.map_err(|_| Error::Bug)?, words, symbols, named })
    }

    fn whole_words<'t>(&'t self, text: &'t [u8]) -> impl Iterator<Item = (usize, Range<usize>)> {
        let is_edge = |at: Option<usize>| at.and_then(|at| text.get(at)).is_none_or(|&byte| !is_word_byte(byte));
        let found = self.matcher.find_iter(text).map(|found| (found.pattern().as_usize(), found.range()));
        found.filter(move |(_, range)| is_edge(range.start.checked_sub(1)) && is_edge(Some(range.end)))
    }

    fn occurrences(&self, code: &[u8]) -> HashMap<usize, Vec<Range<usize>>> {
        let mut occurrences = HashMap::<usize, Vec<_>>::new();
        for (word, range) in self.whole_words(code) {
            let ranges = occurrences.entry(word).or_default();
            ranges.extend((ranges.len() < MOST_OCCURRENCES).then_some(range));
        }
        occurrences
    }

    /// The symbols that a file's code has. A qualifier may be in the code too, or name the file or a folder above it.
    pub fn in_file(&self, path: &[u8], text: &[u8]) -> Sightings {
        let mut sightings = Sightings::new();
        let is_binary = text[..text.len().min(8000)].contains(&0);
        if is_binary || !self.whole_words(text).any(|(word, _)| !self.named[word].is_empty()) {
            return sightings;
        }
        let code = code::without_comments(path, text);
        let occurrences = self.occurrences(&code);
        let is_near = |word: &usize| {
            let mut parts = path.split(|byte| b"/.".contains(byte));
            occurrences.contains_key(word) || parts.any(|part| part.eq_ignore_ascii_case(self.words[*word].as_bytes()))
        };
        for (&word, ranges) in &occurrences {
            let mut seen = None;
            for &symbol in self.named[word].iter().filter(|&&symbol| self.symbols[symbol].iter().all(is_near)) {
                sightings.insert(symbol, *seen.get_or_insert_with(|| sighting(&code, ranges)));
            }
        }
        sightings
    }

    /// Each of `paths` below `root` that has any of the symbols.
    pub fn on_disk<'p>(&self, root: &Path, paths: &[&'p BString]) -> Vec<(&'p BString, Sightings)> {
        let search = |paths: &[&'p BString]| -> Vec<_> {
            let each = paths
                .iter()
                .filter_map(|&path| Some((path, self.in_file(path, &read_regular(&root.join(path.to_path_lossy()))?))));
            each.filter(|(_, sightings)| !sightings.is_empty()).collect()
        };
        cores::in_shares(paths, FILES_PER_THREAD, search).into_iter().flatten().collect()
    }

    /// The word in `new` that has the definition which `symbol` had in `old`, and that `old` lacks.
    pub fn new_name(&self, symbol: usize, path: &[u8], old: &[u8], new: &[u8]) -> Option<String> {
        let (old, new) = (code::without_comments(path, old), code::without_comments(path, new));
        let own = *self.symbols.get(symbol)?.last()?;
        let (role, ranges) = strongest(&old, self.occurrences(&old).get(&own)?);
        let shape = |code: &[u8], word: &Range<usize>| -> Vec<u8> {
            without_layout(&code[code::extent(code, word)].replace(&code[word.clone()], "")).collect()
        };
        let wanted = Some(shape(&old, ranges.first()?)).filter(|shape| shape.len() >= SHORTEST_RECOGNISABLE)?;
        let known: HashSet<&[u8]> = words(&old).map(|word| &old[word]).collect();
        let mut unfamiliar = words(&new).filter(|word| !known.contains(&new[word.clone()]));
        let heir = unfamiliar.find(|word| code::role(&new, word) == role && shape(&new, word) == wanted)?;
        Some(new[heir].to_str_lossy().into_owned())
    }
}

/// `None` for a link, a device or a huge file. This is what a search of a big tree spends its time on.
pub(super) fn read_regular(path: &Path) -> Option<Vec<u8>> {
    let metadata = fs::symlink_metadata(path).ok().filter(|it| it.is_file() && it.len() <= LARGEST_FILE)?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    fs::File::open(path).ok()?.take(metadata.len()).read_to_end(&mut bytes).ok().map(|_| bytes)
}

fn words(code: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    code.split(|&byte| !is_word_byte(byte)).filter_map(move |word| {
        let range = at..at + word.len();
        at = range.end + 1;
        (!word.is_empty()).then_some(range)
    })
}

/// The strongest role that a word has at any of `ranges`, and where it has it.
fn strongest(code: &[u8], ranges: &[Range<usize>]) -> (Role, Vec<Range<usize>>) {
    let roles: Vec<Role> = ranges.iter().map(|range| code::role(code, range)).collect();
    let best = roles.iter().copied().max().unwrap_or(Role::Use);
    (best, ranges.iter().zip(roles).filter(|(_, role)| *role == best).map(|(range, _)| range.clone()).collect())
}

fn sighting(code: &[u8], ranges: &[Range<usize>]) -> Sighting {
    let (role, ranges) = strongest(code, ranges);
    let mut hasher = DefaultHasher::new();
    for range in ranges.iter().take(MOST_DEFINITIONS).filter(|_| role > Role::Use) {
        hasher.write(&without_layout(&code[code::extent(code, range)]).collect::<Vec<u8>>());
    }
    Sighting { role, digest: hasher.finish() }
}

/// Whether the code of one file has a symbol.
pub fn has_symbol(path: &[u8], text: &[u8], name: &str) -> bool {
    Search::new([name]).is_ok_and(|search| !search.in_file(path, text).is_empty())
}
