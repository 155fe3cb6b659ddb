# shellcheck shell=bash
# What the tests of this folder share. scripts/test-long runs them.

# The server takes its options from these too.
unset "${!SKERRY_@}"
scratch=$(mktemp -d)
clean_up() {
    jobs -p | xargs -r kill 2>/dev/null || true
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT

# check RULE COMMAND...
check() {
    if "${@:2}" >"$scratch/check" 2>&1; then
        echo "ok: $1"
    else
        echo "FAILED: $1" >&2
        tail -v -n 30 "$scratch/check" "$scratch"/*.log >&2
        exit 1
    fi
}

# prints PATTERN COMMAND... holds if the command succeeds and its output matches.
prints() {
    local output
    output=$("${@:2}") || return
    echo "$output"
    grep -qE -- "$1" <<<"$output"
}

# The limit only turns a hang into a failure.
eventually() {
    local limit=$((SECONDS + 180))
    until "$@"; do
        ((SECONDS < limit)) || return 1
        sleep 0.1
    done
}

# host COMMAND... runs a command that hosts, on loopback, and sets `server` and `invite`.
host() {
    : >"$scratch/invite.log"
    "$@" --bind 127.0.0.1 --port 0 >"$scratch/invite.log" 2>"$scratch/server.log" &
    server=$!
    check "the server starts, and prints its invite" eventually grep -q '^invite: ' "$scratch/invite.log"
    invite=$(sed -n 's/^invite: //p' "$scratch/invite.log")
}

stop_hosting() {
    local status=0
    kill -TERM "$server"
    wait "$server" || status=$?
    check "it stops cleanly" test "$status" = 0
}

# bot_fights COMMAND... holds if that bot joins the hosted game and hits an enemy.
bot_fights() { prints '"hits_dealt":[1-9]' "$@" "$invite" --seconds 8 --json; }
