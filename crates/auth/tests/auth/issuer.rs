//! A stand-in issuer on loopback, whose tokens are signed without the library that checks them.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{self, EcdsaKeyPair, KeyPair, RsaKeyPair};
use aws_lc_rs::{hmac, rsa};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde_json::{Value, json};
use tickhost_auth::{JwtSettings, JwtVerifier};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

pub(crate) const SECRET: &str = "a secret that is long enough for HS256";

pub(crate) fn b64(bytes: impl AsRef<[u8]>) -> String {
    URL_SAFE_NO_PAD.encode(bytes)
}

pub(crate) enum Signer {
    Ec(EcdsaKeyPair),
    Rsa(RsaKeyPair),
    Hmac(Vec<u8>),
}

impl Signer {
    pub(crate) fn ec() -> Self {
        Self::Ec(EcdsaKeyPair::generate(&signature::ECDSA_P256_SHA256_FIXED_SIGNING).unwrap())
    }

    pub(crate) fn rsa() -> Self {
        Self::Rsa(RsaKeyPair::generate(rsa::KeySize::Rsa2048).unwrap())
    }

    pub(crate) fn jwk(&self, kid: &str) -> Value {
        let mut jwk = match self {
            Self::Ec(pair) => {
                let (x, y) = pair.public_key().as_ref()[1..].split_at(32);
                json!({"kty": "EC", "alg": "ES256", "crv": "P-256", "x": b64(x), "y": b64(y)})
            }
            Self::Rsa(pair) => {
                let key = rsa::PublicKeyComponents::<Vec<u8>>::from(pair.public_key());
                json!({"kty": "RSA", "alg": "RS256", "n": b64(key.n), "e": b64(key.e)})
            }
            Self::Hmac(secret) => json!({"kty": "oct", "alg": "HS256", "k": b64(secret)}),
        };
        (jwk["kid"], jwk["use"], jwk["key_ops"]) = (kid.into(), "sig".into(), json!(["verify"]));
        jwk
    }

    pub(crate) fn sign(&self, kid: Option<&str>, claims: &Value) -> String {
        let header = json!({"alg": self.jwk("")["alg"], "typ": "JWT", "kid": kid});
        let body = format!("{}.{}", b64(header.to_string()), b64(claims.to_string()));
        let (random, bytes) = (SystemRandom::new(), body.as_bytes());
        let signature = match self {
            Self::Ec(pair) => b64(pair.sign(&random, bytes).unwrap()),
            Self::Rsa(pair) => {
                let mut signature = vec![0; pair.public_modulus_len()];
                pair.sign(&signature::RSA_PKCS1_SHA256, &random, bytes, &mut signature).unwrap();
                b64(signature)
            }
            Self::Hmac(secret) => {
                b64(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, secret), bytes))
            }
        };
        format!("{body}.{signature}")
    }
}

/// A Supabase project, as far as its key list goes.
pub(crate) struct Project {
    pub(crate) url: String,
    body: Arc<Mutex<String>>,
    fetches: Arc<AtomicUsize>,
}

impl Project {
    pub(crate) async fn start(keys: &[Value]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let project = Self { url, body: Arc::default(), fetches: Arc::default() };
        project.list(keys);
        let (body, fetches) = (project.body.clone(), project.fetches.clone());
        tokio::spawn(async move {
            while let Ok((mut stream, _)) = listener.accept().await {
                let mut request = [0; 4096];
                let length = stream.read(&mut request).await.unwrap();
                assert!(request[..length].starts_with(b"GET /auth/v1/.well-known/jwks.json "));
                fetches.fetch_add(1, Ordering::SeqCst);
                let reply =
                    format!("HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n{}", body.lock().unwrap());
                stream.write_all(reply.as_bytes()).await.unwrap();
            }
        });
        project
    }

    pub(crate) fn list(&self, keys: &[Value]) {
        self.answer(&json!({"keys": keys}).to_string());
    }

    pub(crate) fn answer(&self, body: &str) {
        *self.body.lock().unwrap() = body.to_owned();
    }

    pub(crate) fn fetches(&self) -> usize {
        self.fetches.load(Ordering::SeqCst)
    }

    pub(crate) fn verifier(&self, change: impl FnOnce(&mut JwtSettings)) -> JwtVerifier {
        let mut settings = JwtSettings::default();
        settings.supabase_url = Some(format!("{}/", self.url));
        change(&mut settings);
        JwtVerifier::new(settings).unwrap().unwrap()
    }

    /// A user's claims, with `changes`. A null removes one.
    pub(crate) fn claims(&self, changes: Value) -> Value {
        let mut claims = json!({
            "iss": format!("{}/auth/v1", self.url), "aud": "authenticated", "role": "authenticated",
            "sub": "account-1", "exp": 9_999_999_999u64, "is_anonymous": false,
            "user_metadata": {"user_name": "driver_1"},
        });
        let object = claims.as_object_mut().unwrap();
        object.extend(changes.as_object().cloned().unwrap());
        object.retain(|_, value| !value.is_null());
        claims
    }
}
