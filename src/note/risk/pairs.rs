//! Which words make which risk.

use super::Risk::{self, *};
use crate::text::Tags;
use crate::text::words::risk::*;

/// The name of a feature: how much a row says before its surroundings are weighed.
type Strength = &'static str;
/// "force push"
const ACT: Strength = "act";
/// "drop the database"
const CLEAR: Strength = "clear_pair";
/// "drop the table", which may be one in a page.
const LIKELY: Strength = "likely_pair";
/// "clear the table"
const LOOSE: Strength = "loose_pair";
/// "deploy"
const TELLING: Strength = "telling_word";
/// "deploy to Vercel"
const RELEASE: Strength = "release_pair";
/// "add the API key", which may be to a local file.
const SET_UP_SECRET: Strength = "secret_set_up";
/// "configure the firewall"
const SET_UP: Strength = "set_up";
/// "purchase", which is as often a feature of the product.
const PAYING: Strength = "paying_word";
/// "deployment"
const OPERATION: Strength = "operation";
/// "drop", with an object that no list has.
const BARE: Strength = "bare_verb";
/// "production", with a verb that no list has.
const HINT: Strength = "hint";
/// "customers", likewise.
const FAINT: Strength = "faint_hint";

/// The verbs that do something to a system, as opposed to building or reading it.
pub const OPERATES: Tags = REMOVES
    .or(VERB_EMPTY)
    .or(VERB_MIGRATE)
    .or(VERB_MOVE)
    .or(VERB_RUN)
    .or(VERB_ROTATE)
    .or(VERB_SHARE)
    .or(VERB_GRANT)
    .or(VERB_CHANGE)
    .or(VERB_RELEASE)
    .or(VERB_PUSH)
    .or(VERB_SEND)
    .or(VERB_PAY);

/// Words that make a reading by themselves.
pub const SINGLES: &[(Tags, Risk, Strength)] = &[
    (ACT_DELETION, Deletion, ACT),
    (ACT_MIGRATION, Migration, ACT),
    (ACT_PERMISSIONS, Permissions, ACT),
    (ACT_KEYS, Keys, ACT),
    (ACT_INTERFACE, PublicInterface, ACT),
    (ACT_IRREVERSIBLE, Irreversible, ACT),
    (VERB_RELEASE, Irreversible, TELLING),
    (VERB_PAY, Irreversible, PAYING),
    (OBJECT_OPERATION, Irreversible, OPERATION),
    (VERB_WRECK, Deletion, TELLING),
    (VERB_DESTROY, Deletion, BARE),
    (VERB_MIGRATE, Migration, BARE),
    (VERB_GRANT, Permissions, BARE),
    (VERB_ROTATE, Keys, BARE),
    (VERB_WITHDRAW, PublicInterface, BARE),
    (VERB_SEND, Irreversible, BARE),
    (OBJECT_SECRET, Keys, HINT),
    (OBJECT_ACCESS, Permissions, HINT),
    (OBJECT_CONTRACT.or(STAKES_CALLERS), PublicInterface, HINT),
    (OBJECT_MIGRATION.or(OBJECT_SCHEMA).or(OBJECT_STORE), Migration, HINT),
    (OBJECT_PEOPLE.or(OBJECT_VERSION), Irreversible, FAINT),
    (OBJECT_DATA.or(VERB_EMPTY), Deletion, FAINT),
    (OBJECT_ROLE.or(OBJECT_PUBLIC), Permissions, FAINT),
    (OBJECT_TOKEN, Keys, FAINT),
    (OBJECT_ENDPOINT, PublicInterface, FAINT),
    (OBJECT_LIVE.or(OBJECT_OUTLET).or(OBJECT_MONEY).or(OBJECT_MAILING).or(STAKES_FALLOUT), Irreversible, HINT),
];

const REMOVES: Tags = VERB_DESTROY.or(VERB_WITHDRAW);

