//! TLS, levels by hash, and taking a seat back.

use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use rcgen::{BasicConstraints, CertificateParams, IsCa, Issuer, KeyPair};
use rustls::ServerConfig;
use rustls::crypto::aws_lc_rs;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tickhost_client::{Address, Connection, Lane, Swarm, Trust};
use tickhost_net::Close;
use tokio_rustls::TlsAcceptor;

use crate::lanes::join;
use crate::proxy::Proxy;
use crate::{PATIENCE, play_until, round_trip, run, start, start_with};

fn authority(name: &str) -> (CertificateParams, KeyPair, CertificateDer<'static>) {
    let (mut params, key) = (CertificateParams::new([name.to_owned()]).unwrap(), key());
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    let certificate = params.self_signed(&key).unwrap().into();
    (params, key, certificate)
}

fn key() -> KeyPair {
    KeyPair::generate().unwrap()
}

fn acceptor(certificate: CertificateDer<'static>, key: &KeyPair) -> Option<TlsAcceptor> {
    let key = PrivateKeyDer::Pkcs8(key.serialize_der().into());
    let config = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    Some(Arc::new(config.with_single_cert(vec![certificate], key).unwrap()).into())
}

fn secure(proxy: &Proxy, trusted: &[u8]) -> Address {
    let body = BASE64_STANDARD.encode(trusted);
    let pem = format!("-----BEGIN CERTIFICATE-----\n{body}\n-----END CERTIFICATE-----\n");
    let address: Address = format!("https://{}/ws?a=b", proxy.addr).parse().unwrap();
    address.trusting(Trust::from_pem(pem.as_bytes()).unwrap())
}

#[tokio::test]
async fn swarm_fetches_its_level_once_over_tls() {
    let (server, _) = start_with(|_, host| host.inline_level_bytes = 0).await;
    let ((params, signer, root), key) = (authority("root.test"), key());
    let leaf = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    let leaf = leaf.signed_by(&key, &Issuer::new(params, signer)).unwrap();
    let proxy = Proxy::start(server.addr(), acceptor(leaf.into(), &key)).await;
    let report = run(Swarm::new(secure(&proxy, &root), 4, Duration::from_secs(1))).await;
    assert_eq!((report.names.len(), report.refused, report.dropped), (4, vec![], vec![]));
    let count = |start| proxy.requests().iter().filter(|it| it.starts_with(start)).count();
    assert_eq!((count("/ws?a=b"), count("/levels/")), (4, 1));
}

#[tokio::test]
async fn self_signed_certificate_must_be_listed_and_have_the_name() {
    let (server, _) = start(8).await;
    for (name, is_listed) in [("127.0.0.1", true), ("127.0.0.1", false), ("other.test", true)] {
        let (_, key, own) = authority(name);
        let proxy = Proxy::start(server.addr(), acceptor(own.clone(), &key)).await;
        let trusted = if is_listed { own } else { authority(name).2 };
        match Connection::open(&secure(&proxy, &trusted)).await {
            Ok(_) => assert_eq!((name, is_listed), ("127.0.0.1", true)),
            Err(close) => {
                assert_ne!((name, is_listed), ("127.0.0.1", true), "{close}");
                assert!(close.reason.contains("certificate"), "{close}");
            }
        }
    }
    assert!(Trust::from_pem(b"no certificate").is_err());
}

#[tokio::test]
async fn lost_connection_is_resumed_with_its_seat_and_a_new_lane() {
    let (server, _) = start(1).await;
    let proxy = Proxy::start(server.addr(), None).await;
    let mut client = join(&proxy.addr.to_string().parse().unwrap()).await;
    round_trip(&mut client).await;
    let name = client.seated().await.unwrap();
    proxy.break_connections();
    assert_eq!(
        loop {
            if let Err(close) = client.turn().await {
                break close.code;
            }
        },
        Close::LOST
    );

    client.resume(PATIENCE).await.unwrap();
    assert_eq!(client.seated().await, Ok(name));
    play_until(&mut client, |it| it.lane() == Lane::Udp).await;
    round_trip(&mut client).await;
    assert_eq!(proxy.requests(), ["/", "/?resume=1"]);
}

#[tokio::test]
async fn bot_that_resumes_still_counts_as_dropped() {
    let (server, direct) = start(8).await;
    let proxy = Proxy::start(server.addr(), None).await;
    let swarm = Swarm::new(proxy.addr.to_string().parse().unwrap(), 1, Duration::from_secs(4));
    let (bots, mut watcher) = (tokio::spawn(run(swarm)), join(&direct).await);
    let moves = |view: &tickhost_core::View| view.iter().any(|it| it.lanes()[0] != 0);
    play_until(&mut watcher, |it| it.session().snapshot().is_some_and(|it| moves(it.1))).await;
    proxy.break_connections();
    let report = bots.await.unwrap();
    assert_eq!((report.names.len(), report.dropped.len(), report.resumed), (1, 1, 1));
}
