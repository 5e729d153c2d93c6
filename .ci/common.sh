# The start of a step: it stops at the first failure, and works at the top of the project.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# A fresh clone has no use for incremental builds, which are slower the first time.
[ -z "${CI:-}" ] || export CARGO_INCREMENTAL=0

# Installs Debian packages, for one step at a time.
install_packages() {
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    flock .ci "${as_root[@]}" sh -c 'apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@"' sh "$@"
}

# need COMMAND PACKAGE...: installs the packages unless the command is there.
need() {
    command -v "$1" >/dev/null || install_packages "${@:2}"
}

# Adds a Rust target unless it is there.
need_target() {
    [ -d "$(rustc --print target-libdir --target "$1")" ] || rustup target add "$1"
}

# Prints the path of the program. Unless AMPHIBOX names one, it comes from the build of the tests,
# which `cargo build` would not reuse.
program() {
    [ -n "${AMPHIBOX:-}" ] || cargo test --quiet --no-run --test cli || return
    realpath "${AMPHIBOX:-${CARGO_TARGET_DIR:-target}/debug/amphibox}"
}

# Rust's linker and the zstd crate need a C compiler. Windows has its own, by another name.
[ "${OS:-}" = Windows_NT ] || need cc build-essential
