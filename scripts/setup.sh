# shellcheck shell=bash
# Finds or installs what ./dev needs. Tools go to the user's cache folder; only browsers come from the system.

CACHE="${AFFECTARIUM_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/affectarium}"
TOOLS="$CACHE/tools"
RUST_VERSION=1.96.0
WASM=wasm32-unknown-unknown
# Last, so that the user's own tools win.
export PATH="$PATH:$CACHE/helpers/bin:$CACHE/cargo/bin:$TOOLS/bin:$CACHE/node/bin"

say() { printf 'dev: %s\n' "$*" >&2; }
stop() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }

# conda_install FOLDER PACKAGE...: fails if there is no conda of any kind.
conda_install() {
  local folder="$1" conda
  shift
  for conda in micromamba mamba conda; do
    if have "$conda"; then
      say "installing $* into $folder"
      rm -rf "$folder"
      "$conda" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" >&2
      return
    fi
  done
  return 1
}

rust_is_ready() {
  have rustc && have cargo || return 1
  local minor
  minor="$(rustc --version | cut -d. -f2)"
  [ "${minor:-0}" -ge 89 ] && [ -d "$(rustc --print target-libdir --target "$WASM" 2>/dev/null)" ]
}

need_rust() {
  rust_is_ready && return
  if [ -d "$TOOLS/lib/rustlib/$WASM" ] ||
    conda_install "$TOOLS" "rust=$RUST_VERSION" "rust-std-$WASM=$RUST_VERSION"; then
    export PATH="$TOOLS/bin:$PATH"
  elif have rustup; then
    say "adding Rust's $WASM target"
    rustup target add "$WASM" || true
  fi
  rust_is_ready || stop "Rust 1.89 or later with the $WASM target is needed. Install rustup (https://rustup.rs), then run: rustup update && rustup target add $WASM"
}

need_node() {
  if ! have node || [ "$(node -p 'parseInt(process.versions.node)')" -lt 20 ]; then
    [ -x "$CACHE/node/bin/node" ] || conda_install "$CACHE/node" 'nodejs>=20' || stop "Node.js 20 or later is needed for this. Install it from https://nodejs.org"
    export PATH="$CACHE/node/bin:$PATH"
  fi
  if ! cmp -s package-lock.json node_modules/.installed-lock; then
    say "installing the JavaScript test tools into node_modules"
    npm ci --no-audit --no-fund >&2
    cp package-lock.json node_modules/.installed-lock
  fi
}

# apt_install PACKAGE...: stops with the command to run if it may not.
apt_install() {
  local install="apt-get update -q && DEBIAN_FRONTEND=noninteractive apt-get install -y -q $*"
  say "installing $* for the tests"
  if [ "$(id -u)" -eq 0 ]; then sh -c "$install" >&2; else sudo -n sh -c "$install" >&2 || stop "please run: sudo sh -c '$install'"; fi
}

# A test runs the manual's example of a track.
need_python() {
  if ! have python3 && have apt-get; then apt_install python3; fi
  have python3 || stop "the tests need Python 3. Please install it with your package manager"
}

r_is_ready() { Rscript -e 'for (name in c("afex", "emmeans", "ordinal")) loadNamespace(name)' >/dev/null 2>&1; }

# A test runs the exported analysis.R.
need_r() {
  r_is_ready && return
  if [ -x "$CACHE/r/bin/Rscript" ] || conda_install "$CACHE/r" r-base r-afex r-emmeans r-ordinal; then
    # Only Rscript, since that folder also holds compilers.
    mkdir -p "$CACHE/r/path"
    ln -sf ../bin/Rscript "$CACHE/r/path/Rscript"
    export PATH="$CACHE/r/path:$PATH"
  elif have apt-get; then
    apt_install r-cran-afex r-cran-emmeans r-cran-ordinal
  fi
  r_is_ready || stop "the tests need R with the packages afex, emmeans and ordinal. Please install them"
}

browsers_are_ready() {
  have chromedriver && { have firefox || have firefox-esr || [ -d /Applications/Firefox.app ]; }
}

need_browsers() {
  browsers_are_ready && return
  if have apt-get; then
    apt_install chromium chromium-driver firefox-esr
  elif have brew; then
    stop "the tests need two browsers. Please run: brew install --cask google-chrome chromedriver firefox"
  fi
  browsers_are_ready || stop "the tests need Chromium, chromedriver and Firefox. Please install them with your package manager"
}

webkit_is_ready() { have WebKitWebDriver && have Xvfb; }

# WebKitGTK runs only on Linux. Elsewhere its tests say that they were skipped.
need_webkit() {
  if [ "$(uname)" != Linux ] || webkit_is_ready; then return; fi
  if have apt-get; then apt_install webkit2gtk-driver xvfb; fi
  webkit_is_ready || stop "the tests need WebKitGTK's WebKitWebDriver, and Xvfb. Please install them with your package manager"
}

need_wasm_test_tools() {
  need_rust
  if ! { have wasm-pack && have geckodriver; }; then
    conda_install "$CACHE/helpers" wasm-pack geckodriver || {
      say "building wasm-pack and geckodriver into $CACHE/cargo"
      cargo install --root "$CACHE/cargo" wasm-pack geckodriver
    }
  fi
  # The test runner must be the very version of the crate.
  local version
  version="$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)"
  export PATH="$CACHE/cargo/bin:$PATH"
  if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]; then
    say "building wasm-bindgen $version into $CACHE/cargo; this takes a few minutes, once"
    # Optimising it would take longer than all its runs.
    cargo install --force --root "$CACHE/cargo" --version "$version" --debug --config profile.dev.debug=false wasm-bindgen-cli
  fi
}
