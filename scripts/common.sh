# Shared by the scripts beside it: where builds go, and the system packages that they need.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# Outside the checkout, so that every clone shares one build of the engine.
cache="${XDG_CACHE_HOME:-$HOME/.cache}/switchback"
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$cache/target}"

# Cargo goes by file times alone, and would take another clone's newer build for this one's.
if [ "$(cat "$cache/last-checkout" 2>/dev/null)" != "$PWD" ]; then
  touch build.rs
  mkdir -p "$cache"
  echo "$PWD" > "$cache/last-checkout"
fi

to_build=(build-essential pkg-config libasound2-dev libwayland-dev libxkbcommon-dev libudev-dev)
to_run=(libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libfontconfig1)
to_test=(xvfb xdotool python3 fonts-droid-fallback)

say() { echo "$*" >&2; }

# Installs those of the given Debian packages that are missing. On other Linux systems it names them.
need() {
  [ "$(uname)" = Linux ] || return 0
  if ! command -v apt-get >/dev/null; then
    say "This needs your system's equivalents of these Debian packages: $*"
    return 0
  fi
  local package missing=() as_root=()
  for package; do
    [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | sort -u | grep -cx installed)" = 1 ] ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  say "Installing missing system packages with apt-get: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

if ! command -v cargo >/dev/null; then
  say "Switchback is built with Rust 1.95 or later. Get it from https://rustup.rs"
  exit 1
fi
