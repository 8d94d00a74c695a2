//! What the checkpoints add to the brief: the last session, and work that can be got back.

use bstr::BString;
use serde::Serialize;

use super::ranked::{Details, Rank};
use crate::commands::brief::{Brief, Question, Step};
use crate::commands::install::Agent;
use crate::commands::sessions::LostWork;
use crate::report::{Voice, error, program};
use crate::workspace::checkpoints::{LastSession, Reason, Skipped};

const MOST_PATHS: usize = 4;

pub fn add_details(voice: &Voice, brief: &Brief, details: &mut Details) {
    let between = &brief.between;
    if let Some(lost) = between.lost.as_ref().filter(|_| !matches!(brief.step, Step::Question(Question::GetBack(_)))) {
        let (paths, command) = (voice.names(&lost.paths, MOST_PATHS), way_back(lost));
        let paths = match lost.branch.as_ref().filter(|_| !lost.is_of_this_checkout) {
            Some(branch) => msg!(voice, sessions::on_branch, what = paths, branch = voice.name(branch)),
            None => paths,
        };
        details.add(Rank::Step, msg!(voice, sessions::lost_label), msg!(voice, sessions::lost, paths, command));
    }
    if let Some(session) = &between.last_session {
        let here = brief.head.as_ref().and_then(|head| head.branch.as_deref());
        details.add(Rank::Session, msg!(voice, sessions::last_label), request(voice, session, here));
        if let Some(answer) = &session.answer {
            details.add(Rank::Session, msg!(voice, sessions::answer_label), voice.quote(answer, 300));
        }
    }
    if between.is_undisclosed {
        details.add(Rank::Session, msg!(voice, sessions::label), msg!(voice, sessions::recorded));
    }
    if let Some(trouble) = &between.trouble {
        let first_line = error::message(voice, trouble).lines().next().unwrap_or_default().to_owned();
        details.add(Rank::Caution, msg!(voice, sessions::label), first_line);
    }
    if !between.skipped.is_empty() {
        details.add(Rank::Background, msg!(voice, sessions::skipped_label), skipped(voice, &between.skipped));
    }
}

fn request(voice: &Voice, session: &LastSession, here: Option<&str>) -> String {
    let agent = Agent::with_id(&session.agent).map_or_else(|| voice.name(&session.agent), |it| it.title().to_owned());
    let who = match session.branch.as_deref().filter(|&branch| Some(branch) != here) {
        Some(branch) => msg!(voice, sessions::on_branch, what = agent, branch = voice.name(branch)),
        None => agent,
    };
    let (ago, request) = (voice.ago(session.at), session.request.as_ref().map(|text| voice.quote(text, 240)));
    match (request, session.has_ended) {
        (Some(request), true) => msg!(voice, sessions::was_asked, who, ago, request),
        (Some(request), false) => msg!(voice, sessions::did_not_finish, who, ago, request),
        (None, _) => msg!(voice, sessions::worked, who, ago),
    }
}

fn way_back(lost: &LostWork) -> String {
    if lost.is_stashed { "git stash pop".to_owned() } else { format!("{} recover", program()) }
}

pub fn question(voice: &Voice, lost: &LostWork) -> String {
    let (paths, command, program) = (voice.names(&lost.paths, MOST_PATHS), way_back(lost), program());
    match lost.is_stashed {
        true => msg!(voice, sessions::only_in_the_stash, paths, command, program),
        false => msg!(voice, sessions::only_in_a_checkpoint, paths, command, program),
    }
}

/// The files that were not saved, grouped by the reason.
pub fn skipped(voice: &Voice, skipped: &[Skipped]) -> String {
    let group = |reason: Reason| {
        let paths: Vec<_> = skipped.iter().filter(|it| it.reason == reason).map(|it| &it.path).collect();
        let paths = (!paths.is_empty()).then(|| voice.names(&paths, MOST_PATHS))?;
        Some(match reason {
            Reason::TooLarge => msg!(voice, sessions::too_large, paths),
            Reason::NoRoom => msg!(voice, sessions::no_room, paths),
            Reason::Ignored => msg!(voice, sessions::ignored, paths),
            Reason::Unreadable => msg!(voice, sessions::unreadable, paths),
        })
    };
    let groups = [Reason::TooLarge, Reason::NoRoom, Reason::Ignored, Reason::Unreadable].map(group);
    groups.into_iter().flatten().collect::<Vec<_>>().join(&msg!(voice, brief::clause_separator))
}

pub fn disclosure(voice: &Voice) -> String {
    format!("takeover: {}", msg!(voice, sessions::recorded))
}

/// What a stored text is, since its own path is only a digest.
pub fn text_name(voice: &Voice, originals: &[BString]) -> String {
    match originals {
        [] => msg!(voice, sessions::words),
        paths => msg!(voice, sessions::copy_of, paths = voice.names(paths, MOST_PATHS)),
    }
}

pub fn dismissed(voice: &Voice) -> String {
    msg!(voice, sessions::dismissed, program = program()) + "\n"
}

#[derive(Serialize)]
pub struct LastSessionJson {
    agent: String,
    request: Option<String>,
    answer: Option<String>,
    at: String,
}

pub fn json(voice: &Voice, brief: &Brief) -> Option<LastSessionJson> {
    let session = brief.between.last_session.as_ref()?;
    Some(LastSessionJson {
        agent: voice.name(&session.agent),
        request: session.request.as_ref().map(|text| voice.text(text)),
        answer: session.answer.as_ref().map(|text| voice.text(text)),
        at: jiff::Timestamp::try_from(session.at).unwrap_or_default().strftime("%Y-%m-%dT%H:%M:%SZ").to_string(),
    })
}
