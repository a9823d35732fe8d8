//! `grundy-bindgen MODULE.wasm FOLDER`: what `wasm-bindgen --target web` does, and then
//! [`order::by_name`].
//!
//! The glue must come from the very version of wasm-bindgen that the module was built with. One
//! lock file sees to that, and this builds in a fraction of the time of the whole `wasm-bindgen-cli`.

mod order;

use std::fs;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        anyhow::bail!("usage: grundy-bindgen MODULE.wasm FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("glue")
        .web(true)?
        .typescript(true)
        .reset_state_function(true)
        .generate(folder)?;
    let written = Path::new(folder).join("glue_bg.wasm");
    Ok(fs::write(&written, order::by_name(&fs::read(&written)?)?)?)
}
