#!/bin/sh
# Builds skill-matcher, offline, into ${XDG_CACHE_HOME:-~/.cache}/skill-matcher/.
#
#   build.sh             build if the source changed, then print the binary's path
#   build.sh --session   for SessionStart: build in the background, and report a problem once
#
# Each build compiles in a folder of its own and lands by rename, so a race or a kill breaks
# nothing. The lock only saves work.

set -u
umask 077
unset CDPATH

OLDEST_RUST=75
# Enough for every plugin version that open sessions still use.
KEPT_BUILDS=4

# Ends the run. The message is kept for the next SessionStart, since a background build has no reader.
fail() {
    printf 'skill-matcher: %s\n' "$1" >&2
    [ -d "${build:-}" ] && printf '%s\n' "$1" >"$build/problem"
    exit 1
}

# By content, since an install resets file times.
source_digest() (
    cd "$root" || exit
    {
        uname -sm
        find build.sh rust/Cargo.toml rust/Cargo.lock rust/build.rs rust/src -type f ! -name '.*' -exec cksum {} +
    } | LC_ALL=C sort | cksum | tr -cs '0-9\n' -
)

locate() {
    [ -n "${XDG_CACHE_HOME:-}${HOME:-}" ] || fail "cannot tell where to build: set HOME or XDG_CACHE_HOME"
    root=$(cd -- "$(dirname -- "$0")" && pwd) || exit 1
    cache=${XDG_CACHE_HOME:-$HOME/.cache}/skill-matcher
    # Absolute, and under Git Bash free of the drive's colon, which PATH cannot hold.
    found=$(mkdir -p -- "$cache" 2>/dev/null && cd -- "$cache" && pwd) && cache=$found
    system=$(uname -s)
    case $system in
    MINGW* | MSYS* | CYGWIN*) name=skill-matcher.exe ;;
    *) name=skill-matcher ;;
    esac
    digest=$(source_digest)
    build=$cache/builds/$digest
    lock=$build/lock
    work=$cache/work/$$
    binary=$cache/bin/$name
    failure_log=$cache/build-failed.log
    unwritable="cannot write in $cache; check its permissions and the disk's free space, or set XDG_CACHE_HOME"
    trap clean_up EXIT
    trap 'exit 1' HUP INT TERM
}

prepare_cache() {
    mkdir -p "$build" "$cache/bin" "$cache/work" 2>/dev/null && chmod 700 "$cache" && touch "$build"
}

is_built() {
    [ -x "$build/$name" ] && [ "$(cksum <"$build/$name")" = "$(cat "$build/checksum" 2>/dev/null)" ]
}

activate() {
    rm -f "$failure_log" "$build/problem"
    [ -x "$binary" ] && cmp -s "$build/$name" "$binary" && return
    mkdir -p "$work" && cp "$build/$name" "$work/$name" && mv -f "$work/$name" "$binary"
}

# `kill -0` would also take a zombie, or a stranger with a reused number, for a builder.
is_builder() {
    if [ -r "/proc/$$/cmdline" ]; then
        grep -q 'build\.sh' "/proc/$1/cmdline"
    else
        ps -ww -o args= -p "$1" | grep -q 'build\.sh'
    fi 2>/dev/null
}

is_locked_by_another() {
    holder=$(cat "$1" 2>/dev/null) && [ "$holder" != $$ ] && is_builder "$holder"
}

take_lock() {
    (set -C && echo $$ >"$lock") 2>/dev/null && return
    # Sleeping first gives the holder time to write its number.
    while sleep 1 && is_locked_by_another "$lock"; do :; done
    echo $$ >"$lock"
}

clean_up() {
    [ "$(cat "$lock" 2>/dev/null)" = $$ ] && rm -f "$lock"
    rm -rf "$work"
}

prune() {
    for folder in "$cache"/work/*; do
        is_builder "${folder##*/}" || rm -rf "$folder"
    done
    # shellcheck disable=SC2012 # The names are digests.
    ls -t "$cache/builds" | sed "1,${KEPT_BUILDS}d" | while read -r old; do
        is_locked_by_another "$cache/builds/$old/lock" || rm -rf "$cache/builds/$old"
    done
}

# The user's project speaks through its folder, its variables and cargo's home. None of them stays.
shut_out_project() {
    cd / || exit 1
    cargo_home=${CARGO_HOME:-}
    for variable in $(env | LC_ALL=C sed -n -e 's/^\(CARGO[A-Z0-9_]*\)=.*/\1/p' -e 's/^\(RUST[A-Z0-9_]*\)=.*/\1/p'); do
        [ "$variable" = RUSTUP_HOME ] || unset "$variable"
    done
    export CARGO_HOME="$work/cargo" RUSTUP_AUTO_INSTALL=0
}

