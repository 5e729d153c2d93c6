//! Writes the JavaScript binding of a module to a folder: `amphibox-bindgen MODULE FOLDER`.
//!
//! This is wasm-bindgen's own generator without the rest of its command line. So it builds quickly,
//! and the lock file keeps it at the version of the crate, which it must match.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let paths = Vec::from_iter(std::env::args_os().skip(1));
    let [module, folder] = &paths[..] else { return Err("expected a module and a folder".into()) };
    let mut generator = Bindgen::new();
    generator.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    Ok(generator.remove_name_section(true).generate(folder)?)
}