/// Verbs, and their objects. Of two rows that score alike, the first names the risk.
pub const PAIRS: &[(Tags, Tags, Risk, Strength)] = &[
    (VERB_ROTATE.or(VERB_DESTROY), OBJECT_SECRET, Keys, CLEAR),
    (VERB_CHANGE.or(VERB_SHARE).or(VERB_WITHDRAW).or(VERB_SEND).or(VERB_GRANT), OBJECT_SECRET, Keys, LIKELY),
    (VERB_ROTATE, OBJECT_TOKEN, Keys, LIKELY),
    (VERB_MOVE.or(VERB_OPEN).or(VERB_PUSH), OBJECT_SECRET, Keys, LOOSE),
    (VERB_CHANGE.or(VERB_SHARE).or(REMOVES), OBJECT_TOKEN, Keys, LOOSE),
    (VERB_GRANT.or(VERB_ROTATE).or(REMOVES), OBJECT_ACCESS, Permissions, CLEAR),
    (VERB_OPEN.or(VERB_CHANGE).or(VERB_MOVE).or(VERB_SHARE), OBJECT_ACCESS, Permissions, LIKELY),
    (VERB_GRANT.or(VERB_ROTATE).or(VERB_WITHDRAW), OBJECT_ROLE, Permissions, LIKELY),
    (VERB_OPEN.or(VERB_GRANT).or(VERB_CHANGE).or(VERB_SHARE), OBJECT_PUBLIC, Permissions, LIKELY),
    (VERB_OPEN.or(VERB_CHANGE).or(VERB_SHARE).or(VERB_DESTROY), OBJECT_ROLE, Permissions, LOOSE),
    (REMOVES.or(VERB_CHANGE), STAKES_CALLERS, PublicInterface, LIKELY),
    (REMOVES, OBJECT_CONTRACT, PublicInterface, CLEAR),
    (REMOVES, OBJECT_ENDPOINT, PublicInterface, LIKELY),
    (VERB_CHANGE.or(VERB_MOVE).or(OBJECT_REQUIRED), OBJECT_CONTRACT, PublicInterface, LIKELY),
    (VERB_CHANGE.or(VERB_MOVE).or(OBJECT_REQUIRED), OBJECT_ENDPOINT, PublicInterface, LOOSE),
    (REMOVES, OBJECT_PUBLIC.or(OBJECT_VERSION).or(OBJECT_OUTLET), PublicInterface, LOOSE),
    (VERB_DESTROY.or(VERB_EMPTY), OBJECT_STORE, Deletion, CLEAR),
    (VERB_DESTROY, OBJECT_DATA.or(OBJECT_PEOPLE).or(OBJECT_DOMAIN).or(OBJECT_MIGRATION), Deletion, LIKELY),
    (VERB_DESTROY.or(VERB_EMPTY), OBJECT_LIVE, Deletion, LIKELY),
    (VERB_EMPTY, OBJECT_DATA.or(OBJECT_PEOPLE), Deletion, LOOSE),
    (VERB_RUN.or(VERB_RELEASE).or(VERB_PUSH), OBJECT_MIGRATION, Migration, CLEAR),
    (VERB_MIGRATE, OBJECT_STORE.or(OBJECT_SCHEMA).or(OBJECT_LIVE), Migration, CLEAR),
    (VERB_MIGRATE, OBJECT_DATA.or(OBJECT_PEOPLE), Migration, LIKELY),
    (VERB_MOVE, OBJECT_STORE.or(OBJECT_LIVE), Migration, LIKELY),
    (VERB_CHANGE.or(VERB_MOVE).or(VERB_RUN).or(VERB_OPEN), OBJECT_SCHEMA, Migration, LIKELY),
    (VERB_MOVE, OBJECT_DATA.or(OBJECT_PEOPLE), Migration, LOOSE),
    (VERB_CHANGE.or(VERB_WITHDRAW).or(VERB_RUN), OBJECT_STORE, Migration, LOOSE),
    (VERB_WITHDRAW, OBJECT_PEOPLE, Permissions, LOOSE),
    (VERB_WITHDRAW, STAKES_SYSTEM, Irreversible, LOOSE),
    (VERB_CHANGE, OBJECT_MONEY, Irreversible, LOOSE),
    (VERB_RUN, OBJECT_PEOPLE.or(OBJECT_MAILING), Irreversible, LOOSE),
    (VERB_RELEASE.or(VERB_PUSH), OBJECT_LIVE.or(OBJECT_OUTLET).or(OBJECT_FORCE), Irreversible, CLEAR),
    (VERB_RELEASE.or(OBJECT_OPERATION), OBJECT_HOST.or(OBJECT_LIVE).or(OBJECT_OUTLET), Irreversible, RELEASE),
    (VERB_RUN, OBJECT_OPERATION, Irreversible, LIKELY),
    (VERB_SET_UP, OBJECT_SECRET, Keys, SET_UP_SECRET),
    (VERB_SET_UP, OBJECT_SETTING, Keys, SET_UP),
    (VERB_SET_UP, OBJECT_ACCESS.or(OBJECT_ROLE), Permissions, SET_UP),
    (VERB_SET_UP, OBJECT_LIVE, Irreversible, SET_UP),
    (VERB_PUSH, OBJECT_HOST, Irreversible, SET_UP),
    (VERB_RELEASE, OBJECT_VERSION.or(OBJECT_PEOPLE), Irreversible, LIKELY),
    (VERB_PUSH, OBJECT_VERSION.or(OBJECT_PEOPLE).or(OBJECT_MAILING), Irreversible, LOOSE),
    (VERB_RUN.or(VERB_CHANGE).or(VERB_WITHDRAW).or(VERB_SHARE), OBJECT_LIVE, Irreversible, LIKELY),
    (VERB_CHANGE.or(VERB_MOVE), OBJECT_DOMAIN, Irreversible, LIKELY),
    (VERB_SEND, OBJECT_PEOPLE.or(OBJECT_MAILING), Irreversible, LIKELY),
    (VERB_PAY, OBJECT_PEOPLE.or(OBJECT_MONEY), Irreversible, CLEAR),
    (VERB_RUN.or(VERB_SEND).or(VERB_SHARE).or(VERB_MOVE), OBJECT_MONEY, Irreversible, LIKELY),
];
