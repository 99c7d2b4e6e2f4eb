//! Tools for the firmware's tests that only conda-forge has in a current version.

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

use crate::root;

/// A program, and the package that it is in.
pub struct Tool {
    program: &'static str,
    package: &'static str,
}

pub const RENODE: Tool = Tool { program: "renode", package: "renode-cli=1.16" };
pub const ESPTOOL: Tool = Tool { program: "esptool", package: "esptool=5" };

impl Tool {
    /// Installs it under `target/`, unless it is there.
    pub fn install(&self, sh: &Shell) -> Result<()> {
        let Self { program, package } = self;
        let folder = root().join("target/tools").join(program);
        if !folder.join("conda-meta").exists() {
            eprintln!("Installing {program} with micromamba");
            cmd!(sh, "micromamba create --quiet --yes --prefix {folder} --channel conda-forge {package}")
                .quiet()
                .run()
                .with_context(|| format!("{program} is installed with micromamba, which must be on the PATH"))?;
        }
        Ok(())
    }

    pub fn command<'a>(&self, sh: &'a Shell) -> Cmd<'a> {
        let (program, folder) = (self.program, root().join("target/tools").join(self.program));
        cmd!(sh, "micromamba run --prefix {folder} {program}").quiet()
    }
}
