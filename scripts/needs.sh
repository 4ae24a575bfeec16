# shellcheck shell=bash
# Sourced by the other scripts. Each `need_` function installs only what is missing.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
cache="${XDG_CACHE_HOME:-$HOME/.cache}/fourfold"
PATH="$PATH:$HOME/.cargo/bin"

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

need_packages() {
  if ! command -v apt-get > /dev/null; then
    [ "$(uname)" != Linux ] || echo "If a step fails, install this system's equivalents of: $*" >&2
    return 0
  fi
  local missing=() package
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2> /dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  if [ ${#missing[@]} -gt 0 ]; then
    echo "Installing ${missing[*]}"
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" > /dev/null
  fi
}

need_rust() {
  need_packages build-essential
  if ! command -v cargo > /dev/null; then
    need_packages curl ca-certificates
    curl --proto '=https' -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path
  fi
  local needed found
  needed="$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)"
  found="$(rustc --version | cut -d ' ' -f 2)"
  if [ "$(printf '%s\n' "$needed" "$found" | sort -V | head -n 1)" != "$needed" ]; then
    echo "Fourfold needs Rust $needed, and this is $found." >&2
    if ! command -v rustup > /dev/null; then
      echo "Install a newer one from https://rustup.rs, and try again." >&2
      exit 1
    fi
    # The default toolchain stays as it is.
    rustup toolchain install "$needed" --profile minimal --component clippy,rustfmt
    export RUSTUP_TOOLCHAIN="$needed"
  fi
}

need_desktop() {
  need_rust
  need_packages pkg-config libasound2-dev libudev-dev libwayland-dev libxkbcommon-dev \
    libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6 libxrandr2
}

# Changes PATH and the target folder, so call it in a script or a subshell of its own.
need_web() {
  need_rust
  local tools="$cache/web-toolchain" bindgen
  export PATH="$tools/bin:$PATH" CARGO_TARGET_DIR="$cache/web"
  if [ ! -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] && ! rustup target add wasm32-unknown-unknown; then
    echo "rustup could not add the wasm target, so a toolchain that has it comes from conda-forge."
    micromamba create -q -y -p "$tools" -c conda-forge rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 trunk
    hash -r
  fi
  # Trunk works offline, so that it downloads no tools of its own.
  cargo fetch --locked
  command -v trunk > /dev/null || cargo install trunk --version 0.21.14 --locked --debug --root "$tools"
  bindgen="$(cargo pkgid wasm-bindgen | cut -d @ -f 2)"
  if [ "$(wasm-bindgen --version 2> /dev/null)" != "wasm-bindgen $bindgen" ]; then
    cargo install wasm-bindgen-cli --version "$bindgen" --bin wasm-bindgen --locked --debug --force --root "$tools"
  fi
}

# Builds the command line for another system, and prints where it is.
build_port() {
  local target="$1" options=() tools="$cache/ports-toolchain"
  if [ ! -d "$(rustc --print target-libdir --target "$target")" ] && ! rustup target add "$target" >&2; then
    echo "rustup could not add $target, so its standard library is built with a toolchain from conda-forge." >&2
    [ -d "$tools" ] || micromamba create -q -y -p "$tools" -c conda-forge rust=1.96.0 rust-src=1.96.0 >&2
    local -x PATH="$tools/bin:$PATH" RUSTC_BOOTSTRAP=1
    options=("-Zbuild-std=std,panic_abort")
  fi
  local -x CARGO_TARGET_DIR="$cache/ports" CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
  build_program --no-default-features --features cli --target "$target" "${options[@]}"
}

# Only unpacked, since installing the package would start a web server.
need_nginx() {
  need_packages openssl libpcre2-8-0
  PATH="$PATH:/usr/sbin:$cache/nginx/usr/sbin"
  if ! command -v nginx > /dev/null; then
    mkdir -p "$cache/nginx"
    (
      cd "$cache/nginx" || exit
      apt-get download -qq nginx || { as_root apt-get update -qq && apt-get download -qq nginx; }
      dpkg-deb --extract nginx_*.deb .
    )
  fi
}

# Sets `python` to an environment of its own that has these packages.
need_python() {
  need_packages python3 python3-venv
  python="$cache/python/bin/python"
  [ -d "$cache/python" ] || "$(command -v python3 || command -v python)" -m venv "$cache/python"
  [ -x "$python" ] || python="$cache/python/Scripts/python"
  "$python" -m pip install --quiet --disable-pip-version-check "$@"
}

need_node_modules() {
  command -v npm > /dev/null || need_packages nodejs npm
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts --no-audit --no-fund
}

# Runs the system's Python, which alone has pyatspi, on a display and a message bus of its own.
python_on_a_desktop() {
  need_packages xvfb xauth xdotool imagemagick dbus at-spi2-core python3-pyatspi weston orca
  # With settings in memory, the tests cannot switch on your own screen reader.
  GSETTINGS_BACKEND=memory xvfb-run -a -s "-screen 0 1280x800x24" dbus-run-session /usr/bin/python3 -B -W ignore "$@"
}

need_browser() {
  need_node_modules
  command -v "${CHROMIUM:-chromium}" > /dev/null || need_packages chromium
}

# Builds the program with these options of cargo's, and prints where it is.
build_program() {
  cargo build --locked --bin fourfold --message-format json-render-diagnostics "$@" | sed -n 's/.*"executable":"\([^"]*\)".*/\1/p'
}
