use std::time::Duration;

use reqwest::Url;

/// A shorter shared secret gets a warning. Anybody who has one token can try secrets against it offline.
const MIN_SECRET_BYTES: usize = 32;

/// How accounts' tokens are verified. With nothing set, they are not.
#[derive(Clone)]
#[non_exhaustive]
pub struct JwtSettings {
    /// A Supabase project's URL. It stands for that project's key list, issuer and audience.
    pub supabase_url: Option<String>,
    /// Where the issuer lists its ES256 and RS256 keys.
    pub jwks_url: Option<String>,
    /// The shared secret of HS256 tokens.
    pub secret: Option<String>,
    /// The `iss` that a token must have.
    pub issuer: Option<String>,
    /// The `aud` that a token must have.
    pub audience: Option<String>,
    /// The claim that holds the player's name. Dots lead into an object.
    pub name_claim: Option<String>,
    /// How long a key list is used before it is fetched again.
    pub refresh_after: Duration,
    /// The least time between two fetches, however many tokens name an unknown key.
    pub retry_after: Duration,
}

impl Default for JwtSettings {
    fn default() -> Self {
        Self {
            supabase_url: None,
            jwks_url: None,
            secret: None,
            issuer: None,
            audience: None,
            name_claim: None,
            refresh_after: Duration::from_secs(600),
            retry_after: Duration::from_secs(30),
        }
    }
}

/// Why sign-in cannot work with some settings.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SettingsError {
    /// A URL is not one.
    #[error("{0:?} is not an http:// or https:// URL")]
    Url(String),
    /// The shared secret is empty.
    #[error("the JWT secret is empty")]
    EmptySecret,
    /// There are rules for tokens, and nothing to verify them with.
    #[error("a JWT issuer, audience or name claim needs a Supabase URL, a JWKS URL or a secret")]
    NoKeys,
    /// The HTTP client did not start.
    #[error("cannot set up HTTPS for the key list: {0}")]
    Client(String),
}

impl JwtSettings {
    /// Checks the settings, and fills in what the Supabase URL stands for.
    pub(crate) fn resolve(mut self) -> Result<Option<Self>, SettingsError> {
        if let Some(project) = &self.supabase_url {
            let project = parse_url(project)?;
            let project = project.as_str().trim_end_matches('/').trim_end_matches("/auth/v1");
            let issuer = format!("{project}/auth/v1");
            self.jwks_url.get_or_insert(format!("{issuer}/.well-known/jwks.json"));
            self.issuer.get_or_insert(issuer);
            self.audience.get_or_insert("authenticated".to_owned());
        }
        let has_rules =
            self.issuer.is_some() || self.audience.is_some() || self.name_claim.is_some();
        if self.secret.as_ref().is_some_and(|secret| secret.len() < MIN_SECRET_BYTES) {
            tracing::warn!(
                "the JWT secret can be guessed: use {MIN_SECRET_BYTES} characters or more"
            );
        }
        match (&self.jwks_url, &self.secret) {
            (_, Some(secret)) if secret.is_empty() => Err(SettingsError::EmptySecret),
            (None, None) if has_rules => Err(SettingsError::NoKeys),
            (None, None) => Ok(None),
            _ => Ok(Some(self)),
        }
    }
}

pub(crate) fn parse_url(text: &str) -> Result<Url, SettingsError> {
    let url = Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or_else(|| SettingsError::Url(text.to_owned()))
}
