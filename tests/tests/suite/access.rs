//! Who is let in, and the plain HTTP routes.

use quaff_bots::Client;
use quaff_server::{Config, Page, Pages, Server};
use quaff_tests::{Peer, act, get};
use serde_json::json;

const SOCKETS: [&str; 3] = ["/v1", "/v1/watch", "/ws"];

fn serve(config: Config) -> Server {
    let pages = Pages::default()
        .page("/", Page::new("text/html", b"<p>front".as_slice()).header("x-own", "yes"))
        .asset("/app.js", Page::new("text/javascript", b"0".as_slice()))
        .dynamic(|path, query| {
            (path == "/echo").then(|| Page::new("text/plain", format!("[{query}]").into_bytes()))
        });
    Server::start_with("127.0.0.1:0", config.pages(pages)).unwrap()
}

/// The status of a WebSocket handshake with these headers.
fn handshake(server: &Server, path: &str, headers: &[&str]) -> u16 {
    let upgrade = [
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
    ];
    get(server, path, &[headers, &upgrade].concat()).0
}

#[test]
fn a_foreign_host_or_origin_is_refused_everywhere() {
    let server =
        serve(Config::default().allow_host("Games.example").allow_origin("http://localhost:5173/"));
    let own_origin = format!("Origin: http://{}", server.address());
    let welcome: [&[&str]; 6] = [
        &[],
        &[&own_origin],
        &["Host: LOCALHOST:9000", "Origin: http://localhost:9000"],
        &["Host: [::1]:7878"],
        &["Host: games.example", "Origin: https://games.example"],
        &["Origin: http://localhost:5173"],
    ];
    let foreign: [&[&str]; 8] = [
        &["Host: other.example"],
        &["Host: other.example:7878", "Origin: http://other.example:7878"],
        &["Host: localhost.other.example"],
        &["Host: other.example@localhost"],
        &["Host: 192.0.2.1"],
        &["Origin: https://other.example"],
        &["Origin: http://127.0.0.1:1"],
        &["Origin: null"],
    ];
    for (cases, socket, page) in [(&welcome[..], 101, 200), (&foreign[..], 403, 403)] {
        for headers in cases {
            assert_eq!(
                SOCKETS.map(|path| handshake(&server, path, headers)),
                [socket; 3],
                "{headers:?}"
            );
            let pages = ["/", "/app.js", "/health", "/metrics"];
            assert_eq!(pages.map(|path| get(&server, path, headers).0), [page; 4], "{headers:?}");
        }
    }
}

#[test]
fn with_a_token_only_health_and_assets_are_open() {
    let server = serve(Config::default().access_token("s3/cr+t"));
    let tries = [
        ("", "Accept: */*", false),
        ("", "Authorization: Bearer s3/cr+", false),
        ("", "Authorization: Basic s3/cr+t", false),
        ("?access_token=", "Accept: */*", false),
        ("", "Authorization: bearer s3/cr+t", true),
        ("?a=1&access_token=s3%2Fcr%2Bt", "Accept: */*", true),
        ("?access_token=s3/cr+t", "Accept: */*", true),
    ];
    for (query, header, is_right) in tries {
        for path in SOCKETS {
            assert_eq!(
                handshake(&server, &format!("{path}{query}"), &[header]),
                if is_right { 101 } else { 401 }
            );
        }
        for path in ["/", "/echo", "/metrics", "/schema"] {
            assert_eq!(
                get(&server, &format!("{path}{query}"), &[header]).0,
                if is_right { 200 } else { 401 }
            );
        }
    }
    assert!(get(&server, "/health", &[]).1.ends_with(r#"{"status":"healthy"}"#));
    assert_eq!(get(&server, "/app.js", &[]).0, 200);
    assert!(get(&server, "/echo?a=1&access_token=s3/cr+t", &[]).1.ends_with("[a=1]"));
    let front = get(&server, "/?access_token=s3/cr+t", &[]).1;
    assert!(
        ["x-own: yes", "referrer-policy: no-referrer", "<p>front"]
            .iter()
            .all(|part| front.contains(part))
    );

    Client::connect(&format!("{}?access_token=s3/cr+t", server.url())).unwrap();
    let error = Client::connect(&format!("{}?access_token=nearly", server.url()))
        .err()
        .unwrap()
        .to_string();
    assert!(error.contains("(unauthorized)") && !error.contains("nearly"), "{error}");
}

#[test]
fn listening_beyond_loopback_needs_a_token() {
    let error = Server::start("0.0.0.0:0").err().unwrap().to_string();
    assert!(error.contains("--no-access-token"), "{error}");
    let error =
        Server::start_with("127.0.0.1:0", Config::default().access_token("")).err().unwrap();
    assert!(error.to_string().contains("an access token is"), "{error}");
}

#[test]
fn metrics_count_what_happened() {
    let server = serve(Config::default());
    let mut client = Peer::at(&server, "/v1");
    let game = client.send(json!({ "type": "start" }));
    for command in ["search", "quaff Z", "quit"] {
        client.send(act(&game, command));
    }
    let (_, response) = get(&server, "/metrics", &[]);
    for sample in [
        "# TYPE quaff_steps_total counter",
        "quaff_steps_total 2",
        "quaff_messages_total 4",
        "quaff_connections 1",
        "quaff_sessions 1",
        r#"quaff_errors_total{code="illegal_action"} 1"#,
        r#"quaff_games_finished_total{outcome="quit"} 1"#,
    ] {
        assert!(response.lines().any(|line| line == sample), "{sample}:\n{response}");
    }
}