find_cargo() {
    complaint="no working cargo was found. Install Rust from https://rustup.rs (with rustup already there: rustup default stable)"
    for cargo in "$(command -v cargo)" "$cargo_home/bin/cargo" "${HOME:-}/.cargo/bin/cargo"; do
        minor=$("$cargo" --version 2>/dev/null | sed -n 's/^cargo 1\.\([0-9][0-9]*\).*/\1/p')
        [ -n "$minor" ] || continue
        if [ "$minor" -ge "$OLDEST_RUST" ]; then
            # The rustc beside it is the one that it goes with.
            PATH=${cargo%/*}:$PATH
            return
        fi
        complaint="Rust 1.$minor is too old; 1.$OLDEST_RUST or later is needed. Run: rustup update stable && rustup default stable"
    done
    fail "$complaint, then start a new session."
}

# Compiles with the given rustc flags, and checks that the result runs.
compile() {
    "$cargo" rustc --release --offline --locked --bin skill-matcher \
        --manifest-path "$root/rust/Cargo.toml" --target-dir "$work/target" -- "$@" &&
        "$work/target/release/$name" --version
}

compile_fastest() {
    # Loading shared libraries, and relocating, would cost a prompt more than scoring it does.
    [ "$system" = Linux ] && compile -C target-feature=+crt-static -C relocation-model=static && return
    compile -C target-feature=-crt-static
}

report_failure() {
    mv -f "$work/log" "$failure_log" || fail "$unwritable"
    remedy="Mend the cause"
    if grep -q -e 'linker .* not found' -e 'xcrun: error' -e 'xcode-select' "$failure_log"; then
        remedy="Install a C linker (Linux: gcc; macOS: xcode-select --install; Windows: Visual Studio Build Tools)"
    fi
    tail -n 20 "$failure_log" >&2
    fail "the build failed; its log is $failure_log. $remedy, then start a new session or run $root/build.sh"
}

make_build() {
    shut_out_project
    find_cargo
    # A failed build is news until one succeeds; any other problem is over, or will come up again.
    [ -e "$failure_log" ] || rm -f "$build/problem"
    take_lock || fail "$unwritable"
    is_built && return
    prune
    rm -rf "$work"
    mkdir "$work" || fail "$unwritable"
    echo "Building skill-matcher with $cargo" >&2
    compile_fastest >"$work/log" 2>&1 </dev/null || report_failure
    # Kept under the old digest, it would pass for a build of the old source.
    if [ "$(source_digest)" != "$digest" ]; then
        clean_up
        exec env XDG_CACHE_HOME="${cache%/*}" sh "$root/build.sh"
    fi
    { cksum <"$work/target/release/$name" >"$build/checksum" && mv -f "$work/target/release/$name" "$build/$name"; } ||
        fail "$unwritable"
}

build_now() {
    prepare_cache || fail "$unwritable"
    is_built || make_build
    activate || fail "$unwritable"
    printf '%s\n' "$binary"
}

# Adds a line to a file, and fails if it was there already.
add_line() {
    ! grep -qxF -e "$1" "$2" 2>/dev/null && printf '%s\n' "$1" >>"$2"
}

tell_once() {
    # Claude Code's folder for us is there even when the cache is the problem.
    notes=${CLAUDE_PLUGIN_DATA:-$cache}
    text=$(printf 'skill-matcher: %s' "$1" | LC_ALL=C tr '\001-\037' ' ' | LC_ALL=C sed 's/[\\"]/\\&/g')
    mkdir -p "$notes" && add_line "$digest $text" "$notes/told" && printf '{"systemMessage":"%s"}\n' "$text"
}

offer_to_bash_tool() {
    [ -n "${CLAUDE_ENV_FILE:-}" ] || return
    quoted=$(printf '%s' "$cache/bin" | LC_ALL=C sed "s/'/'\\\\''/g")
    # Another hook may have left its last line open.
    [ -z "$(tail -c 1 "$CLAUDE_ENV_FILE")" ] || echo >>"$CLAUDE_ENV_FILE"
    add_line "export PATH='$quoted':\"\$PATH\"" "$CLAUDE_ENV_FILE"
}

start_session() {
    offer_to_bash_tool
    prepare_cache || { tell_once "$unwritable"; return; }
    is_built && activate && return
    # A new shell, since a subshell may keep copies of the session's pipes, and so hold the session.
    sh -c 'trap "" HUP; sh "$0" && "$1" --refresh' "$root/build.sh" "$binary" </dev/null >/dev/null 2>&1 &
    # A missing toolchain shows at once, and is worth telling in this session.
    for _ in 1 2 3 4 5 6 7 8; do
        [ ! -e "$lock" ] && kill -0 $! && sleep 0.05
    done
    [ -s "$build/problem" ] && tell_once "$(cat "$build/problem")"
}

case ${*:-} in
'')
    locate
    build_now
    ;;
--session)
    # A judge that is itself Claude Code starts sessions too.
    [ -z "${SKILL_MATCHER_JUDGING:-}" ] || exit 0
    exec 2>/dev/null
    locate
    start_session || true
    ;;
*) fail "unknown argument '$*'; run build.sh with none" ;;
esac
