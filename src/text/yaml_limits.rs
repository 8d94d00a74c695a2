//! Bounds on YAML, checked before the parser sees it: the parser is quadratic in the depth of brackets.

pub use crate::error::Limit;

const MAX_BYTES: usize = 256 * 1024;
const MAX_DEPTH: usize = 32;
/// Brackets times bytes. Only a full parser can tell every quote from plain text, so this bounds the parser's work
/// on input that is built to mislead the count of levels.
const MAX_WORK: usize = 1 << 29;

/// Refuses YAML that is too large or too deep to parse quickly.
pub fn check_yaml_limits(yaml: &str) -> Result<(), Limit> {
    if yaml.len() > MAX_BYTES {
        return Err(Limit::FrontMatterSize);
    }
    let brackets = memchr::memchr2_iter(b'[', b'{', yaml.as_bytes()).count();
    let mut nesting = Nesting::default();
    let too_deep = brackets.saturating_mul(yaml.len()) > MAX_WORK
        || yaml.split(['\n', '\r']).any(|line| nesting.deepest_in(line.as_bytes()) > MAX_DEPTH);
    if too_deep { Err(Limit::FrontMatterDepth) } else { Ok(()) }
}

#[derive(Default)]
struct Nesting {
    /// The columns at which the open block collections start.
    columns: Vec<usize>,
    brackets: usize,
    quote: Option<u8>,
    /// Lines indented further than this belong to a `|` or `>` scalar.
    scalar_parent: Option<usize>,
}

impl Nesting {
    fn deepest_in(&mut self, line: &[u8]) -> usize {
        let indent = line.len() - line.trim_ascii_start().len();
        if indent == line.len() || self.scalar_parent.is_some_and(|parent| indent > parent) {
            return 0;
        }
        self.scalar_parent = None;
        let (mut deepest, mut in_plain, mut token) = (0, false, indent);
        let mut bytes = line.iter().copied().enumerate().skip(indent);
        while let Some((at, byte)) = bytes.next() {
            let before_space = line.get(at + 1).is_none_or(u8::is_ascii_whitespace);
            match (self.quote, byte) {
                (Some(b'"'), b'\\') => _ = bytes.next(),
                (Some(quote), _) => self.quote = (byte != quote).then_some(quote),
                (_, b' ' | b'\t') => {}
                (_, b'#') if at == indent || line[at - 1].is_ascii_whitespace() => break,
                (_, b'"' | b'\'') if !in_plain => (self.quote, token) = (Some(byte), at),
                (_, b'&' | b'!') if !in_plain => _ = bytes.find(|(_, byte)| byte.is_ascii_whitespace()),
                (_, b'[' | b'{') if !in_plain || self.brackets > 0 => {
                    (self.brackets, in_plain) = (self.brackets + 1, false)
                }
                (_, b']' | b'}') if self.brackets > 0 => (self.brackets, in_plain) = (self.brackets - 1, false),
                (_, b',') if self.brackets > 0 => in_plain = false,
                (_, b'-' | b'?') if !in_plain && before_space => self.open_block(at),
                (_, b':') if before_space => {
                    self.open_block(token);
                    in_plain = false;
                }
                (_, b'|' | b'>') if !in_plain && self.brackets == 0 => {
                    self.scalar_parent = self.columns.last().copied();
                    break;
                }
                _ if !in_plain => (in_plain, token) = (true, at),
                _ => {}
            }
            deepest = deepest.max(self.columns.len() + self.brackets);
        }
        deepest
    }

    fn open_block(&mut self, column: usize) {
        if self.brackets == 0 {
            self.columns.truncate(self.columns.partition_point(|&open| open < column));
            self.columns.push(column);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refuses_every_kind_of_depth() {
        let indented: String = (0..40).map(|level| format!("{}a:\n", " ".repeat(level))).collect();
        for yaml in
            [format!("a: {}", "[".repeat(32)), format!("a: &x {}", "[\"]\", ".repeat(40)), "- ".repeat(40), indented]
        {
            assert_eq!(check_yaml_limits(&yaml), Err(Limit::FrontMatterDepth), "{yaml}");
        }
        assert_eq!(check_yaml_limits(&format!("a: {}", "[".repeat(31))), Ok(()));
    }

    #[test]
    fn brackets_in_text_are_not_levels() {
        let open = "[".repeat(40);
        let yaml = format!("a: '{open}'\nb: \"\\\"{open}\"\nc: it's {open}\nd: |\n  {open}\n# {open}\n");
        assert_eq!(check_yaml_limits(&yaml), Ok(()));
    }

    #[test]
    fn refuses_size_and_disguised_depth() {
        assert_eq!(check_yaml_limits(&"a".repeat(MAX_BYTES + 1)), Err(Limit::FrontMatterSize));
        let disguised = format!("a: b\n  \"\nc: {}", "[".repeat(100_000));
        assert_eq!(check_yaml_limits(&disguised), Err(Limit::FrontMatterDepth));
    }
}
