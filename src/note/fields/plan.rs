//! The tasks of a roadmap, a status page or a Blueprint.

use crate::note::likeness::{likeness, terms};
use crate::note::markdown::{self, Kind, after_marker, front_matter, is_lead_in};
use crate::note::outline::{Node, Outline, Role, says_nothing, words};
use crate::text::words::note::{FILLER, MINOR, URGENT};
use crate::text::{start_of, with_line_feeds};

/// One piece of planned work.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Task {
    pub text: String,
    pub line: usize,
    pub finished: bool,
    /// It has an id of the form `S1-T2`.
    pub blueprint: bool,
    /// The nearest heading above it.
    pub heading: Option<String>,
}

/// The tasks in `plan`: whatever has a checkbox, a state or a Blueprint id, and the items of sections about open or
/// finished work.
pub fn tasks(plan: &str) -> Vec<Task> {
    let plan = with_line_feeds(plan);
    let parts = front_matter::split(&plan);
    let blocks = markdown::parse(parts.body, parts.body_line);
    let outline = Outline::of(&blocks);
    let marks_its_tasks = outline.nodes.iter().any(|node| node.block.is_list_item() && node.finished().is_some());
    let task = |node: &Node| {
        let blueprint = has_blueprint_id(&node.block.text);
        let has_words = words(&node.tokens).any(|word| !word.is(FILLER | URGENT | MINOR)) && node.role().is_none();
        let is_said = (has_words || blueprint || node.block.ticked.is_some()) && !says_nothing(&node.tokens);
        let finished = state(&outline, node, blueprint, marks_its_tasks).filter(|_| is_said)?;
        let heading = outline.ancestors(node).find(|outer| outer.block.is_heading());
        let heading = heading.map(|heading| start_of(&heading.block.text, 200).to_owned());
        let text = node.text();
        Some(Task {
            text: after_marker(&text).unwrap_or(&text).to_owned(),
            line: node.block.line,
            finished,
            blueprint,
            heading,
        })
    };
    outline.nodes.iter().filter_map(task).collect()
}

/// Whether `node` is finished, if it is a task at all.
fn state(outline: &Outline, node: &Node, blueprint: bool, marks_its_tasks: bool) -> Option<bool> {
    let block = node.block;
    let marked = node.finished().filter(|_| block.kind != Kind::Paragraph || block.ticked.is_some() || blueprint);
    let headings = || outline.ancestors(node).filter(|outer| outer.block.is_heading());
    let inherited = headings().find_map(Node::finished);
    // "# Roadmap" also stands over a plan's remarks and tables, so it says little of what is in a section below it.
    let is_far_below_the_title =
        outline.section(node).is_some_and(|it| outline.is_note_title(it)) && headings().count() > 1;
    let implied = match outline.role(node) {
        Some(Role::Done) => Some(true),
        Some(Role::Steps) if is_far_below_the_title && (marks_its_tasks || block.kind == Kind::Row) => inherited,
        Some(Role::Steps) => inherited.or(Some(false)),
        Some(Role::Decisions | Role::DoNotRedo | Role::Questions | Role::Verify | Role::Blockers) if !blueprint => {
            return None;
        }
        _ => inherited,
    };
    if block.is_heading() {
        // A heading with a list under it is a milestone, which its items stand for.
        let mut content = outline.descendants(node).iter().map(|next| next.block).take_while(|next| !next.is_heading());
        let has_items = content.any(|next| next.ticked.is_some() || next.is_list_item() && !blueprint);
        return marked.or(blueprint.then_some(implied == Some(true))).filter(|_| !has_items && node.index > 0);
    }
    let is_nested = outline.parent(node).is_some_and(|parent| parent.block.is_list_item());
    let is_plain_item = block.kind != Kind::Paragraph && !is_nested && !is_lead_in(&block.text);
    let state = marked.or(implied.filter(|_| is_plain_item || blueprint)).or(blueprint.then_some(false));
    state.filter(|_| block.is_statement())
}

/// Whether `text` starts with `S<n>-T<n>`. Further on, such an id only refers to a task.
pub fn has_blueprint_id(text: &str) -> bool {
    let is_numbered = |part: &str, letter| {
        part.strip_prefix(letter)
            .is_some_and(|rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()) && rest.len() <= 4)
    };
    let mut words = start_of(text, 40).split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    let first = words.find(|word| word.contains(|c: char| c.is_ascii_alphabetic()));
    first
        .and_then(|word| word.split_once('-'))
        .is_some_and(|(stage, task)| is_numbered(stage, 'S') && is_numbered(task, 'T'))
}

/// The task that `priority` names. For a milestone, that is its first open task, or else its last.
pub fn find_task<'a>(priority: &str, tasks: &'a [Task]) -> Option<&'a Task> {
    let wanted = terms(priority);
    let mut best: Option<(usize, &Task)> = None;
    let mut last_heading = (None, 0);
    for task in tasks {
        if last_heading.0 != task.heading.as_deref() {
            last_heading =
                (task.heading.as_deref(), task.heading.as_deref().map_or(0, |heading| likeness(&wanted, heading)));
        }
        let score = likeness(&wanted, &task.text).max(last_heading.1);
        if score > 0 && best.is_none_or(|(most, known)| score > most || score == most && known.finished) {
            best = Some((score, task));
        }
    }
    best.map(|(_, task)| task)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn states(plan: &str) -> Vec<(String, bool)> {
        tasks(plan).into_iter().map(|task| (task.text, task.finished)).collect()
    }

    #[test]
    fn reads_tasks_in_any_layout() {
        for plan in [
            "- [x] Timer\n- [ ] Bell\n- A remark\n",
            "## Done\n- Timer\n## Planned\n- Bell\n## Decisions\n- [ ] Gas\n",
            "| Task | State |\n|---|---|\n| Timer | done |\n| Bell | 进行中 |\n",
            "# Roadmap\n## Spring\n- [x] Timer\n- [ ] Bell\n## Remarks\n- Every oven gets a page\n",
            "# Roadmap\n## Parts\n| Old | New |\n|---|---|\n| Dial | Knob |\n## Done\n- Timer\n## Summer\n- Bell\n",
            "# Ovens\n## Spring ✅\n- Timer\n## Summer (in progress)\n- Bell\n",
        ] {
            assert_eq!(states(plan), [("Timer".to_owned(), true), ("Bell".to_owned(), false)], "{plan}");
        }
    }

    #[test]
    fn a_blueprint_task_starts_with_its_id() {
        let found = tasks(
            "# Plan\n## 5. Tasks\n### S1-T1 Timer ✅\n### S1-T2 Bell\nWords.\n## More\n- [ ] Paint after S1-T2\n",
        );
        let flags: Vec<_> = found.iter().map(|task| (task.line, task.blueprint, task.finished)).collect();
        assert_eq!(flags, [(3, true, true), (4, true, false), (7, false, false)]);
    }

    #[test]
    fn a_priority_names_a_task_or_a_milestone() {
        let tasks = tasks("- [x] M1 Timers\n- [ ] M11 Timers\n## M2 Sound\n- [x] Bell\n- [ ] Buzzer\n- [ ] Gong\n");
        let found = |priority| find_task(priority, &tasks).map(|task| task.text.as_str());
        assert_eq!(
            [found("M1 timers"), found("Finish M2"), found("the gong")],
            [Some("M1 Timers"), Some("Buzzer"), Some("Gong")]
        );
        assert_eq!([found("M3 Timers"), found("Paint"), found("")], [None; 3]);
    }
}
