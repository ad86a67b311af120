//! What can go wrong with a server, and how to say it.

use std::time::Duration;

use genai::chat::StopReason;
use reqwest::StatusCode;
use reqwest::header::{HeaderMap, RETRY_AFTER};
use serde_json::Value;

use super::Endpoint;
use crate::{ModelError, http};

/// How llama-server, OpenAI and vLLM, Anthropic, Ollama and LM Studio say that a prompt does not fit.
const OVERFLOW: [&str; 6] = [
    "context size",
    "context length",
    "context window",
    "context limit",
    "prompt is too long",
    "context overflow",
];

pub enum Failure {
    /// Without a status, it came in the middle of a stream.
    Refused {
        status: Option<StatusCode>,
        message: String,
        retry_after: Option<Duration>,
    },
    Unreachable(String),
    Stalled,
    Broken,
    NotUnderstood,
    CutShort,
    Filtered,
    /// A server on this machine would pass the text on to this host.
    Forwarded(String),
}

impl Failure {
    pub fn status(status: StatusCode, headers: &HeaderMap, body: &str) -> Self {
        let seconds = headers.get(RETRY_AFTER).and_then(|seconds| seconds.to_str().ok()?.parse().ok());
        let message = serde_json::from_str(body).map_or_else(|_| body.into(), |body| message_in(&body));
        Self::Refused { status: Some(status), message, retry_after: seconds.map(Duration::from_secs) }
    }

    pub fn in_stream(body: &Value) -> Self {
        Self::Refused { status: None, message: message_in(body), retry_after: None }
    }

    /// A reply is whole only if the server says so.
    pub fn unless_whole(reason: Option<StopReason>) -> Result<(), Self> {
        match reason {
            Some(StopReason::Completed(_) | StopReason::ToolCall(_) | StopReason::StopSequence(_)) => Ok(()),
            Some(StopReason::MaxTokens(_)) => Err(Self::CutShort),
            Some(StopReason::ContentFilter(_)) => Err(Self::Filtered),
            Some(StopReason::Other(_)) | None => Err(Self::Broken),
        }
    }

    /// How long to wait before asking again, if that is worth it.
    pub fn pause(&self, retries: u32) -> Option<Duration> {
        let Self::Refused { status: Some(status), retry_after, .. } = self else { return None };
        let pause = retry_after.unwrap_or(Duration::from_secs(1 << retries));
        (is_busy(*status) && retries < 3 && pause.as_secs() <= 60).then_some(pause)
    }

    pub fn explain(self, endpoint: &Endpoint, key: Option<&str>) -> ModelError {
        let server = format!("{} at {}", endpoint.provider.title(), endpoint.url);
        let model = &endpoint.model;
        ModelError::Failed(match self {
            Self::Refused { status, message, .. } => {
                // Failures are stored with the conversation.
                let said = key.map_or(message.clone(), |key| message.replace(key, "…"));
                let said: String = said.chars().filter(|letter| !letter.is_control()).take(300).collect();
                let overflows = OVERFLOW.iter().any(|sign| message.to_lowercase().contains(sign));
                match status {
                    _ if overflows => return ModelError::TooLong,
                    Some(StatusCode::PAYLOAD_TOO_LARGE) => return ModelError::TooLong,
                    Some(StatusCode::UNAUTHORIZED) if key.is_some() => {
                        format!("{server} does not accept the key. Connect again with a valid one.")
                    }
                    Some(StatusCode::UNAUTHORIZED) => {
                        format!(
                            "{server} needs a key. Connect again with one, or unlock the keyring that has it."
                        )
                    }
                    Some(StatusCode::NOT_FOUND) if message.to_lowercase().contains("model") => {
                        format!("{server} has no model \"{model}\". Choose one that it lists.")
                    }
                    Some(StatusCode::NOT_FOUND) => return Self::NotUnderstood.explain(endpoint, key),
                    Some(status) if status.is_redirection() => {
                        format!(
                            "{server} redirects elsewhere, and nothing was sent there. Give the final address."
                        )
                    }
                    Some(status) if is_busy(status) => {
                        format!("{server} is busy, or a limit is reached. Try again later. It said: {said}")
                    }
                    Some(status) => format!("{server} answered {status}: {said}"),
                    None => format!("{server} failed in the middle of its reply. Try again. It said: {said}"),
                }
            }
            Self::Unreachable(cause) => {
                format!("{server} cannot be reached: {cause}. Check that it is running, and the address.")
            }
            Self::Stalled => format!("{server} has gone silent. Try again."),
            Self::Broken => format!("The reply of {server} broke off. Try again."),
            Self::NotUnderstood => {
                format!("{server} does not answer as expected. Check the provider and address.")
            }
            Self::CutShort => {
                format!("The reply was cut off at the length limit of {model}. Ask for less at once.")
            }
            Self::Filtered => format!("{server} declined to answer. Put the request in other words."),
            Self::Forwarded(host) => format!(
                "{server} would pass your text on to {host} for {model}, so none was sent. Choose a model that \
                 runs on this computer, or name this one as Ollama does, ending in \"cloud\"."
            ),
        })
    }
}

fn is_busy(status: StatusCode) -> bool {
    const OVERLOADED: u16 = 529;
    matches!(status.as_u16(), 429 | 502 | 503 | OVERLOADED)
}

fn message_in(body: &Value) -> String {
    let places = [&body["error"]["message"], &body["error"], &body["message"], body];
    places.into_iter().find_map(Value::as_str).map_or_else(|| body.to_string(), Into::into)
}

impl From<&reqwest::Error> for Failure {
    fn from(error: &reqwest::Error) -> Self {
        match error {
            _ if error.is_connect() => Self::Unreachable(http::root_cause(error)),
            _ if error.is_timeout() => Self::Stalled,
            _ => Self::Broken,
        }
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        (&error).into()
    }
}

impl From<serde_json::Error> for Failure {
    fn from(_: serde_json::Error) -> Self {
        Self::NotUnderstood
    }
}

impl From<genai::Error> for Failure {
    fn from(error: genai::Error) -> Self {
        use genai::{Error, webc};
        match error {
            Error::HttpError { status, headers, body, .. }
            | Error::WebAdapterCall {
                webc_error: webc::Error::ResponseFailedStatus { status, headers, body },
                ..
            } => Self::status(status, &headers, &body),
            Error::WebAdapterCall { webc_error: webc::Error::Reqwest(error), .. } => error.into(),
            Error::ChatResponse { body, .. } => Self::in_stream(&body),
            Error::WebStream { error, .. } => match error.downcast::<Error>() {
                Ok(error) => (*error).into(),
                Err(error) => error.downcast_ref::<reqwest::Error>().map_or(Self::Broken, Self::from),
            },
            Error::StreamParse { .. } => Self::Broken,
            _ => Self::NotUnderstood,
        }
    }
}
