//! Reads the certificate files.

use std::sync::Arc;

use rustls::ServerConfig;
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::TlsAcceptor;

use crate::{StartError, TlsFiles};

impl TlsFiles {
    /// Checks that both can be read, and that they belong together.
    pub fn check(&self) -> Result<(), StartError> {
        self.acceptor().map(drop)
    }

    pub(crate) fn acceptor(&self) -> Result<TlsAcceptor, StartError> {
        let (cert, key) = (self.cert.display(), self.key.display());
        // Other errors can quote the file, which may be the key.
        let unread = |file: &dyn std::fmt::Display, what: &str, error| {
            StartError::Tls(match error {
                pem::Error::Io(error) => format!("{file}: cannot read it: {error}"),
                _ => format!("{file} holds no {what} in PEM"),
            })
        };
        let chain = CertificateDer::pem_file_iter(&self.cert)
            .and_then(Iterator::collect::<Result<Vec<_>, _>>)
            .and_then(|all| if all.is_empty() { Err(pem::Error::NoItemsFound) } else { Ok(all) })
            .map_err(|error| unread(&cert, "certificate", error))?;
        let secret = PrivateKeyDer::from_pem_file(&self.key)
            .map_err(|error| unread(&key, "unencrypted private key", error))?;

        let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
        let mut config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, secret))
            .map_err(|error| StartError::Tls(format!("{key} does not go with {cert}: {error}")))?;
        config.alpn_protocols = vec![b"http/1.1".to_vec()];
        Ok(Arc::new(config).into())
    }
}
