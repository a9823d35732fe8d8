//! Who may ask, for what, and how much.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use grundy::ErrorKind;
use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::Semaphore;

use super::desks::{Desks, Messages, line, refusal};

type Response = hyper::Response<Either<Full<Bytes>, Messages>>;

const MOST_CONNECTIONS: usize = 64;
const LONGEST_HEAD: usize = 64 << 10;
const LONGEST_REQUEST: usize = 4 << 20;

/// How long a client may take over the head of a request, and again over its body.
const PATIENCE: Duration = Duration::from_secs(10);

const JSON_LINES: &str = "application/x-ndjson";

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; \
    img-src 'self' blob:; connect-src 'self'; worker-src 'self'; base-uri 'none'; \
    form-action 'none'; frame-ancestors 'none'";

const HEADERS: [(&str, &str); 7] = [
    ("content-security-policy", POLICY),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    ("referrer-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// Serves until the process ends.
pub fn run(listener: std::net::TcpListener, desks: Arc<Desks>) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let room = Arc::new(Semaphore::new(MOST_CONNECTIONS));
        while let Ok(seat) = room.clone().acquire_owned().await {
            let Ok((stream, _)) = listener.accept().await else {
                // The client gave up, or descriptors ran out for a moment.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            // Without this, each small answer would wait for the acknowledgement of its head.
            let _ = stream.set_nodelay(true);
            let desks = desks.clone();
            let service = service_fn(move |request| respond(request, desks.clone()));
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(PATIENCE)
                .max_buf_size(LONGEST_HEAD)
                .serve_connection(TokioIo::new(stream), service);
            tokio::spawn(async move {
                // A broken connection concerns nobody but its client.
                let _ = connection.await;
                drop(seat);
            });
        }
        Ok(())
    })
}

async fn respond(request: Request<Incoming>, desks: Arc<Desks>) -> Result<Response, Infallible> {
    let mut response = match (request.method(), request.uri().path()) {
        _ if !is_local(&request) => {
            refuse(StatusCode::FORBIDDEN, "this server answers only its own page, on this machine")
        }
        (&Method::POST, "/api") => api(request, desks).await,
        (&Method::GET | &Method::HEAD, path) if path != "/api" => file(path),
        (_, path) => {
            let allowed =
                HeaderValue::from_static(if path == "/api" { "POST" } else { "GET, HEAD" });
            let mut response = refuse(StatusCode::METHOD_NOT_ALLOWED, "that method is not allowed");
            response.headers_mut().insert(header::ALLOW, allowed);
            response
        }
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Ok(response)
}

/// Another site can point its own name at 127.0.0.1, which shows in `Host`, or send a request from
/// its page, which shows in `Origin`. Any port will do, so that a forwarded one works.
fn is_local(request: &Request<Incoming>) -> bool {
    let Some(host) = only(request.headers(), header::HOST) else { return false };
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    let origin = only(request.headers(), header::ORIGIN);
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && port.parse::<u16>().is_ok()
        && request.uri().authority().is_none_or(|authority| authority == host)
        && (!request.headers().contains_key(header::ORIGIN)
            || origin.and_then(|origin| origin.strip_prefix("http://")) == Some(host))
}

/// The value of a header that is given exactly once.
fn only(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    let mut values = headers.get_all(name).iter();
    values.next().filter(|_| values.next().is_none())?.to_str().ok()
}

fn file(path: &str) -> Response {
    let name = if path == "/" { Some("index.html") } else { path.strip_prefix('/') };
    match name.and_then(grundy_page::file) {
        Some((media_type, bytes)) => whole(StatusCode::OK, media_type, bytes.into_owned().into()),
        None => refuse(StatusCode::NOT_FOUND, "the page has no such file"),
    }
}

async fn api(request: Request<Incoming>, desks: Arc<Desks>) -> Response {
    // A form on another site cannot send this type.
    let media_type = only(request.headers(), header::CONTENT_TYPE).unwrap_or_default();
    let media_type = media_type.split(';').next().unwrap_or_default().trim();
    if !media_type.eq_ignore_ascii_case("application/json") {
        return refuse(StatusCode::UNSUPPORTED_MEDIA_TYPE, "a request is `application/json`");
    }
    let too_long = || refuse(StatusCode::PAYLOAD_TOO_LARGE, "a request holds at most 4 MiB");
    if request.body().size_hint().lower() > LONGEST_REQUEST as u64 {
        // A browser that is cut off while it sends shows no answer, so the rest is read and dropped.
        let mut body = request.into_body();
        let drain = async move { while let Some(Ok(_)) = body.frame().await {} };
        tokio::spawn(tokio::time::timeout(PATIENCE, drain));
        return too_long();
    }
    let body = Limited::new(request.into_body(), LONGEST_REQUEST).collect();
    let bytes = match tokio::time::timeout(PATIENCE, body).await {
        Ok(Ok(body)) => body.to_bytes(),
        Ok(Err(error)) if error.is::<LengthLimitError>() => return too_long(),
        Ok(Err(_)) => return refuse(StatusCode::BAD_REQUEST, "the request is cut short"),
        Err(_) => {
            return refuse(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive");
        }
    };
    match String::from_utf8(bytes.into()) {
        Ok(text) => typed(StatusCode::OK, JSON_LINES, Either::Right(desks.submit(text))),
        Err(_) => refuse(StatusCode::BAD_REQUEST, "the request is not UTF-8"),
    }
}

fn refuse(status: StatusCode, message: &str) -> Response {
    let limit = matches!(status, StatusCode::PAYLOAD_TOO_LARGE | StatusCode::REQUEST_TIMEOUT);
    let kind = if limit { ErrorKind::Limit } else { ErrorKind::Input };
    whole(status, "application/json", line(refusal(kind, message)))
}

fn whole(status: StatusCode, media_type: &'static str, bytes: Bytes) -> Response {
    typed(status, media_type, Either::Left(Full::new(bytes)))
}

fn typed(
    status: StatusCode,
    media_type: &'static str,
    body: Either<Full<Bytes>, Messages>,
) -> Response {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    response.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(media_type));
    response
}
