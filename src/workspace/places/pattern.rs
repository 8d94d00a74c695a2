//! The patterns of `data/places.txt`. A compiled glob set would cost more than a whole quiet hook.

use bstr::ByteSlice;

const PLACES: &str = include_str!("../../../data/places.txt");

/// The words under `[name]`.
pub(super) fn section(name: &str) -> impl Iterator<Item = &'static str> {
    let mut headers = memchr::memchr_iter(b'[', PLACES.as_bytes());
    let rest = headers.find_map(|at| PLACES[at + 1..].strip_prefix(name)?.strip_prefix(']')).unwrap_or_default();
    rest[..rest.find('[').unwrap_or(rest.len())]
        .lines()
        .filter(|line| !line.starts_with('#'))
        .flat_map(str::split_ascii_whitespace)
}

/// Whether `name` fits a pattern in which `*` stands for anything. ASCII letters match in either case.
pub(super) fn fits(pattern: &[u8], name: &[u8]) -> bool {
    let Some((start, rest)) = pattern.iter().position(|&byte| byte == b'*').map(|star| pattern.split_at(star)) else {
        return name.eq_ignore_ascii_case(pattern);
    };
    let Some((_, tail)) = name.split_at_checked(start.len()).filter(|(it, _)| it.eq_ignore_ascii_case(start)) else {
        return false;
    };
    let may_go_on = |at: usize| {
        rest.get(1).is_none_or(|&next| next == b'*' || tail.get(at).is_some_and(|it| it.eq_ignore_ascii_case(&next)))
    };
    rest.len() == 1 || (0..=tail.len()).any(|at| may_go_on(at) && fits(&rest[1..], &tail[at..]))
}

/// Whether a whole path, from the root, fits a pattern that is spelled as on disk.
pub(super) fn spells(pattern: &str, path: &[u8]) -> bool {
    let mut parts = path.split(|&byte| byte == b'/');
    pattern.split('/').all(|wanted| parts.next().is_some_and(|part| fits(wanted.as_bytes(), part)))
        && parts.next().is_none()
}

/// One bit for each pair of neighbouring bytes. A path that lacks a bit of a pattern cannot match it, and most do.
fn pairs(text: &[u8]) -> u128 {
    let literal = text.windows(2).filter(|pair| !matches!(pair, [b'*' | b'/', _] | [_, b'*' | b'/']));
    literal.fold(0, |bits, pair| bits | 1 << (pair[0].wrapping_mul(37).wrapping_add(pair[1]) % 128))
}

/// Rules out most paths in one pass. It has two bits for three bytes of each pattern, which a path must have to match it.
pub(super) struct Sieve([u64; 256]);

impl Sieve {
    pub fn all_of(names: &[&str]) -> Sieve {
        let mut bits = [0; 256];
        for pattern in names.iter().flat_map(|name| section(name)) {
            let literals = pattern.as_bytes().split(|byte| matches!(byte, b'*' | b'/'));
            let Some(start) = literals.max_by_key(|it| it.len()).and_then(<[u8]>::first_chunk) else {
                return Sieve([!0; 256]);
            };
            let (word, own) = Sieve::place(*start);
            bits[word] |= own;
        }
        Sieve(bits)
    }

    /// Beyond ASCII, a letter's two cases differ in more than a bit, so such a path always passes.
    pub fn passes(&self, path: &[u8]) -> bool {
        let is_known = |(word, bits): (usize, u64)| self.0[word] & bits == bits;
        !path.is_ascii() || path.windows(3).any(|it| is_known(Sieve::place([it[0], it[1], it[2]])))
    }

    #[inline]
    fn place([one, two, three]: [u8; 3]) -> (usize, u64) {
        let hash = u32::from_le_bytes([fold(one), fold(two), fold(three), 0]).wrapping_mul(0x9e37_79b9) >> 12;
        (hash as usize >> 12, 1 << (hash % 64) | 1 << (hash / 64 % 64))
    }
}

