use std::time::Duration;

use thalabus_models::{EndpointModel, Place, Provider};

use crate::assert_fails;
use crate::mock::{Mock, respond};
use crate::streams::{PROTOCOLS, Server, ask, connect, endpoint};

#[test]
fn only_a_loopback_address_counts_as_this_machine() {
    let place = |url, model| endpoint(Provider::Ollama, url, model).place();
    for url in ["http://LOCALHOST:1", "http://127.0.0.2", "http://[::1]:1/v1", "http://[::ffff:127.0.0.1]"] {
        assert_eq!(place(url, "cloud-atlas:7b"), Place::Loopback);
    }
    for host in ["localhost.example", "127.0.0.1.example", "192.168.1.2", "attic"] {
        assert_eq!(
            endpoint(Provider::Vllm, &format!("http://{host}"), "a").place(),
            Place::Remote { host: host.into() }
        );
    }
    for model in ["gpt-oss:120b-cloud", "gemma4:CLOUD"] {
        assert_eq!(place("http://localhost:1", model), Place::Remote { host: "ollama.com".into() });
    }
}

#[test]
fn no_text_goes_to_a_cloud_model_with_a_local_name() {
    let mock = Mock::new(|_, _| respond("200 OK", r#"{"remote_host": "https://cloud.example"}"#));
    let model = connect(&endpoint(Provider::Ollama, &mock.url, "mine"), None);
    assert_fails(ask(model, "A secret"), "pass your text on to https://cloud.example");
    assert!(!format!("{:?}", mock.requests()).contains("secret"));
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = Mock::new(|_, _| respond("200 OK", ""));
    for provider in PROTOCOLS {
        let head = format!("307 Temporary Redirect\r\nlocation: {}", elsewhere.url);
        let server = Server::new(provider, move |_| respond(&head, ""));
        assert_fails(ask(server.model(), "A secret"), "redirects elsewhere");
        assert_fails(server.endpoint.list_models_with(Some("sk-secret".into())), "redirects elsewhere");
    }
    assert!(elsewhere.requests().is_empty());
}

#[test]
fn a_key_is_refused_for_plain_http_to_a_public_host() {
    let with_key = |url, key: &str| {
        EndpointModel::new(&endpoint(Provider::Vllm, url, "a"), Some(key.into()), Duration::MAX)
    };
    assert_fails(with_key("http://models.example", "sk-secret"), "unencrypted");
    assert_fails(endpoint(Provider::Vllm, "http://192.0.2.1", "a").set_key("sk-secret"), "unencrypted");
    assert_fails(with_key("https://models.example", "sk-\nsecret"), "one word");
    for url in ["https://models.example", "http://192.168.1.2:8000", "http://attic.local"] {
        assert!(with_key(url, "sk-secret\n").is_ok());
    }
}

#[test]
fn an_address_cannot_carry_a_secret_into_the_settings() {
    let base = |url| endpoint(Provider::Vllm, url, "a").base();
    assert_fails(base("https://me:secret@models.example"), "Give the key separately");
    assert_fails(base("https://models.example/v1?key=secret"), "Give the key separately");
    assert_fails(base("localhost:8000"), "such as http://localhost:8000/v1");
}
