//! The static site.
//!
//! Only `index.html` and the service worker keep their addresses from one release to the next. All other files go in
//! a folder named by their hash, so no cache on the way to a visitor can mix the files of two releases.

use crate::process::{Run, say};
use crate::tools::node::Node;
use crate::tools::wasm::trunk_build;
use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const PAGE: &str = "index.html";
const ENGINE: &str = "worker_bg.wasm";
const SERVICE_WORKER: &str = "service-worker.js";

/// Contents by path, with `/` between folders.
type Files = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct Build {
    /// Build the page quickly, without optimising it fully [default for serve and test]
    #[arg(long)]
    pub(crate) dev: bool,
    /// Build the page as it is published, which takes longer [default for the other chores]
    #[arg(long, conflicts_with = "dev")]
    pub(crate) release: bool,
    /// Use dist/ as it is
    #[arg(long)]
    pub(crate) no_build: bool,
}

impl Build {
    pub(crate) fn quick_by_default(self) -> Self {
        Self { dev: !self.release, ..self }
    }
}

/// Writes the site, and returns its folder.
pub(crate) fn build(build: Build) -> Result<PathBuf> {
    let dist = crate::root().join("dist");
    if build.no_build {
        ensure!(dist.join(PAGE).is_file(), "there is no site in dist/: run `cargo xtask dist`");
        return Ok(dist);
    }
    let node = Node::require()?;
    let mut trunk = trunk_build(&node, !build.dev)?;
    let staging = crate::target().join("trunk");
    fs::create_dir_all(&staging)?;
    if build.dev {
        say("Building the page quickly, which still takes some minutes the first time");
    } else {
        say("Building the page as it is published, which takes some minutes");
        trunk.arg("--release");
    }
    trunk.arg("--dist").arg(&staging).run()?;

    let mut bundle = node.program("esbuild");
    bundle.args(["www/service-worker.ts", "--bundle", "--minify", "--log-level=warning"]);
    bundle.arg(format!("--outfile={}", staging.join(SERVICE_WORKER).display())).run()?;

    write(&dist, &release(read(&staging)?)?).context("cannot write dist/")?;
    say(format!("The site is in {}", dist.display()));
    Ok(dist)
}

/// Moves the files into their release's folder, and tells the page and the service worker where they went.
fn release(mut built: Files) -> Result<Files> {
    let folder = format!("release-{}", hash(&built));
    let mut take = |name| built.remove(name).with_context(|| format!("the build made no {name}"));
    let (mut page, worker) = (String::from_utf8(take(PAGE)?)?, String::from_utf8(take(SERVICE_WORKER)?)?);
    let engine = built.get(ENGINE).with_context(|| format!("the build made no {ENGINE}"))?;
    page = page.replace("ENGINE_BYTES", &engine.len().to_string());

    let mut site = Files::new();
    for (name, contents) in built {
        let moved = format!("{folder}/{name}");
        for reference in [format!("\"./{name}\""), format!("\"{name}\"")] {
            page = page.replace(&reference, &format!("\"./{moved}\""));
        }
        site.insert(moved, contents);
    }
    let manifest = serde_json::json!({ "folder": folder, "files": site.keys().collect::<Vec<_>>() });
    site.insert(SERVICE_WORKER.into(), format!("const RELEASE = {manifest};\n{worker}").into());
    site.insert(PAGE.into(), page.into());
    Ok(site)
}

fn hash(files: &Files) -> String {
    let mut hasher = Sha256::new();
    for (name, contents) in files {
        hasher.update(format!("{name} {}\n", contents.len()));
        hasher.update(contents);
    }
    hasher.finalize()[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Packs the site for a host that takes an upload.
pub(crate) fn archive(dist: &Path) -> Result<PathBuf> {
    let path = crate::target().join("faultline-site.zip");
    let mut zip = zip::ZipWriter::new(fs::File::create(&path)?);
    for (name, contents) in read(dist)? {
        zip.start_file(name, zip::write::SimpleFileOptions::default())?;
        zip.write_all(&contents)?;
    }
    let kilobytes = zip.finish()?.metadata()?.len() / 1000;
    say(format!("Its archive is {} ({kilobytes} kB)", path.display()));
    Ok(path)
}

pub(crate) fn read(folder: &Path) -> Result<Files> {
    let mut files = Files::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let parts: Vec<_> = entry.path().strip_prefix(folder)?.iter().map(|part| part.to_string_lossy()).collect();
            files.insert(parts.join("/"), fs::read(entry.path())?);
        }
    }
    Ok(files)
}

fn write(folder: &Path, files: &Files) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    for (name, contents) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, contents)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn site(worker_code: &str) -> Files {
        let page = r#"<script src="./boot.js"></script><link href="icons/a.svg"><a href="./">"#;
        let built = [(PAGE, page), (SERVICE_WORKER, ""), ("boot.js", ""), ("icons/a.svg", ""), (ENGINE, worker_code)];
        release(built.into_iter().map(|(name, text)| (name.into(), text.into())).collect()).unwrap()
    }

    #[test]
    fn two_releases_share_no_address_but_the_page_and_the_service_worker() {
        let (old, new) = (site("1"), site("2"));
        let shared: Vec<_> = old.keys().filter(|name| new.contains_key(*name)).collect();
        assert_eq!(shared, [PAGE, SERVICE_WORKER]);
        assert_eq!(old, site("1"));
    }

    #[test]
    fn the_page_points_into_its_release() {
        let site = site("");
        let folder = site.keys().find_map(|name| name.strip_suffix("/boot.js")).unwrap();
        let wanted =
            format!(r#"<script src="./{folder}/boot.js"></script><link href="./{folder}/icons/a.svg"><a href="./">"#);
        assert_eq!(String::from_utf8_lossy(&site[PAGE]), wanted);
    }
}
