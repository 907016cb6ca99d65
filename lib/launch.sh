# shellcheck shell=sh disable=SC2030,SC2031,SC2154,SC3013
# Starts a script on a runtime. It is sourced by the script's second line, or straight from the client's settings.
# Only shell built-ins run at an ordinary event: each extra process would cost as much as the hook's own work.
# The shell shares its variables with the user's environment, so every name here starts with "baton".

set +eu

# The settings name only the script, and start it after all if this returns. They must get the same as by starting it.
if [ -n "$baton_script" ] && [ -z "$baton_lib" ]; then
  [ "$0" = /bin/sh ] && [ -x "$baton_script" ] && ! [ -L "$baton_script" ] || return 0
  baton_lib=${baton_script%/*}/../lib
fi

# Baton's scripts set $baton_script. A hook of the user's own does not, and may name this folder $lib.
baton_role=own
[ -n "$baton_script" ] && baton_role=hook
baton_script=${baton_script:-$0}
case $baton_script in /*) ;; *) baton_script=$PWD/$baton_script ;; esac
baton_name=${baton_script##*/}
baton_root=${baton_lib:-$lib}/..
export BATON_CALLER_DIR="$PWD"

case $baton_role/$baton_name in
hook/main.ts) baton_role='command' ;;
hook/pre-tool-use.ts | hook/pre-skill-shell-command.ts) baton_role=guard ;;
esac

# Whether BATON_DISABLE holds a word that matches the pattern $1.
baton_disables() {
  # shellcheck disable=SC2254
  case " $BATON_DISABLE " in *[[:space:],]$1[[:space:],]*) true ;; *) false ;; esac
}

case $baton_role in hook | guard) if baton_disables '[Aa][Ll][Ll]' || baton_disables 1; then exit 0; fi ;; esac

