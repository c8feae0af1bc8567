#!/bin/sh
# Runs a command in a ready checkout: on a new enough Node, with the packages installed and the
# sources built. Set-up chatter goes to standard error.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
runtime="$root/.runtime"

# 22.18 is the first to run TypeScript as it is, which the tests, benchmarks and examples rely on.
node_is_new_enough() {
  node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
    process.exit(major >= 24 || (major === 22 && minor >= 18) ? 0 : 1)' 2>/dev/null
}

find_node() {
  node_is_new_enough && return
  PATH="$runtime/node/bin:$PATH"
  node_is_new_enough && return
  if ! command -v micromamba >/dev/null; then
    echo "Fairdeal needs Node 24 (or 22.18 or later in the 22 line). Install it, or micromamba, which can fetch it."
    exit 1
  fi
  echo "Installing Node 24 into .runtime/"
  rm -rf "$runtime/node"
  micromamba create --quiet --yes --prefix "$runtime/node" --override-channels --channel conda-forge nodejs=24
  hash -r
}

install_if_stale() {
  stamp="$root/node_modules/.installed"
  cmp -s "$root/package-lock.json" "$stamp" && return
  echo "Installing packages"
  (cd "$root" && npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error --dry-run=false)
  cp "$root/package-lock.json" "$stamp"
}

build_if_stale() {
  stamp="$root/dist/.built"
  [ -f "$stamp" ] && [ -z "$(cd "$root" && find shared rooms server client-sdk/src web tsconfig*.json \
    node_modules/.installed -newer "$stamp" | head -n 1)" ] && return
  echo "Building"
  (cd "$root" && npm run --silent build)
  touch "$stamp"
}

# Commands that start together take turns to set up. A lock whose process has gone is taken over.
mkdir -p "$runtime"
until ln -s "$$" "$runtime/lock" 2>/dev/null; do
  owner=$(readlink "$runtime/lock") || { [ -w "$runtime" ] && continue || break; }
  if kill -0 "$owner" 2>/dev/null; then sleep 0.2; else rm -f "$runtime/lock"; fi
done
trap 'rm -f "$runtime/lock"' EXIT
{ find_node; install_if_stale; build_if_stale; } >&2
rm -f "$runtime/lock"

export PATH="$root/node_modules/.bin:$PATH"
exec "$@"
