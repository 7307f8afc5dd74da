use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::json;
use tickhost_auth::Verifier;
use tokio::task::JoinSet;

use crate::issuer::*;

#[tokio::test]
async fn thousand_unknown_key_ids_cause_one_fetch() {
    let key = Signer::ec();
    let project = Project::start(&[key.jwk("a")]).await;
    let verifier = Arc::new(project.verifier(|it| it.retry_after = Duration::from_secs(3600)));
    let (claims, mut attempts) = (project.claims(json!({})), JoinSet::new());
    for number in 0..1000 {
        let (verifier, token) = (verifier.clone(), key.sign(Some(&number.to_string()), &claims));
        attempts.spawn(async move { verifier.verify(&token).await.unwrap_err().reason });
    }
    assert!(attempts.join_all().await.iter().all(|reason| reason.contains("unknown key")));
    assert!(verifier.verify(&key.sign(Some("a"), &claims)).await.is_ok());
    assert_eq!(project.fetches(), 1);
}

#[tokio::test]
async fn rotation_needs_no_restart() {
    let (old, new) = (Signer::ec(), Signer::ec());
    let project = Project::start(&[old.jwk("old")]).await;
    let (verifier, claims) =
        (project.verifier(|it| it.retry_after = Duration::ZERO), project.claims(json!({})));
    let (old_token, new_token) = (old.sign(Some("old"), &claims), new.sign(Some("new"), &claims));
    assert!(verifier.verify(&old_token).await.is_ok());
    project.list(&[new.jwk("new")]);
    assert!(verifier.verify(&new_token).await.is_ok());
    assert!(verifier.verify(&old_token).await.is_err());
}

#[tokio::test]
async fn revoked_key_goes_at_the_refresh_and_an_outage_keeps_the_list() {
    let key = Signer::ec();
    let project = Project::start(&[key.jwk("a")]).await;
    let refresh = Duration::from_secs(2);
    let verifier =
        project.verifier(|it| (it.refresh_after, it.retry_after) = (refresh, Duration::ZERO));
    let token = key.sign(Some("a"), &project.claims(json!({})));
    assert!(verifier.verify(&token).await.is_ok());
    tokio::time::sleep(refresh).await;
    project.answer("<html>down</html>");
    assert!(verifier.verify(&token).await.is_ok());
    project.list(&[]);
    assert!(verifier.verify(&token).await.is_err());
    assert_eq!(project.fetches(), 3);
}

#[tokio::test]
async fn no_list_is_a_refusal() {
    let project = Project::start(&[]).await;
    project.answer("<html>down</html>");
    let token = Signer::ec().sign(Some("a"), &project.claims(json!({})));
    assert!(
        project.verifier(|_| {}).verify(&token).await.unwrap_err().reason.contains("unavailable")
    );
}

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl std::io::Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[tokio::test]
async fn empty_list_is_logged_without_secrets() {
    let log = Log::default();
    let writer = log.clone();
    tracing_subscriber::fmt().with_writer(move || writer.clone()).init();
    let project = Project::start(&[]).await;
    let token = Signer::ec().sign(Some("a"), &project.claims(json!({})));
    let url = project.url.replace("://", "://user:hunter2@") + "/auth/v1/.well-known/jwks.json";
    assert!(project.verifier(|it| it.jwks_url = Some(url)).verify(&token).await.is_err());
    let log = String::from_utf8(log.0.lock().unwrap().clone()).unwrap();
    assert!(!log.contains("hunter2"), "{log}");
    assert!(
        log.lines().any(|it| it.contains("needs its JWT secret") && it.contains(&project.url)),
        "{log}"
    );
}