case $XDG_STATE_HOME in /*) baton_state=$XDG_STATE_HOME/baton ;; *) baton_state=$HOME/.local/state/baton ;; esac

# Whether the first path that a pattern gave exists, and so whether it matched at all.
baton_matches() { [ -e "$1" ]; }

# These two have work only where an earlier hook left a note.
case $baton_role/$baton_name/$BATON_PROBE in hook/post-tool-batch.ts/ | hook/interrupt.ts/)
  baton_matches "$baton_state/pending/$CLAUDE_PID"* || exit 0
  ;;
esac

# This one has none where the hook before the edit left an idle mark and no note of work. See lib/contract/pending.ts.
baton_idle=$baton_state/editing/${CLAUDE_PID:-none}
if [ "$baton_role/$baton_name" = hook/post-tool-use.ts ] && [ -s "$baton_idle" ] && ! baton_matches "$baton_idle".*; then
  # Emptying the mark uses it up.
  true 2>/dev/null >"$baton_idle" && exit 0
fi

# At /clear the next start saves the handoff, and needs nothing more where this terminal's conversation is on record.
# See lib/handoff/end.ts.
if [ "$baton_role/$baton_name/$BATON_PROBE" = hook/session-end.ts/ ]; then
  baton_payload=
  while IFS= read -r baton_line || [ -n "$baton_line" ]; do baton_payload=$baton_payload$baton_line; done
  for baton_note in "$baton_state/terminals/$CLAUDE_PID"-*.json; do
    { read -r baton_line <"$baton_note"; } 2>/dev/null || continue
    baton_line=${baton_line#*\"session\":}
    case $baton_payload in *'"reason":"clear"'*) ;; *) break ;; esac
    case $baton_payload in *"\"session_id\":${baton_line%%\}*}"[,\}]*) exit 0 ;; esac
  done
  exec <<PAYLOAD
$baton_payload
PAYLOAD
fi

# --- When nothing can start

# Whether the guard is switched off or was not installed. Other features share its scripts.
baton_guard_is_off() {
  baton_disables '[Gg][Uu][Aa][Rr][Dd]' && return
  [ -r "$baton_root/install.json" ] && while read -r baton_line; do
    case $baton_line in '"features":'*guard*) break ;; '"features":'*) return 0 ;; esac
  done <"$baton_root/install.json"
  false
}

baton_is_unattended() {
  case $CLAUDE_CODE_SESSION_ATTENDED/$CLAUDE_CODE_ENTRYPOINT in 0/* | /sdk-*) true ;; *) false ;; esac
}

# Whether the user set this copy up, as opposed to a project or a plugin.
baton_is_users() {
  [ "$baton_root" -ef "${CLAUDE_CONFIG_DIR:-$HOME/.claude}/hooks/baton" ] && return
  ! [ "$baton_root" -ef "${CLAUDE_PROJECT_DIR:-$BATON_CALLER_DIR}/.claude/hooks/baton" ] && ! [ -d "$baton_root/.claude-plugin" ]
}

# Ends the script because of the problem $1. Only whoever chose the guard, or cannot be told, is stopped.
baton_give_up() {
  case $baton_role in own | command) echo "Baton: $1." >&2 && exit 1 ;; esac
  baton_effect="Its hooks do not run, and nothing guards this session but Claude Code's own permissions"
  if baton_guard_is_off; then
    baton_effect="Its hooks do not run"
  elif baton_is_unattended || baton_is_users; then
    baton_effect="To work without its guard, start Claude Code with BATON_DISABLE=guard"
    [ "$baton_role" = guard ] && echo "Baton stopped this because its guard cannot start: $1. $baton_effect." >&2 && exit 2
  fi
  # The client shows no message from these.
  case $baton_name in session-end.ts | *-compact.ts | stop-failure.ts | notification.ts | interrupt.ts) exit 0 ;; esac
  baton_told=${TMPDIR:-/tmp}/baton-cannot-start-${CLAUDE_CODE_SESSION_ID:-$PPID}
  if (set -C && : >"$baton_told") 2>/dev/null || ! [ -e "$baton_told" ] || [ "$baton_name" = session-start.ts ]; then
    echo "{\"systemMessage\":\"Baton cannot start: $1. $baton_effect.\"}"
  fi
  exit 0
}

[ "$OS" = Windows_NT ] && case $(uname -s) in MINGW* | MSYS* | CYGWIN*)
  baton_give_up "it does not run on native Windows. Use it in WSL"
  ;;
esac

# --- The runtime's surroundings

# lib/system/runtime.ts gives these variables their values back, and returns to the caller's folder.
export BATON_BORROWED=
for baton_variable in PWD OLDPWD BUN_OPTIONS NODE_OPTIONS DENO_DIR DENO_V8_FLAGS DENO_NO_UPDATE_CHECK DENO_DISABLE_NODE_SHIM; do
  BATON_BORROWED="$BATON_BORROWED $baton_variable"
  unset "BATON_USERS_$baton_variable"
  eval "[ -z \"\${$baton_variable+set}\" ] || export BATON_USERS_$baton_variable=\"\$$baton_variable\""
done
unset BUN_OPTIONS NODE_OPTIONS DENO_V8_FLAGS
# Deno would look for a newer version of itself, and pose as a missing Node to the programs that a hook runs.
export DENO_NO_UPDATE_CHECK=1 DENO_DISABLE_NODE_SHIM=1

# A runtime started in the user's project would load its .env, bunfig.toml and tsconfig.json.
CDPATH='' cd -P -- "$baton_root" || baton_give_up "its folder cannot be entered"
baton_root=$PWD

# `baton install` is swapping the files, and a hook must not load some of each version.
baton_waits=0
while [ -f .upgrading ] && [ $((baton_waits += 1)) -le 60 ] && { read -r baton_pid <.upgrading && kill -0 "$baton_pid"; } 2>/dev/null; do
  sleep 0.05
done

# --- The cache

case $XDG_CACHE_HOME in /*) baton_cache=$XDG_CACHE_HOME/baton ;; *) baton_cache=$HOME/.cache/baton ;; esac
case $XDG_DATA_HOME in /*) baton_data=$XDG_DATA_HOME/baton ;; *) baton_data=$HOME/.local/share/baton ;; esac

# Sets $baton_entry to a folder below $1 that is named after the path $2. See also lib/system/code-cache.ts.
baton_entry_for() {
  baton_entry='' baton_rest=$2
  while [ -n "$baton_rest" ]; do
    baton_part=${baton_rest##*/} baton_rest=${baton_rest%/*}
    [ $((${#baton_entry} + ${#baton_part})) -lt 200 ] && baton_entry=%$baton_part$baton_entry
  done
  baton_entry=$baton_cache/$1/$baton_entry
}

# Makes the entry $1 for the path $2. Worktrees and runtimes come and go, so their entries go at the same time.
baton_add_entry() (
  umask 077
  PATH=$PATH:/usr/bin:/bin
  mkdir -p "$1" && printf '%s\n' "$2" >"$1/path" || exit
  for baton_other in "${1%/*}"/*; do
    read -r baton_path <"$baton_other/path" && ! [ -e "$baton_path" ] && rm -rf "$baton_other"
  done
  # What only Baton 0.1.0 had a use for.
  rm -rf "$baton_cache/compiled" "$baton_cache/linked" "$baton_cache"/building-* "$baton_data/bin/esbuild" "$baton_state/claims"
) 2>/dev/null

baton_entry_for code "$baton_root"
baton_code=$baton_entry
[ -s "$baton_code/path" ] || baton_add_entry "$baton_code" "$baton_root"
[ "$baton_role" = own ] || export DENO_DIR="$baton_code/deno"

# --- Finding a runtime that works

# With these, Deno's code cache holds every function of a bundle, ready to run and to throw.
baton_v8=--v8-flags=--no-lazy,--no-enable-lazy-source-positions,--single-threaded

# Prints the path of the binary behind the program $1, if that is a $baton_runtime that can run Baton.
# $2 asks for more: a flag that Deno must take, or a condition for Node.
baton_ask() {
  baton_test='const isAtLeast = (least, version) => version.localeCompare(least, "en", { numeric: true }) >= 0;'
  case $baton_runtime in
  bun) "$1" --no-install -e "$baton_test if (isAtLeast('1.3.0', Bun.version)) console.log(process.execPath)" ;;
  deno) "$1" eval --no-config ${2:+"$2"} "$baton_test if (isAtLeast('2.4.0', Deno.version.deno)) console.log(Deno.execPath())" ;;
  node) "$1" -e "$baton_test if (isAtLeast('20.0.0', process.versions.node) && ${2:-true}) console.log(process.execPath)" ;;
  esac </dev/null 2>/dev/null
}

# Tries the program $1 and stores the verdict: the binary to start, or nothing, and what more it can do.
baton_try() {
  baton_flags=
  baton_binary=$(baton_ask "$1") || baton_binary=
  baton_binary=${baton_binary##*
}
  [ -x "$baton_binary" ] || baton_binary=
  # Going past a version manager's shim saves its time. Some wrappers are needed, though.
  [ -z "$baton_binary" ] || [ "$baton_binary" -ef "$1" ] || [ -n "$(baton_ask "$baton_binary")" ] || baton_binary=$1
  [ -n "$baton_binary" ] && case $baton_runtime in
  deno) [ -n "$(baton_ask "$baton_binary" "$baton_v8")" ] && baton_flags=$baton_v8 ;;
  node) [ -n "$(baton_ask "$baton_binary" process.features.typescript)" ] && baton_flags=typescript ;;
  esac
  baton_add_entry "$baton_entry" "$1"
  (
    PATH=$PATH:/usr/bin:/bin
    printf '%s\n' "$baton_binary" "$baton_flags" >"$baton_entry/$$" &&
      touch -r "${baton_binary:-$1}" "$baton_entry/$$" && mv -f "$baton_entry/$$" "$baton_entry/verdict"
  ) 2>/dev/null
}

# Reads the verdict on the program $1. It holds until the program or the binary behind it is replaced.
baton_recall() {
  [ -f "$baton_entry/verdict" ] && { read -r baton_binary && read -r baton_flags; } <"$baton_entry/verdict" || return
  [ "$1" -ef "${baton_binary:-$1}" ] || ! [ "$1" -nt "$baton_entry/path" ] || return
  set -- "${baton_binary:-$1}" "$baton_entry/verdict"
  [ -x "$1" ] && ! [ "$1" -nt "$2" ] && ! [ "$1" -ot "$2" ]
}

# --- Starting it

baton_start() {
  if [ "$baton_runtime" = deno ]; then
    # Deno runs no TypeScript below node_modules, where `npm install -g` puts it, unless it gets there by a link.
    baton_via=$baton_root
    case $baton_root in */node_modules/*)
      baton_via=$baton_code/link
      [ -L "$baton_via" ] || ln -sn "$baton_root" "$baton_via"
      ;;
    esac
    case $baton_role in hook | guard) baton_script=$baton_via/hooks/$baton_name ;; command) baton_script=$baton_via/lib/cli/main.ts ;; esac
    # A copy must not find the project's packages. A checkout has its own, and too many files for those flags to pay.
    if [ -d lib/bundles ]; then set -- --node-modules-dir=none ${baton_flags:+"$baton_flags"} "$baton_script" "$@"
    else set -- --node-modules-dir=manual "$baton_script" "$@"; fi
    set -- run --allow-all --quiet --no-lock --no-config "$@"
  elif [ "$baton_runtime" = node ]; then
    if [ "$baton_role" != own ]; then
      set -- --no-warnings --v8-pool-size=1 --experimental-vm-modules lib/start-node.cjs "$baton_code" "$baton_script" "$@"
    elif [ -n "$baton_flags" ]; then
      set -- --no-warnings "$baton_script" "$@"
    else
      baton_problem="$baton_name is TypeScript, which needs Bun, Deno, or Node 22.18 or later"
      return
    fi
  elif [ -d lib/bundles ] && [ "$baton_role" != own ]; then
    set -- --no-env-file --no-install ./lib/start-bun.js "$baton_code" "$baton_script" "$@"
  else
    set -- --no-env-file --no-install "$baton_script" "$@"
  fi
  [ "$baton_role" = guard ] || exec "$baton_binary" "$@"

  # The shell stays for the guard, whose crash the client would take for a yes.
  if "$baton_binary" "$@"; then
    [ -e "$baton_code/failed" ] && rm -f "$baton_code/failed"
    exit 0
  else
    baton_status=$?
  fi
  baton_guard_is_off && exit 0
  [ $baton_status = 2 ] && exit 2
  baton_problem="its files are damaged. Run baton install again"
  # An earlier call has tried all the rest, and that takes a second.
  [ -e "$baton_code/failed" ] && baton_give_up "$baton_problem"
  baton_crashed=yes
  rm -rf "${baton_code:?}/$baton_runtime" "$baton_entry/verdict"
}

# Only a copy is made for Node.
if [ -d lib/bundles ]; then
  baton_runtimes="bun deno node" baton_wanted="Bun 1.3, Deno 2.4 or Node 20"
else
  baton_runtimes="bun deno" baton_wanted="Bun 1.3 or Deno 2.4"
fi
baton_problem="found no working runtime on PATH or in the usual folders. Install $baton_wanted, or later"
[ -z "$BATON_RUNTIME" ] || baton_problem="found no working runtime that BATON_RUNTIME names. Install $baton_wanted, or later"

# Starts the script on the first runtime that works in the folders $1, or in the runtime's own.
baton_search() {
  baton_places=$1
  shift
  for baton_runtime in ${BATON_RUNTIME:-$baton_runtimes}; do
    case " $baton_runtimes " in *" $baton_runtime "*) ;; *) continue ;; esac
    baton_folders=$baton_places:$HOME/.$baton_runtime/bin:$baton_data/bin:
    while [ -n "$baton_folders" ]; do
      baton_program=${baton_folders%%:*}/$baton_runtime baton_folders=${baton_folders#*:}
      case $baton_program in /*) [ -x "$baton_program" ] || continue ;; *) continue ;; esac
      baton_entry_for runtimes "$baton_program"
      { [ "$baton_round" = first ] && baton_recall "$baton_program"; } || baton_try "$baton_program"
      [ -n "$baton_binary" ] && baton_start "$@"
    done
  done
}

# A program that failed earlier is tried again only when nothing else works.
for baton_round in first last; do
  baton_search "$PATH" "$@"
  # An app started from the desktop often lacks these on its PATH.
  baton_search /opt/homebrew/bin:/usr/local/bin "$@"
done
[ -n "$baton_crashed" ] && touch "$baton_code/failed" 2>/dev/null
baton_give_up "$baton_problem"
