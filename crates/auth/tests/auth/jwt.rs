use serde_json::json;
use tickhost_auth::{JwtSettings, JwtVerifier, Verifier};
use tickhost_core::Rng;
use tickhost_net::Close;

use crate::issuer::*;

#[tokio::test]
async fn supabase_url_is_enough() {
    let (ec, rsa) = (Signer::ec(), Signer::rsa());
    let unsupported = json!({"kty": "OKP", "crv": "Ed448", "x": "AA"});
    let project = Project::start(&[unsupported, ec.jwk("a"), rsa.jwk("b")]).await;
    let verifier = project.verifier(|_| {});
    let claims = project.claims(json!({"aud": ["other", "authenticated"]}));
    for token in [ec.sign(Some("a"), &claims), rsa.sign(Some("b"), &claims), ec.sign(None, &claims)]
    {
        let identity = verifier.verify(&token).await.unwrap();
        assert_eq!(
            (&*identity.account.unwrap(), &*identity.name.unwrap()),
            ("account-1", "driver_1")
        );
    }
    assert_eq!(project.fetches(), 1);
}

#[tokio::test]
async fn failures_are_refused_with_their_cause() {
    let key = Signer::ec();
    let listed_secret = Signer::Hmac(SECRET.into());
    let project = Project::start(&[key.jwk("a"), listed_secret.jwk("h")]).await;
    let (verifier, good) = (project.verifier(|_| {}), project.claims(json!({})));
    let with = |changes| key.sign(Some("a"), &project.claims(changes));
    for (token, cause) in [
        (with(json!({"exp": 1000})), "has expired"),
        (with(json!({"exp": null})), "no exp"),
        (with(json!({"nbf": 9_000_000_000u64})), "not valid yet"),
        (with(json!({"iss": "http://127.0.0.1/auth/v1"})), "another issuer"),
        (with(json!({"iss": null})), "no iss"),
        (with(json!({"aud": "other"})), "another audience"),
        (with(json!({"aud": null})), "no aud"),
        (with(json!({"sub": ""})), "not an account's"),
        (with(json!({"role": "service_role"})), "not an account's"),
        (Signer::ec().sign(Some("a"), &good), "signature is wrong"),
        (listed_secret.sign(Some("h"), &good), "takes no HS256"),
        (format!("{}.{}.", b64(r#"{"alg":"none"}"#), b64(good.to_string())), "not a JWT"),
        ("sb_publishable_abc".to_owned(), "not a JWT"),
    ] {
        let close = verifier.verify(&token).await.unwrap_err();
        assert!(close.code == Close::BAD_TOKEN && close.reason.contains(cause), "{cause}: {close}");
    }
}

fn by_secret(name_claim: Option<&str>) -> JwtVerifier {
    let mut settings = JwtSettings::default();
    settings.secret = Some(SECRET.to_owned());
    settings.name_claim = name_claim.map(str::to_owned);
    JwtVerifier::new(settings).unwrap().unwrap()
}

#[tokio::test]
async fn anon_and_service_keys_are_not_accounts() {
    let (signer, project) = (Signer::Hmac(SECRET.into()), Project::start(&[]).await);
    for verifier in [by_secret(None), project.verifier(|it| it.secret = Some(SECRET.into()))] {
        assert!(verifier.verify(&signer.sign(None, &project.claims(json!({})))).await.is_ok());
        for role in ["anon", "service_role"] {
            let key =
                json!({"iss": "supabase", "ref": "abc", "role": role, "exp": 9_999_999_999u64});
            assert!(verifier.verify(&signer.sign(None, &key)).await.is_err());
            assert!(
                verifier
                    .verify(&signer.sign(None, &project.claims(json!({"role": role}))))
                    .await
                    .is_err()
            );
        }
    }
    assert_eq!(project.fetches(), 0);
}

#[tokio::test]
async fn name_claim_is_a_setting() {
    let claims = json!({
        "sub": "1", "exp": 9_999_999_999u64, "name": "own <b>choice", "app": {"handle": "nested"},
        "https://example.com/handle": "dotted",
    });
    let token = Signer::Hmac(SECRET.into()).sign(None, &claims);
    for (claim, name) in [
        (None, Some("own_bchoice")),
        (Some("app.handle"), Some("nested")),
        (Some("https://example.com/handle"), Some("dotted")),
        (Some("missing"), None),
    ] {
        assert_eq!(by_secret(claim).verify(&token).await.unwrap().name.as_deref(), name);
    }
    let anonymous =
        json!({"sub": "1", "exp": 9_999_999_999u64, "name": "chosen", "is_anonymous": true});
    let token = Signer::Hmac(SECRET.into()).sign(None, &anonymous);
    assert_eq!(by_secret(None).verify(&token).await.unwrap().name, None);
}

#[test]
fn settings_are_checked() {
    let new = |change: fn(&mut JwtSettings)| {
        let mut settings = JwtSettings::default();
        change(&mut settings);
        JwtVerifier::new(settings).map(|it| it.is_some()).map_err(|error| error.to_string())
    };
    assert_eq!(new(|_| {}), Ok(false));
    assert!(new(|it| it.secret = Some(String::new())).unwrap_err().contains("empty"));
    assert!(new(|it| it.jwks_url = Some("keys.json".into())).unwrap_err().contains("URL"));
    assert!(new(|it| it.issuer = Some("me".into())).unwrap_err().contains("needs a"));
}

#[tokio::test]
async fn mutated_tokens_are_refused() {
    let token =
        Signer::Hmac(SECRET.into()).sign(None, &json!({"sub": "1", "exp": 9_999_999_999u64}));
    let (verifier, mut rng) = (by_secret(None), Rng::new(1));
    for _ in 0..5000 {
        let mut letters: Vec<char> = token.chars().collect();
        let at = rng.below(letters.len() as u32) as usize;
        letters[at] = char::from_u32(33 + rng.below(400)).unwrap();
        letters.truncate(if rng.chance(0.2) { at } else { usize::MAX });
        let mutated: String = letters.into_iter().collect();
        assert_eq!(verifier.verify(&mutated).await.is_ok(), mutated == token, "{mutated}");
    }
}
