# Sourced by the other scripts. Installs what is missing, and builds the page that the app embeds.

cd "$(dirname "${BASH_SOURCE[0]}")/.."

RUST_VERSION=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
OLDEST_NODE=20.19
NODE_RELEASE=v22.20.0
PATH="$PWD/target/node/bin:$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"

at_least() {
  printf '%s\n' "$2" "$1" | sort --check=quiet --version-sort
}

install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "No apt-get here. If the build fails, install your system's equivalents of: $*" >&2
    return
  fi
  local package missing=() root=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || root=(sudo)
  # One unreachable third-party source fails the update, though the lists that are needed arrive.
  "${root[@]}" apt-get update -qq || true
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-remove --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
}

install_rust() {
  at_least "$(rustc --version 2>/dev/null | cut -d' ' -f2)" "$RUST_VERSION" && return
  echo "Installing Rust $RUST_VERSION" >&2
  command -v rustup >/dev/null ||
    curl --proto '=https' -fsS https://sh.rustup.rs | sh -s -- -y --no-modify-path --default-toolchain "$RUST_VERSION"
  rustup toolchain install "$RUST_VERSION" --no-self-update
  export RUSTUP_TOOLCHAIN=$RUST_VERSION
  PATH="$(dirname "$(rustup which cargo)"):$PATH"
}

# Debian 12's own Node.js is too old, so a private copy goes into the build folder.
install_node() {
  command -v npm >/dev/null && at_least "$(node --print process.versions.node)" "$OLDEST_NODE" && return
  echo "Installing Node.js $NODE_RELEASE in target/node" >&2
  local platform
  platform=$(uname -sm | sed 's/x86_64/x64/; s/aarch64/arm64/' | tr 'A-Z ' 'a-z-')
  mkdir -p target/node
  curl --proto '=https' -fsS "https://nodejs.org/dist/$NODE_RELEASE/node-$NODE_RELEASE-$platform.tar.gz" |
    tar -xz -C target/node --strip-components=1
  hash -r
}

# Takes the Debian packages that are needed beyond those for building.
set_up() {
  install_packages build-essential ca-certificates curl pkg-config libwebkit2gtk-4.1-dev librsvg2-dev libxdo-dev \
    cmake libclang-dev fonts-crosextra-carlito fonts-crosextra-caladea fonts-liberation "$@"
  install_rust
  install_node
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --loglevel=error
  # An untouched ui/dist spares Cargo from building the app again.
  if [[ ! -f ui/dist/index.html || $(find ui icons package-lock.json -path ui/dist -prune -o -type f -newer ui/dist/index.html -print -quit) ]]; then
    npm run --silent build
  fi
}
