//! What the server's own HTTP requests share.

use reqwest::Response;

/// The body of a successful response, up to a size.
pub(crate) async fn read_body(response: Response, max_bytes: usize) -> Result<Vec<u8>, String> {
    if !response.status().is_success() {
        return Err(format!("its server answered {}", response.status().as_u16()));
    }
    read_bytes(response, max_bytes).await
}

/// The body of any response, up to a size.
pub(crate) async fn read_bytes(
    mut response: Response,
    max_bytes: usize,
) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(cause)? {
        if bytes.len() + chunk.len() > max_bytes {
            return Err(format!("it is larger than {max_bytes} bytes"));
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(bytes)
}

/// The deepest cause, which says the most and holds no URL.
pub(crate) fn cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let chain = std::iter::successors(Some(&error as &dyn std::error::Error), |it| it.source());
    chain.last().map(ToString::to_string).unwrap_or_default()
}
