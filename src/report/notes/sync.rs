//! What `sync` sent, received and left out.

use crate::arrange::distinct;
use crate::commands::sync::{Arrival, Exchange, Fault, Parcel, REFERENCE, Withheld};
use crate::error::SyncError;
use crate::guard::Found;
use crate::report::voice::clip;
use crate::report::{Voice, leaks, lines, shell};
use crate::workspace::places::LATEST;

/// Of what a remote holds, only this many are named. All that is sent is named.
const MOST_NAMED: usize = 10;

pub fn exchange(voice: &Voice, exchange: &Exchange, is_dry_run: bool) -> String {
    let address = voice.name(shell::without_home(exchange.address.as_bytes()));
    let mut text = sent(voice, exchange, &address, is_dry_run);
    text.extend(received(voice, &exchange.intake.arrivals, is_dry_run));
    if let Some(placed) = &exchange.placed {
        text.push(msg!(voice, sync::placed, path = LATEST));
        text.extend(placed.archived.as_ref().map(|link| msg!(voice, sync::archived, archive = voice.name(&link.path))));
    }
    if exchange.sent.is_empty() && exchange.intake.arrivals.is_empty() {
        text.push(msg!(voice, sync::nothing_new, address));
    }
    text.extend(withheld(voice, exchange));
    text.extend(skipped(voice, exchange));
    lines(text)
}

fn sent(voice: &Voice, exchange: &Exchange, address: &str, is_dry_run: bool) -> Vec<String> {
    if exchange.sent.is_empty() || exchange.failure.is_some() {
        return Vec::new();
    }
    let (count, branches) = (exchange.sent.len(), branches(voice, &exchange.sent, usize::MAX));
    let masked: usize = exchange.sent.iter().map(|parcel| parcel.masked).sum();
    let what = match is_dry_run {
        true => msg!(voice, sync::would_send, count, branches),
        false => msg!(voice, sync::sent, count, branches),
    };
    let readers = msg!(voice, sync::readers, count, address, reference = REFERENCE);
    [what, readers].into_iter().chain((masked > 0).then(|| msg!(voice, sync::masked, count = masked))).collect()
}

fn received(voice: &Voice, arrivals: &[Arrival], is_dry_run: bool) -> Vec<String> {
    let of = |is_newest: bool| arrivals.iter().filter(move |it| it.is_newest == is_newest).map(|it| &it.parcel);
    let line = |is_newest: bool| {
        let (count, branches) = (of(is_newest).count(), branches(voice, of(is_newest), MOST_NAMED));
        (count > 0).then(|| match (is_dry_run, is_newest) {
            (true, true) => msg!(voice, sync::would_receive, count, branches),
            (true, false) => msg!(voice, sync::would_receive_older, count, branches),
            (false, true) => msg!(voice, sync::received, count, branches),
            (false, false) => msg!(voice, sync::received_older, count, branches),
        })
    };
    let has_unstated = !is_dry_run && of(true).any(|parcel| parcel.branch.is_none());
    let hint = has_unstated.then(|| msg!(voice, notes::restore_unstated));
    [true, false].into_iter().filter_map(line).chain(hint).collect()
}

fn withheld(voice: &Voice, exchange: &Exchange) -> Vec<String> {
    let line = |reason: Withheld| {
        let names = exchange.withheld.iter().filter(|(_, own)| *own == reason);
        let names: Vec<String> = names.map(|(name, _)| branch(voice, name)).collect();
        let branches = voice.names(&names, MOST_NAMED);
        (!names.is_empty()).then(|| match reason {
            Withheld::Dismissed => msg!(voice, sync::withheld_dismissed, branches),
            Withheld::BranchIsGone => msg!(voice, sync::withheld_gone, branches),
        })
    };
    [Withheld::Dismissed, Withheld::BranchIsGone].into_iter().filter_map(line).collect()
}

fn skipped(voice: &Voice, exchange: &Exchange) -> Vec<String> {
    let all = &exchange.intake.skipped;
    let line = |(name, fault): &(bstr::BString, Fault)| {
        let why = match fault {
            Fault::NoNote => msg!(voice, sync::no_note),
            Fault::TooLarge => msg!(voice, sync::too_large),
            Fault::NewerFormat => msg!(voice, sync::newer_format),
            Fault::FromTheFuture => msg!(voice, sync::from_the_future),
            Fault::OverBudget => msg!(voice, sync::over_budget),
        };
        msg!(voice, sync::skipped_file, name = clip(&voice.name(name), 100), why)
    };
    let heading = (!all.is_empty()).then(|| msg!(voice, sync::skipped, count = all.len()));
    let more = (all.len() > MOST_NAMED).then(|| msg!(voice, sync::skipped_more, count = all.len() - MOST_NAMED));
    heading.into_iter().chain(all.iter().take(MOST_NAMED).map(line)).chain(more).collect()
}

fn branches<'a>(voice: &Voice, parcels: impl IntoIterator<Item = &'a Parcel>, most: usize) -> String {
    let names = parcels.into_iter().map(|parcel| branch(voice, parcel.branch.as_deref().unwrap_or_default()));
    voice.names(&distinct(names), most)
}

fn branch(voice: &Voice, name: &str) -> String {
    if name.is_empty() { msg!(voice, notes::no_branch) } else { voice.text(name) }
}

pub fn refusal(voice: &Voice, found: &[Found]) -> String {
    let heading = msg!(voice, sync::refused, leaks = leaks::tally(voice, found));
    let way_out = [msg!(voice, sync::redact_first), leaks::false_alarm(voice)];
    lines([heading].into_iter().chain(leaks::listing(voice, found)).chain(way_out))
}

pub fn problem(voice: &Voice, error: &SyncError) -> String {
    let said = |message: &str| voice.sentence(&clip(&voice.name(message), 500));
    match error {
        SyncError::WhichRemote(known) if known.is_empty() => msg!(voice, sync::no_remote),
        SyncError::WhichRemote(known) => msg!(voice, sync::which_remote, remotes = voice.names(known, MOST_NAMED)),
        SyncError::Unreachable(message) => msg!(voice, sync::unreachable, message = said(message)),
        SyncError::Rejected(message) => msg!(voice, sync::rejected, message = said(message), reference = REFERENCE),
        SyncError::Busy => msg!(voice, sync::busy),
        SyncError::ForeignRef => msg!(voice, sync::foreign_ref, reference = REFERENCE),
    }
}
