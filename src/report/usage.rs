//! What is wrong with a command line. The parser finds it, but speaks only English.

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

use super::{Voice, error};

pub fn text(voice: &Voice, misuse: &Error) -> String {
    // The details quote the arguments, and one of them may be a secret.
    let detail = |kind| match misuse.get(kind)? {
        ContextValue::String(one) => Some(voice.text(one)).filter(|one| !one.is_empty()),
        ContextValue::Strings(several) if !several.is_empty() => Some(voice.names(several, usize::MAX)),
        _ => None,
    };
    let argument = detail(ContextKind::InvalidArg).or_else(|| detail(ContextKind::InvalidSubcommand));
    let (value, other) = (detail(ContextKind::InvalidValue), detail(ContextKind::PriorArg));
    let mut message = match (misuse.kind(), argument, value, other) {
        (ErrorKind::InvalidUtf8, ..) => msg!(voice, error::argument_not_text),
        (_, None, ..) => msg!(voice, error::misused),
        (ErrorKind::InvalidSubcommand, Some(command), ..) => msg!(voice, error::unknown_command, command),
        (ErrorKind::MissingRequiredArgument, Some(argument), ..) => msg!(voice, error::argument_missing, argument),
        (_, Some(argument), _, Some(other)) if argument == other => msg!(voice, error::argument_repeated, argument),
        (_, Some(argument), _, Some(other)) => msg!(voice, error::arguments_conflict, argument, other),
        (_, Some(argument), Some(value), _) => msg!(voice, error::value_invalid, argument, value),
        (ErrorKind::InvalidValue | ErrorKind::TooFewValues, Some(argument), ..) => {
            msg!(voice, error::value_missing, argument)
        }
        (_, Some(argument), ..) => msg!(voice, error::unexpected_argument, argument),
    };
    if let Some(values) = detail(ContextKind::ValidValue) {
        message += &msg!(voice, error::choices, values);
    }
    // The most similar comes last.
    let similar_command = match misuse.get(ContextKind::SuggestedSubcommand) {
        Some(ContextValue::Strings(commands)) => commands.last().cloned(),
        _ => None,
    };
    if let Some(similar) = detail(ContextKind::SuggestedArg).or(similar_command) {
        message += &msg!(voice, error::suggestion, similar);
    }
    error::labelled(voice, &format!("{message}\n{}", msg!(voice, error::see_help)))
}
