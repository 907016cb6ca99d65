# shellcheck shell=sh disable=SC2154
# Sourced by the second line of every script, with $lib set to this folder. Replaces the shell with Bun or Deno.
# Only shell built-ins run here: each extra process would cost as much as the hook's own work.

script=${script:-$0}
case $script in /*) ;; *) script=$PWD/$script ;; esac

# A runtime started in the user's project would load its .env, bunfig.toml and tsconfig.json.
# The script goes back to this folder once it is running.
export BATON_CALLER_DIR="$PWD"
CDPATH='' cd -P -- "$lib/.." || exit 1

run_bun() {
  runtime=$1
  shift
  case $script in *"/hooks/${script##*/}")
    # shellcheck disable=SC3013
    if [ "$script" -ef "hooks/${script##*/}" ]; then
      compiled=${XDG_CACHE_HOME:-$HOME/.cache}/baton/compiled$PWD/${script##*/}.js
      [ -s "$compiled" ] && exec "$runtime" --no-env-file --no-install "$compiled"
      exec "$runtime" --no-env-file --no-install ./lib/system/compile.ts "$PWD/hooks/${script##*/}" "$compiled"
    fi
    ;;
  esac
  exec "$runtime" --no-env-file --no-install "$script" "$@"
}

run_deno() {
  runtime=$1
  shift
  # Only a checkout has a deno.json. The installed copy needs none, and must not find the project's.
  config=--no-config
  [ -f deno.json ] && config=--config=deno.json
  exec "$runtime" run --allow-all --quiet --no-lock "$config" "$script" "$@"
}

# An app started from the desktop often lacks the runtimes' own folders on its PATH.
for name in ${BATON_RUNTIME:-bun deno}; do
  for runtime in "$name" "$HOME/.$name/bin/$name" "/opt/homebrew/bin/$name" "/usr/local/bin/$name" \
    "${XDG_DATA_HOME:-$HOME/.local/share}/baton/bin/$name"; do
    command -v "$runtime" >/dev/null || continue
    case $name in
    bun) run_bun "$runtime" "$@" ;;
    deno) run_deno "$runtime" "$@" ;;
    esac
  done
done

echo "Baton: found no ${BATON_RUNTIME:-bun or deno} on PATH or in the usual folders. Install Bun or Deno." >&2
exit 1
