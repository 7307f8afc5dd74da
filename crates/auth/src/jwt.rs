use jsonwebtoken::errors::ErrorKind;
use jsonwebtoken::{Algorithm, DecodingKey, Validation};
use serde_json::Value;
use tickhost_core::Identity;
use tickhost_net::Close;

use crate::key_set::KeySet;
use crate::{BoxFuture, JwtSettings, SettingsError, Verifier, clean_name, refusal};

/// How far the issuer's clock may be from ours.
const LEEWAY_S: u64 = 30;
const MAX_ACCOUNT_BYTES: usize = 255;
/// Where a name is looked for when no claim is set. Supabase's users can write their own metadata, so
/// a name from there proves nothing.
const NAME_CLAIMS: [&str; 7] = [
    "preferred_username",
    "username",
    "name",
    "user_metadata.preferred_username",
    "user_metadata.user_name",
    "user_metadata.username",
    "user_metadata.name",
];

/// Verifies JWTs locally, against an issuer's key list (ES256, RS256) or a shared secret (HS256).
pub struct JwtVerifier {
    settings: JwtSettings,
    secret: Option<DecodingKey>,
    keys: Option<KeySet>,
}

impl JwtVerifier {
    /// The verifier for `settings`, unless they set nothing. It fetches nothing until a token comes.
    pub fn new(settings: JwtSettings) -> Result<Option<Self>, SettingsError> {
        let Some(settings) = settings.resolve()? else { return Ok(None) };
        let secret = settings.secret.as_ref().map(|it| DecodingKey::from_secret(it.as_bytes()));
        let secret = secret.transpose().map_err(|_| SettingsError::EmptySecret)?;
        let keys = settings.jwks_url.as_ref().map(|url| KeySet::new(url, &settings)).transpose()?;
        Ok(Some(Self { settings, secret, keys }))
    }

    async fn claims(&self, token: &str) -> Result<Value, Close> {
        let header =
            jsonwebtoken::decode_header(token).map_err(|_| refusal("the token is not a JWT"))?;
        match (header.alg, &self.secret, &self.keys) {
            (Algorithm::HS256, Some(secret), _) => self.decode(token, Algorithm::HS256, secret),
            (Algorithm::ES256 | Algorithm::RS256, _, Some(keys)) => {
                let keys = keys.find(header.kid.as_deref()).await;
                let keys =
                    keys.ok_or_else(|| refusal("sign-in is unavailable: try again shortly"))?;
                let mut outcome = Err(refusal("the token was signed with an unknown key"));
                for key in keys.iter().filter(|key| key.algorithm == header.alg) {
                    outcome = outcome.or_else(|_| self.decode(token, key.algorithm, &key.key));
                }
                outcome
            }
            (other, ..) => Err(refusal(format!("this server takes no {other:?} tokens"))),
        }
    }

    fn decode(&self, token: &str, algorithm: Algorithm, key: &DecodingKey) -> Result<Value, Close> {
        let (mut rules, mut required) = (Validation::new(algorithm), vec!["exp"]);
        (rules.leeway, rules.validate_nbf) = (LEEWAY_S, true);
        rules.validate_aud = self.settings.audience.is_some();
        if let Some(audience) = &self.settings.audience {
            rules.set_audience(&[audience]);
            required.push("aud");
        }
        if let Some(issuer) = &self.settings.issuer {
            rules.set_issuer(&[issuer]);
            required.push("iss");
        }
        rules.set_required_spec_claims(&required);
        jsonwebtoken::decode(token, key, &rules).map(|token| token.claims).map_err(|error| {
            refusal(match error.kind() {
                ErrorKind::ExpiredSignature => "the token has expired: sign in again".to_owned(),
                ErrorKind::ImmatureSignature => "the token is not valid yet".to_owned(),
                ErrorKind::InvalidIssuer => "the token is from another issuer".to_owned(),
                ErrorKind::InvalidAudience => "the token is for another audience".to_owned(),
                ErrorKind::InvalidSignature => "the token's signature is wrong".to_owned(),
                ErrorKind::MissingRequiredClaim(claim) => format!("the token has no {claim} claim"),
                _ => "the token is not a valid JWT".to_owned(),
            })
        })
    }

    fn identify(&self, claims: &Value) -> Result<Identity, Close> {
        // Supabase's public and service keys are good JWTs under the project's own secret.
        let role = claims["role"].as_str();
        let is_user = match self.settings.supabase_url {
            Some(_) => role == Some("authenticated"),
            None => !matches!(role, Some("anon" | "service_role")),
        };
        let account =
            claims["sub"].as_str().filter(|it| (1..=MAX_ACCOUNT_BYTES).contains(&it.len()));
        let account =
            account.filter(|_| is_user).ok_or_else(|| refusal("the token is not an account's"))?;

        // A claim's own name can hold dots, as when it is a URL.
        let read = |path: &str| {
            let nested = || path.split('.').try_fold(claims, |object, key| object.get(key));
            clean_name(claims.get(path).or_else(nested)?.as_str()?)
        };
        let name = match &self.settings.name_claim {
            _ if claims["is_anonymous"] == true => None,
            Some(claim) => read(claim),
            None => NAME_CLAIMS.into_iter().find_map(read),
        };
        Ok(Identity { account: Some(account.to_owned()), name, party: None })
    }
}

impl Verifier for JwtVerifier {
    fn verify<'a>(&'a self, token: &'a str) -> BoxFuture<'a, Result<Identity, Close>> {
        Box::pin(async move { self.identify(&self.claims(token.trim()).await?) })
    }
}
