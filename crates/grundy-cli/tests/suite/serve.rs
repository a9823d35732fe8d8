//! `grundy serve`, spoken to over its own socket.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::process::Child;
use std::time::Duration;

use serde_json::{Value, json};

use crate::{command, grundy};

/// Only a hung server takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

const QUICK: &str = r#"{"ask": "solve", "position": "nim(3,4,5)"}"#;

/// Work that never ends, needs no memory, and writes nothing that could fail.
const ENDLESS: &str =
    r#"{"ask": "table", "family": "nim(n) for n in 0..10**18 if isprime(4 * n)"}"#;

struct Server {
    process: Child,
    address: SocketAddr,
}

impl Server {
    fn start(flags: &[&str]) -> Server {
        let args = [&["serve", "--port", "0", "--json"], flags].concat();
        let mut process = command(&args).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let url = serde_json::from_str::<Value>(&line).unwrap()["url"].take();
        let address = url.as_str().unwrap().trim_start_matches("http://").trim_end_matches('/');
        Server { process, address: address.parse().unwrap() }
    }

    fn send(&self, bytes: impl AsRef<[u8]>) -> Reply {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(bytes.as_ref()).unwrap();
        let mut stream = BufReader::new(stream);
        let lines = stream.by_ref().lines().map(Result::unwrap);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        Reply { status: head[0][9..12].parse().unwrap(), head: head.join("\n"), stream }
    }

    fn get(&self, path: &str) -> Reply {
        self.send(format!("GET {path} HTTP/1.1\r\nHost: {}\r\n\r\n", self.address))
    }

    fn post_with(&self, headers: &str, body: &str) -> Reply {
        let length = body.len();
        self.send(format!(
            "POST /api HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}"
        ))
    }

    fn usual_headers(&self) -> String {
        format!("Host: {}\r\nContent-Type: application/json", self.address)
    }

