//! Compiles `src/data` into the lexicon that the binary embeds, with the product's own tokenizer.

// Only the part of these modules that `compile` needs is used here.
#![allow(dead_code)]

#[path = "src/format/mod.rs"]
mod format;
#[path = "src/text/mod.rs"]
mod text;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// A digest of every source file. Caches carry it, so one version never reads another's.
fn digest(folder: &Path) -> io::Result<u64> {
    fs::read_dir(folder)?.try_fold(0, |sum: u64, entry| {
        let path = entry?.path();
        let own = if path.is_dir() { digest(&path)? } else { format::hash::hash(0, &fs::read(&path)?) };
        Ok(sum.wrapping_add(own))
    })
}

fn main() -> io::Result<()> {
    println!("cargo:rerun-if-changed=src");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let sources = text::compile::Sources::read(|name| {
        fs::read_to_string(Path::new("src/data").join(name))
            .unwrap_or_else(|cause| panic!("cannot read src/data/{name}: {cause}"))
    });
    fs::write(out.join("lexicon.bin"), text::compile::compile(&sources))?;
    fs::write(out.join("build_id.rs"), format!("{}", digest(Path::new("src"))?))
}
