//! Every tool that a chore may need, and where it comes from.

use super::Source::{Cargo, Conda, Debian};
use super::Tool;

/// The same as the library's in `Cargo.toml`.
const WASM_BINDGEN_VERSION: &str = "0.2.130";

pub(super) const TRUNK: Tool = Tool {
    name: "Trunk 0.21",
    programs: &["trunk"],
    accepts: Some(|version| version.contains(" 0.21.")),
    sources: &[Conda(&["trunk=0.21.14"]), Cargo { package: "trunk", version: "0.21.14" }],
};

pub(super) const WASM_BINDGEN: Tool = Tool {
    name: "wasm-bindgen",
    programs: &["wasm-bindgen"],
    accepts: Some(|version| version.split_whitespace().any(|word| word == WASM_BINDGEN_VERSION)),
    sources: &[Cargo { package: "wasm-bindgen-cli", version: WASM_BINDGEN_VERSION }],
};

pub(super) const WASM_OPT: Tool = Tool {
    name: "wasm-opt",
    programs: &["wasm-opt"],
    accepts: Some(|version| major(version) >= 121),
    sources: &[Conda(&["binaryen=121"])],
};

pub(super) const NODE: Tool = Tool {
    name: "Node.js 20 or later",
    programs: &["node"],
    accepts: Some(|version| major(version) >= 20),
    sources: &[Conda(&["nodejs=22"]), Debian(&["nodejs", "npm"])],
};

pub(super) const NPM: Tool = Tool { name: "npm", programs: &["npm"], accepts: None, sources: NODE.sources };

pub(super) const CHROMIUM: Tool = Tool {
    name: "Chromium",
    programs: &[
        "chromium",
        "google-chrome",
        "chromium-browser",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    ],
    accepts: None,
    sources: &[Debian(&["chromium", "fonts-dejavu-core"])],
};

pub(super) const HEADLESS_SHELL: Tool = Tool {
    name: "Chromium's headless shell",
    programs: &["chromium-headless-shell", "chrome-headless-shell"],
    accepts: None,
    sources: &[Debian(&["chromium-headless-shell", "fonts-dejavu-core"])],
};

pub(crate) const GCC: Tool =
    Tool { name: "gcc", programs: &["gcc"], accepts: None, sources: &[Conda(&["gcc"]), Debian(&["gcc", "libc6-dev"])] };

pub(crate) const JAVA: Tool = Tool {
    name: "Java 17 or later",
    programs: &["javac"],
    accepts: Some(|version| major(version) >= 17),
    sources: &[Conda(&["openjdk=17"]), Debian(&["default-jdk-headless"])],
};

pub(crate) const LATEX: Tool = Tool {
    name: "LaTeX",
    programs: &["pdflatex"],
    accepts: None,
    sources: &[Debian(&["texlive-latex-base", "texlive-pictures"])],
};

pub(crate) const FIREFOX: Tool = Tool {
    name: "Firefox",
    programs: &[
        "firefox-esr",
        "firefox",
        "/Applications/Firefox.app/Contents/MacOS/firefox",
        r"C:\Program Files\Mozilla Firefox\firefox.exe",
    ],
    accepts: None,
    sources: &[Debian(&["firefox-esr"])],
};

pub(crate) const GECKODRIVER: Tool = Tool {
    name: "geckodriver",
    programs: &["geckodriver"],
    accepts: None,
    sources: &[Conda(&["geckodriver"]), Cargo { package: "geckodriver", version: "0.36.0" }],
};

pub(crate) const WEBKIT_DRIVER: Tool = Tool {
    name: "WebKitGTK's driver",
    programs: &["WebKitWebDriver"],
    accepts: None,
    sources: &[Debian(&["webkit2gtk-driver"])],
};

/// WebKitGTK has no headless mode, so it gets a screen of its own.
pub(crate) const XVFB: Tool = Tool { name: "Xvfb", programs: &["Xvfb"], accepts: None, sources: &[Debian(&["xvfb"])] };

pub(crate) const ACTIONLINT: Tool =
    Tool { name: "actionlint", programs: &["actionlint"], accepts: None, sources: &[Conda(&["actionlint"])] };

/// The first number in what `--version` prints.
fn major(version: &str) -> u32 {
    version.split(|c: char| !c.is_ascii_digit()).find_map(|digits| digits.parse().ok()).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_read_however_a_tool_words_them() {
        let printed = ["v20.20.2", "javac 17.0.15", "wasm-opt version 121 (version_121)", "none"];
        assert_eq!(printed.map(major), [20, 17, 121, 0]);
    }

    #[test]
    fn the_page_uses_the_wasm_bindgen_that_is_installed() {
        let manifest = std::fs::read_to_string(crate::root().join("Cargo.toml")).unwrap();
        assert!(manifest.contains(&format!("wasm-bindgen = \"={WASM_BINDGEN_VERSION}\"")));
    }
}
