use super::words::note::{DONE, LEXICON, NEXT, REMAINING};
use super::*;

fn shapes(text: &str) -> Vec<(Kind, &str)> {
    let shaped = tokens(text).into_iter().filter(|token| !matches!(token.kind, Kind::Word | Kind::Punct));
    shaped.map(|token| (token.kind, token.text)).collect()
}

fn tagged(text: &str, list: Tags) -> Vec<&str> {
    LEXICON.tokens(text).into_iter().filter(|token| token.is(list)).map(|token| token.text).collect()
}

#[test]
fn each_shape_is_one_token_whatever_surrounds_it() {
    for (kind, samples) in [
        (Kind::Path, &["src/oven.rs:12", "oven.py", "../a/b", "app/(shop)/[id]/page.tsx", "docs/烤箱.md", ".env"][..]),
        (Kind::Name, &["MAX_HEAT", "Oven::heat()", "preHeat", "v1.2", "T-12", "bake()"]),
        (Kind::Number, &["12", "2032-05-06", "10:30"]),
        (Kind::Hex, &["7c0ffee", "1234567", "fbeacdc"]),
        (Kind::Link, &["https://example.com/a_(b)?c=1"]),
    ] {
        for sample in samples {
            for text in [format!("See {sample}."), format!("(**{sample}**), then"), format!("在{sample}里")] {
                assert_eq!(shapes(&text), [(kind, *sample)], "{text}");
            }
        }
    }
}

#[test]
fn code_and_targets_come_without_their_marks() {
    assert_eq!(shapes("`` a`b `` [it](a b.md) `open"), [(Kind::Code, "a`b"), (Kind::Link, "a b.md")]);
    assert_eq!(shapes("7c0ffee..8c0ffee"), [(Kind::Hex, "7c0ffee"), (Kind::Hex, "8c0ffee")]);
    assert_eq!(shapes("A well-known _word_: don't, Übung... defaced"), []);
}

#[test]
fn the_longest_phrase_wins_in_any_script() {
    let text = "Abandoned, NOT  done, done; 尚未完成和完成; Сделано";
    assert_eq!(tagged(text, DONE), ["done", "完成", "Сделано"]);
    assert_eq!(tagged(text, REMAINING).len(), 2);
}

#[test]
fn a_phrase_is_never_part_of_a_name() {
    assert_eq!(tagged("next-steps, next_step, next_step.py,  `next step`", NEXT), ["next-steps", "next_step"]);
    assert!(LEXICON.whole("Next Steps").has(NEXT) && LEXICON.whole("next step!").is_empty());
}

#[test]
fn tokens_lie_in_order_on_any_text() {
    let pieces: Vec<&str> = "`¦``¦(¦)¦[¦]¦/¦.¦..¦:¦://¦_¦-¦ ¦a¦7¦md¦完¦成¦é¦’¦\\¦done¦\u{301}¦✅".split('¦').collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let text: String = (0..rng.usize(..24)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let tokens = LEXICON.tokens(&text);
        assert!(tokens.iter().all(|token| text[token.span.clone()] == *token.text), "{text}");
        assert!(tokens.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start), "{text}");
    }
}

#[test]
fn yaml_is_cut_at_its_top_level_keys() {
    let entries = yaml::entries("# Why\na: 1\n'b':\n- c: 2\n  d: 3\nbroken\n");
    let keys: Vec<_> = entries.iter().map(|entry| (entry.key, entry.line)).collect();
    assert_eq!(keys, [("", 1), ("a", 2), ("b", 3), ("", 6)]);
    assert_eq!(entries[2].value, "\n- c: 2\n  d: 3\n");
}

#[test]
fn a_plain_word_is_looked_up_as_any_other_text() {
    let lexicon = &super::words::note::LEXICON;
    let mut rng = fastrand::Rng::with_seed(1);
    for word in include_str!("../../data/words/de/note.txt").split(|c: char| !c.is_ascii_alphanumeric()) {
        let text = format!(
            "{}{}",
            &word[..word.len().saturating_sub(rng.usize(..2))],
            ["", "", "s", "EN", "2"][rng.usize(..5)]
        );
        let longest = lexicon.start_of(&text).filter(|(length, _)| *length == text.len());
        assert_eq!(lexicon.whole(&text), longest.map_or(super::Tags::NONE, |(_, tags)| tags), "{text}");
    }
}
