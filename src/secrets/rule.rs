//! The rules that belong to no provider.

/// In order of precedence: where matches overlap, the first names the finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum General {
    PrivateKey,
    Jwt,
    UrlPassword,
    WebhookUrl,
    AuthHeader,
    CommandPassword,
    Password,
    LoginPair,
    TableCredential,
    LabelledSecret,
    PrefixedToken,
    HomePath,
}

impl General {
    pub(super) const ALL: [Self; 12] = [
        Self::PrivateKey,
        Self::Jwt,
        Self::UrlPassword,
        Self::WebhookUrl,
        Self::AuthHeader,
        Self::CommandPassword,
        Self::Password,
        Self::LoginPair,
        Self::TableCredential,
        Self::LabelledSecret,
        Self::PrefixedToken,
        Self::HomePath,
    ];

    pub(super) fn id(self) -> &'static str {
        match self {
            Self::PrivateKey => "private-key",
            Self::Jwt => "jwt",
            Self::UrlPassword => "url-password",
            Self::WebhookUrl => "webhook-url",
            Self::AuthHeader => "auth-header",
            Self::CommandPassword => "command-password",
            Self::Password => "password",
            Self::LoginPair => "login-pair",
            Self::TableCredential => "table-credential",
            Self::LabelledSecret => "labelled-secret",
            Self::PrefixedToken => "prefixed-token",
            Self::HomePath => "home-path",
        }
    }
}

/// The rule behind a match, in order of precedence. Numbers index the user's rules and the providers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rule {
    Own(usize),
    Provider(usize),
    General(General),
}