fn fold(byte: u8) -> u8 {
    if matches!(byte, b'_' | b' ') { b'-' } else { byte.to_ascii_lowercase() }
}

/// Patterns that are spelled as on disk, in the order of their sections.
pub(super) struct Spelled(Vec<(u128, &'static str)>);

impl Spelled {
    pub fn all_of(names: &[&str]) -> Spelled {
        Spelled(names.iter().flat_map(|name| section(name)).map(|it| (Folded::new(it.as_bytes()).pairs, it)).collect())
    }

    /// Of the first that `path` spells.
    pub fn position(&self, path: &[u8], folded: &Folded) -> Option<usize> {
        self.0.iter().position(|&(pairs, pattern)| folded.has(pairs) && spells(pattern, path))
    }
}

/// A path in the form that patterns are written for.
pub(super) struct Folded {
    text: Vec<u8>,
    /// Where the file's name starts.
    name: usize,
    /// Where its extension starts.
    extension: usize,
    pairs: u128,
}

impl Folded {
    pub fn new(path: &[u8]) -> Folded {
        let lowered = (!path.is_ascii()).then(|| path.to_str_lossy().to_lowercase());
        let text: Vec<u8> = lowered.as_ref().map_or(path, String::as_bytes).iter().copied().map(fold).collect();
        let name = text.rfind_byte(b'/').map_or(0, |slash| slash + 1);
        let extension = text.rfind_byte(b'.').filter(|&dot| dot >= name).unwrap_or(text.len());
        Folded { name, extension, pairs: pairs(&text), text }
    }

    fn has(&self, pairs: u128) -> bool {
        pairs & !self.pairs == 0
    }

    pub fn folders(&self) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
        self.text[..self.name.saturating_sub(1)].split(|&byte| byte == b'/')
    }

    pub fn name(&self) -> &[u8] {
        &self.text[self.name..]
    }

    /// The name without its extension.
    pub fn stem(&self) -> &[u8] {
        &self.text[self.name..self.extension]
    }
}

pub(super) struct Pattern {
    folders: Vec<&'static [u8]>,
    /// Empty for a folder with all below it.
    name: &'static [u8],
    pairs: u128,
}

impl Pattern {
    pub fn all_of(name: &str) -> Vec<Pattern> {
        let parse = |pattern: &'static str| {
            let (folders, name) = pattern.rsplit_once('/').unwrap_or(("", pattern));
            let folders = folders.split_terminator('/').map(str::as_bytes).collect();
            Pattern { folders, name: name.as_bytes(), pairs: pairs(pattern.as_bytes()) }
        };
        section(name).map(parse).collect()
    }

    /// Whether a pattern for names fits a folder above the file.
    #[inline]
    pub fn names_a_folder(&self, path: &Folded) -> bool {
        path.has(self.pairs) && path.folders().any(|folder| fits(self.name, folder))
    }

    /// `name` is the file's name, or its stem where any prose will do.
    #[inline]
    pub fn matches(&self, path: &Folded, name: &[u8]) -> bool {
        path.has(self.pairs) && self.spells(path, name)
    }

    fn spells(&self, path: &Folded, name: &[u8]) -> bool {
        let ends_above = |levels: usize| {
            let mut folders = path.folders().rev().skip(levels);
            self.folders.iter().rev().all(|wanted| folders.next().is_some_and(|folder| fits(wanted, folder)))
        };
        match self.name {
            [] => (0..path.folders().count()).any(ends_above),
            _ => fits(self.name, name) && ends_above(0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_means_what_it_does_in_a_regex() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let mut draw = |letters: &[char], most| {
                (0..random.usize(..most)).map(|_| *random.choice(letters).unwrap()).collect::<String>()
            };
            let (pattern, name) = (draw(&['a', 'b', '*'], 5), draw(&['a', 'B', '好'], 5));
            let expected = regex::Regex::new(&format!("(?i)^{}$", pattern.replace('*', ".*"))).unwrap().is_match(&name);
            assert_eq!(fits(pattern.as_bytes(), name.as_bytes()), expected, "{pattern} {name}");
        }
    }
}
