//! `site`: the web page, as static files in `target/site`.

use std::path::PathBuf;

use anyhow::Result;
use nightdrive_boards::Chip;
use xshell::{Shell, cmd};

use crate::{firmware, root, setup};

const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// Each WebAssembly module, and the features that make it. The page opens with the first.
const MODULES: [(&str, &str); 3] = [("watch", ""), ("workshop", "workshop"), ("town_file", "town-file")];

fn folder() -> PathBuf {
    root().join("target/site")
}

pub fn run(sh: &Shell, serve: bool) -> Result<()> {
    build(sh)?;
    println!("target/site holds the page: copy it to any folder of any static host");
    if serve {
        let (_web, site) = (sh.push_dir(root().join("web")), folder());
        cmd!(sh, "node tools/serve.js {site}").quiet().run()?;
    }
    Ok(())
}

pub fn build(sh: &Shell) -> Result<()> {
    let templates: Vec<_> = Chip::ALL.iter().map(|&chip| firmware::template(sh, chip)).collect::<Result<_>>()?;
    setup::need(sh, &[setup::NODE])?;
    setup::need_target(sh, WASM_TARGET)?;
    let _web = sh.push_dir(root().join("web"));
    cmd!(sh, "npm ci --silent --no-audit --no-fund").quiet().run()?;

    let target = root().join("target/web");
    let module = target.join(WASM_TARGET).join("release/nightdrive_web.wasm");
    let _target = sh.push_env("CARGO_TARGET_DIR", &target);
    for (name, features) in MODULES {
        eprintln!("Building the {name} module");
        let options = ["--quiet", "--release", "--target", WASM_TARGET, "--features", features];
        cmd!(sh, "cargo build --package nightdrive-web {options...}").quiet().run()?;
        cmd!(sh, "cargo run --quiet --package bindgen -- {module} {name} generated").quiet().run()?;
    }

    let site = folder();
    sh.remove_path(&site)?;
    cmd!(sh, "node tools/build.js {site}").quiet().run()?;
    for (chip, template) in Chip::ALL.iter().zip(templates) {
        sh.write_file(site.join("firmware").join(chip.id()).with_extension("bin"), template)?;
    }
    Ok(())
}
