//! The files of the page that `grundy serve` shows.
//!
//! A release build holds them. A debug build reads them from `page/`, so edits need no rebuild.

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

/// The media type and the contents of the file at `path`, such as `index.html`.
pub fn file(path: &str) -> Option<(&'static str, Cow<'static, [u8]>)> {
    let media_type = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "woff2" => "font/woff2",
        _ => return None,
    };
    // Only a listed name is opened, so no path leads out of the page in a debug build.
    let name = Page::iter().find(|name| name == path)?;
    Some((media_type, Page::get(&name)?.data))
}
