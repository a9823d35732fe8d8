//! Embeds the page afresh when a file is added to it, which the compiler would not notice.

fn main() {
    if std::env::var("PROFILE").as_deref() == Ok("debug") {
        // A debug build reads the page from the disk.
        println!("cargo::rerun-if-changed=build.rs");
    } else {
        println!("cargo::rerun-if-changed=page");
    }
}
