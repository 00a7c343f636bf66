#!/bin/sh
# Stands in for cargo. Files in $HOME/fake steer it, and record what it was asked.
# The "binary" that it builds prints the source's main.rs.

fake=$HOME/fake
if [ "$1" = --version ]; then
    echo "cargo $(cat "${0%/*}/version") (0000000 2024-01-01)"
    exit
fi

request=$*
case $request in
*+crt-static*) linking=static ;;
*) linking=dynamic ;;
esac
while [ $# -gt 1 ]; do
    case $1 in
    --manifest-path) manifest=$2 ;;
    --target-dir) target=$2 ;;
    esac
    shift
done
source=$(cat "${manifest%/*}/src/main.rs")
{ echo "in $PWD: $request" && env; } >"$fake/request"
echo "$linking" >>"$fake/builds"

# Bounded, so that a script which wrongly waits for us fails its test rather than hangs it.
naps=0
while [ -e "$fake/hold" ] && [ $((naps += 1)) -lt 2000 ]; do sleep 0.02; done
cat "$fake/error" "$fake/error-$linking" 2>/dev/null | grep . >&2 && exit 101

mkdir -p "$target/release"
{
    echo '#!/bin/sh'
    [ -e "$fake/crash-$linking" ] && echo 'exit 139'
    echo "[ \"\$1\" = --refresh ] && pwd -P >\"\$HOME/fake/refreshed\""
    echo "echo '$source'"
} >"$target/release/skill-matcher"
chmod +x "$target/release/skill-matcher"
