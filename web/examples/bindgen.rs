//! Writes the JavaScript for the built library, as the `wasm-bindgen` command would, in the version of the lock file.
//!
//! It is an example, since a second package with a binary confuses `cargo install --git`.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { return Err("usage: bindgen WASM FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("kata").web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
