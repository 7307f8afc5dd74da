use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use rustls::pki_types::CertificateDer;
use rustls::{ClientConfig, RootCertStore};
use tickhost_net::Greeting;
use tickhost_server::TlsFiles;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use crate::limits::until_hung_up;
use crate::studio::Studio;

fn certify(folder: &Path, name: &str) -> (TlsFiles, CertificateDer<'static>) {
    let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    let [cert, key] = ["crt", "key"].map(|end| folder.join(name).with_extension(end));
    std::fs::write(&cert, made.cert.pem()).unwrap();
    std::fs::write(&key, made.signing_key.serialize_pem()).unwrap();
    (TlsFiles { cert, key }, made.cert.der().clone())
}

#[tokio::test]
async fn https_and_wss_are_served_and_slow_handshakes_cut() {
    let folder = tempfile::tempdir().unwrap();
    let (files, cert) = certify(folder.path(), "a");
    let studio = Studio::with(|settings, _| {
        settings.tls = Some(files);
        settings.limits.handshake_timeout = Duration::from_secs(3);
    });
    let studio = studio.await;
    let mut roots = RootCertStore::empty();
    roots.add(cert).unwrap();
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let config =
        ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let config = config.unwrap().with_root_certificates(roots).with_no_client_auth();
    let connector = TlsConnector::from(Arc::new(config));
    let tcp = async || TcpStream::connect(studio.addr()).await.unwrap();
    let tls =
        async || connector.connect("localhost".try_into().unwrap(), tcp().await).await.unwrap();

    // It promises a record of 512 bytes, and must hold up nobody while it does not send them.
    let mut slow = tcp().await;
    slow.write_all(&[22, 3, 1, 2, 0]).await.unwrap();

    let (mut secure, mut plain) = (tls().await, tcp().await);
    secure.write_all(b"GET /healthz HTTP/1.0\r\n\r\n").await.unwrap();
    plain.write_all(b"GET /healthz HTTP/1.0\r\n\r\n").await.unwrap();
    assert!(until_hung_up(secure).await.ends_with("ok\n"));
    assert!(!until_hung_up(plain).await.contains("HTTP"));

    let upgraded = tokio_tungstenite::client_async("wss://localhost/ws", tls().await).await;
    let first = upgraded.unwrap().0.next().await.unwrap().unwrap().into_data();
    assert_eq!(Greeting::read(&first).unwrap().game(), "toy");
    assert_eq!(until_hung_up(slow).await, "");
}

#[test]
fn bad_files_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let (a, b) = (certify(folder.path(), "a").0, certify(folder.path(), "b").0);
    for (cert, key, words) in [
        (&a.cert, &b.key, "b.key does not go with"),
        (&a.key, &a.key, "a.key holds no certificate"),
        (&a.cert, &a.cert, "a.crt holds no unencrypted private key"),
        (&folder.path().join("none.crt"), &a.key, "none.crt: cannot read it"),
    ] {
        let error = TlsFiles { cert: cert.clone(), key: key.clone() }.check().unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
