use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Serialize;
use tickhost_net::Close;
use utoipa::ToSchema;

/// Why a request was not granted.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Refusal {
    #[serde(skip)]
    status: u16,
    /// A short code that does not change.
    #[schema(value_type = String)]
    pub(crate) error: &'static str,
    /// A sentence for people.
    pub(crate) message: String,
}

/// Marks a response with its refusal's code.
#[derive(Clone, Copy)]
pub(crate) struct Refused(pub(crate) &'static str);

impl Refusal {
    pub(crate) fn new(status: StatusCode, error: &'static str, message: impl Into<String>) -> Self {
        Self { status: status.as_u16(), error, message: message.into() }
    }

    pub(crate) fn bad(error: &'static str, message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, error, message)
    }

    pub(crate) fn no_such_room() -> Self {
        Self::new(StatusCode::NOT_FOUND, "no_such_room", "there is no such room")
    }

    pub(crate) fn failed(message: impl Into<String>) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "room_failed", message)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::BAD_REQUEST);
        let challenge = (self.status == 401).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (status, challenge, Extension(Refused(self.error)), Json(self)).into_response()
    }
}

impl From<Refusal> for Close {
    fn from(refusal: Refusal) -> Self {
        let code = match (refusal.status, refusal.error) {
            (400 | 404, _) => Close::NO_SUCH_ROOM,
            (403, _) => Close::FORBIDDEN,
            (409, "no_open_seat") => Close::FULL,
            (429, _) => Close::TOO_FREQUENT,
            (503, "draining") => Close::RESTARTING,
            (503, _) => Close::FULL,
            _ => Close::ROOM_FAILED,
        };
        Close::new(code, refusal.message)
    }
}
