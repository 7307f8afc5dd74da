//! Which certificates a client accepts.

use std::sync::{Arc, OnceLock};

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{WebPkiServerVerifier, verify_server_name};
use rustls::crypto::{CryptoProvider, aws_lc_rs};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};

/// The certificates that a client trusts. The default is the system's.
#[derive(Default)]
pub struct Trust(OnceLock<Result<Arc<ClientConfig>, Error>>);

/// A file holds nothing to trust.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one or more certificates in PEM")]
#[non_exhaustive]
pub struct TrustError;

impl Trust {
    /// Trusts only the certificates in `pem`: authorities, or a server's own self-signed one.
    pub fn from_pem(pem: &[u8]) -> Result<Self, TrustError> {
        let listed: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(pem).collect();
        let (listed, mut roots) = (listed.map_err(|_| TrustError)?, RootCertStore::empty());
        roots.add_parsable_certificates(listed.iter().cloned());
        let chains = WebPkiServerVerifier::builder_with_provider(Arc::new(roots), provider());
        let verifier = Listed { listed, chains: chains.build().map_err(|_| TrustError)? };
        Ok(Self(config(Arc::new(verifier)).into()))
    }

    /// The system's certificates are read once, and only when they are needed.
    pub(crate) fn config(&self) -> Result<Arc<ClientConfig>, Error> {
        let system = || config(Arc::new(rustls_platform_verifier::Verifier::new(provider())?));
        self.0.get_or_init(system).clone()
    }

    /// For plain HTTP, which must work on a system that has no certificates.
    pub(crate) fn nobody() -> Result<Arc<ClientConfig>, Error> {
        let builder = ClientConfig::builder_with_provider(provider());
        let builder = builder.with_safe_default_protocol_versions()?;
        Ok(Arc::new(builder.with_root_certificates(RootCertStore::empty()).with_no_client_auth()))
    }
}

fn provider() -> Arc<CryptoProvider> {
    Arc::new(aws_lc_rs::default_provider())
}

fn config(verifier: Arc<dyn ServerCertVerifier>) -> Result<Arc<ClientConfig>, Error> {
    let builder = ClientConfig::builder_with_provider(provider());
    let builder = builder.with_safe_default_protocol_versions()?.dangerous();
    Ok(Arc::new(builder.with_custom_certificate_verifier(verifier).with_no_client_auth()))
}

/// `openssl req -x509` marks a certificate as an authority, and no chain may end in one of those.
/// So a certificate that is itself listed needs only the right name.
#[derive(Debug)]
struct Listed {
    listed: Vec<CertificateDer<'static>>,
    chains: Arc<WebPkiServerVerifier>,
}

impl ServerCertVerifier for Listed {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.listed.iter().any(|listed| listed == own) {
            verify_server_name(&own.try_into()?, name).map(|()| ServerCertVerified::assertion())
        } else {
            self.chains.verify_server_cert(own, chain, name, ocsp, now)
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.chains.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        self.chains.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.chains.supported_verify_schemes()
    }
}