    fn post(&self, body: &str) -> Reply {
        self.post_with(&self.usual_headers(), body)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

struct Reply {
    status: u16,
    head: String,
    stream: BufReader<TcpStream>,
}

impl Reply {
    /// The lines between messages are the lengths of chunks.
    fn next_message(&mut self) -> Value {
        let mut lines = self.stream.by_ref().lines().map(Result::unwrap);
        serde_json::from_str(&lines.find(|line| line.starts_with('{')).unwrap()).unwrap()
    }

    fn last_message(mut self) -> Value {
        let mut messages = std::iter::repeat_with(|| self.next_message());
        messages.find(|message| message["progress"].is_null()).unwrap()
    }
}

#[test]
fn it_listens_on_loopback_alone_and_answers() {
    let server = Server::start(&[]);
    // The printed address is the one that the system reports for the socket.
    assert_eq!(server.address.ip(), Ipv4Addr::LOCALHOST);
    assert_eq!(server.post(QUICK).last_message()["answer"]["nimber"], 2);

    let second = grundy(&["serve", "--port", &server.address.port().to_string()]);
    assert!(second.status == 2 && second.stderr.contains("--port 0"), "{}", second.stderr);
    assert_eq!(grundy(&["serve", "--port", "0", "--rule", "s(n) -> s(n - 1)"]).status, 2);
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start(&[]);
    let (own, port) = (server.address, server.address.port());
    for (headers, status) in [
        (format!("Host: {own}\r\nOrigin: http://{own}"), 200),
        (format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}"), 200),
        (format!("Host: other.example:{port}"), 403),
        (format!("Host: other.example:{port}\r\nOrigin: http://other.example:{port}"), 403),
        (format!("Host: localhost.other.example:{port}"), 403),
        (format!("Host: {own}.other.example"), 403),
        (format!("Host: {own}\r\nHost: other.example"), 403),
        (format!("Host: {own}\r\nOrigin: http://other.example"), 403),
        (format!("Host: {own}\r\nOrigin: http://127.0.0.1:{}", port ^ 1), 403),
        (format!("Host: {own}\r\nOrigin: null"), 403),
        ("Accept: */*".into(), 403),
    ] {
        let posted =
            server.post_with(&format!("{headers}\r\nContent-Type: application/json"), QUICK);
        assert_eq!(posted.status, status, "{headers}");
        let got = server.send(format!("GET /engine.js HTTP/1.1\r\n{headers}\r\n\r\n"));
        assert_eq!(got.status, status, "{headers}");
    }
    let as_a_form = server.post_with(&format!("Host: {own}\r\nContent-Type: text/plain"), QUICK);
    assert_eq!(as_a_form.status, 415);
    assert_eq!(server.get("/api").status, 405);
}

#[test]
fn every_response_carries_the_strict_headers() {
    let server = Server::start(&[]);
    let script = server.get("/engine.js");
    assert!(script.status == 200 && script.head.contains("content-type: text/javascript"));
    let foreign = server.post_with("Host: other.example", QUICK);
    for Reply { head, .. } in [script, server.get("/absent.js"), server.post(QUICK), foreign] {
        for wanted in [
            "content-security-policy: default-src 'none'; script-src 'self';",
            "frame-ancestors 'none'",
            "x-content-type-options: nosniff",
            "cross-origin-resource-policy: same-origin",
        ] {
            assert!(head.contains(wanted), "{head}");
        }
        assert!(!head.contains("unsafe") && !head.contains("access-control"), "{head}");
    }
}

#[test]
fn no_request_reads_or_writes_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let [graph, fresh] =
        ["graph.json", "fresh.run"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&graph, r#"{"a": ["secret"]}"#).unwrap();
    let position = format!("token[{graph:?}](\"a\")");
    assert!(grundy(&["solve", &position]).stdout.contains("secret"));

    let server = Server::start(&[]);
    for request in [
        json!({"ask": "solve", "position": position}),
        json!({"ask": "view", "position": format!("nodekayles({graph:?})")}),
        json!({"ask": "table", "family": format!("{position} + nim(n) for n in 0..1")}),
        json!({"ask": "solve", "position": "s(1)", "rules": format!("s(n) -> {position}")}),
        json!({"ask": "games", "rules": graph}),
        json!({"ask": "graph", "file": graph}),
        json!({"ask": "period", "ruleset": "kayles", "save": fresh}),
        json!({"ask": "solve", "position": "kayles(9)", "save": fresh}),
    ] {
        let message = server.post(&request.to_string()).last_message();
        assert!(
            message["error"].is_object() && !message.to_string().contains("secret"),
            "{message}"
        );
    }
    let sent = json!({"ask": "graph", "file": fresh, "files": {&fresh: "a>b"}});
    assert!(server.post(&sent.to_string()).last_message()["answer"].is_object());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);

    for path in [format!("/{graph}"), format!("{}{graph}", "/..".repeat(20))] {
        assert_eq!(server.get(&path).status, 404, "{path}");
    }
}

#[test]
fn the_size_of_a_request_is_bounded() {
    const MOST: usize = 4 << 20;
    let server = Server::start(&[]);
    let padded = |length: usize| QUICK.to_owned() + &" ".repeat(length - QUICK.len());
    assert_eq!(server.post(&padded(MOST)).status, 200);
    let refused = server.post(&padded(MOST + 1));
    assert_eq!(refused.status, 413);
    assert_eq!(refused.last_message()["error"]["kind"], "limit");

    // In chunks, the length is not known beforehand.
    let (headers, length) = (server.usual_headers(), MOST + 1);
    let chunked = format!("POST /api HTTP/1.1\r\n{headers}\r\nTransfer-Encoding: chunked\r\n\r\n");
    assert_eq!(server.send(format!("{chunked}{length:x}\r\n{}", padded(length))).status, 413);
    let mut long_head = format!("GET / HTTP/1.1\r\n{headers}\r\nCookie: ");
    long_head += &"x".repeat((64 << 10) - long_head.len());
    assert_eq!(server.send(long_head).status, 431);
}

#[test]
fn time_and_memory_are_bounded() {
    let error = |flags: &[&str], request| {
        let message = Server::start(flags).post(request).last_message();
        assert_eq!(message["error"]["kind"], "limit");
        message["error"]["message"].to_string()
    };
    assert!(error(&["--timeout", "0.1"], ENDLESS).contains("time limit of 0.1 s"));
    let greedy =
        r#"{"ask": "value", "position": "s(10**9)", "rules": "s(n) -> s(n - 1 - isprime(n))"}"#;
    assert!(error(&["--memory", "4M"], greedy).contains("1.0 MiB"));
}

#[test]
fn four_requests_run_at_once_and_each_stops_when_its_client_has_gone() {
    let server = Server::start(&["--timeout", "1000"]);
    let mut running: Vec<Reply> = (0..3).map(|_| server.post(ENDLESS)).collect();
    assert_eq!(server.post(QUICK).last_message()["answer"]["outcome"], "N");
    running.push(server.post(ENDLESS));

    let mut fifth = server.post(QUICK);
    fifth.stream.get_ref().set_read_timeout(Some(Duration::from_millis(300))).unwrap();
    let silence = fifth.stream.fill_buf().unwrap_err().kind();
    assert!(matches!(silence, ErrorKind::WouldBlock | ErrorKind::TimedOut));
    assert_eq!(server.get("/engine.js").status, 200);

    running.pop();
    fifth.stream.get_ref().set_read_timeout(Some(PATIENCE)).unwrap();
    assert_eq!(fifth.last_message()["answer"]["outcome"], "N");
}

#[test]
fn progress_arrives_before_the_answer() {
    let request = json!({"ask": "table", "family": "nim(n) for n in 0..10**18", "only": "D"});
    let server = Server::start(&[]);
    let message = server.post(&request.to_string()).next_message();
    assert_eq!(message["progress"]["task"], "positions of the family");
    assert!(message["progress"]["done"].as_u64() > Some(0));
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_the_server_in_the_middle_of_work() {
    let mut server = Server::start(&[]);
    let _running = server.post(ENDLESS);
    let id = server.process.id().to_string();
    assert!(std::process::Command::new("kill").args(["-INT", &id]).status().unwrap().success());
    assert_eq!(server.process.wait().unwrap().code(), Some(130));
}
