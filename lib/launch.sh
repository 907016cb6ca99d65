# shellcheck shell=sh disable=SC2154,SC3013
# Sourced by the second line of every script, with $lib set to this folder. Replaces the shell with Bun or Deno.
# Only shell built-ins run at an ordinary event: each extra process would cost as much as the hook's own work.

script=${script:-$0}
case $script in /*) ;; *) script=$PWD/$script ;; esac
file=${script##*/}
cache=${XDG_CACHE_HOME:-$HOME/.cache}/baton
data=${XDG_DATA_HOME:-$HOME/.local/share}/baton

# A runtime started in the user's project would load its .env, bunfig.toml and tsconfig.json.
# The script goes back to this folder once it is running.
export BATON_CALLER_DIR="$PWD"
CDPATH='' cd -P -- "$lib/.." || exit 1

# `baton install` is swapping the files, and a hook must not load some of each version.
waits=0
while [ -f .upgrading ] && [ $((waits += 1)) -le 60 ] && { read -r installer <.upgrading && kill -0 "$installer"; } 2>/dev/null; do
  sleep 0.05
done

# Hooks run from the compiled copies that lib/compile leaves here.
compiled=$cache/compiled$PWD
has_cache() {
  case $cache in *\?*) false ;; /*) [ "$script" -ef "hooks/$file" ] ;; *) false ;; esac
}

# Whether the binary behind the link $1 is still the one that made the file $2.
fits() {
  [ -x "$1" ] && [ -s "$2" ] && ! [ "$1" -nt "$2" ] && ! [ "$1" -ot "$2" ]
}

run_bun() {
  runtime=$1
  shift
  if has_cache; then
    [ -s "$compiled/$file.cjs" ] && exec "$runtime" --no-env-file --no-install "$compiled/$file.cjs"
    exec "$runtime" --no-env-file --no-install ./lib/compile/main.ts "$PWD/hooks/$file" "$compiled/$file.cjs"
  fi
  exec "$runtime" --no-env-file --no-install "$script" "$@"
}

run_deno() {
  runtime=$1
  shift
  # Deno would look for a newer version of itself, and pose as a missing Node to the programs that a hook runs.
  export DENO_NO_UPDATE_CHECK=1 DENO_DISABLE_NODE_SHIM=1
  root=$PWD
  # Deno runs no TypeScript below node_modules, where `npm install -g` puts it, unless it gets there by a link.
  case $root in */node_modules/*)
    root=$cache/linked/$(printf %s "$PWD" | cksum | tr ' ' -)
    [ "$root" -ef . ] || { mkdir -p "${root%/*}" && ln -sfn "$PWD" "$root"; } || exit 1
    ;;
  esac
  for folder in hooks/ lib/*/; do
    [ "$script" -ef "$folder$file" ] && script=$root/$folder$file && break
  done
  # Only a checkout or a package has packages to resolve. A copy must not find the project's.
  packages=none
  [ -f lib/install/freeze.ts ] && packages=manual
  set -- "$script" "$@"
  # With these, Deno's code cache holds every function of a bundle, ready to run and to throw.
  v8=--v8-flags=--no-lazy,--no-enable-lazy-source-positions,--single-threaded
  if has_cache && fits "$compiled/deno" "$compiled/$file.mjs"; then
    runtime=$compiled/deno
    set -- "$v8" "$compiled/$file.mjs" "$v8"
  elif has_cache && [ -x "$data/bin/esbuild" ]; then
    set -- "$root/lib/compile/main.ts" "$script" "$compiled/$file.mjs" "$v8"
  fi
  exec "$runtime" run --allow-all --quiet --no-lock --no-config --node-modules-dir=$packages "$@"
}

# An app started from the desktop often lacks the runtimes' own folders on its PATH.
for name in ${BATON_RUNTIME:-bun deno}; do
  for runtime in "$name" "$HOME/.$name/bin/$name" "/opt/homebrew/bin/$name" "/usr/local/bin/$name" "$data/bin/$name"; do
    command -v "$runtime" >/dev/null || continue
    case $name in
    bun) run_bun "$runtime" "$@" ;;
    deno) run_deno "$runtime" "$@" ;;
    esac
  done
done

case $BATON_RUNTIME in bun | deno) wanted=$BATON_RUNTIME ;; *) wanted="bun or deno" ;; esac
problem="found no $wanted on PATH or in the usual folders. Install Bun or Deno"
if ! [ "$script" -ef "hooks/$file" ]; then
  echo "Baton: $problem." >&2
  exit 1
fi

disabled=,$(printf %s "$BATON_DISABLE" | tr '[:upper:] ' '[:lower:],'),
case $disabled in *,all,* | *,1,*) exit 0 ;; esac
case $file in
pre-tool-use.ts)
  case $disabled in *,guard,*) exit 0 ;; esac
  echo "Baton stopped this because its guard cannot start: $problem, or start Claude Code with BATON_DISABLE=guard." >&2
  exit 2
  ;;
# The client shows no message from these.
session-end.ts | pre-compact.ts | stop-failure.ts) ;;
*)
  warned=${TMPDIR:-/tmp}/baton-no-runtime-${CLAUDE_CODE_SESSION_ID:-$PPID}
  if (set -C && : >"$warned") 2>/dev/null || ! [ -e "$warned" ]; then
    echo "{\"systemMessage\":\"Baton: $problem.\"}"
  fi
  ;;
esac
exit 0
