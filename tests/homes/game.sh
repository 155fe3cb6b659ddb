# shellcheck shell=bash
# Runs Skerry's programs in the machines of network.sh. The server runs in `host`, and the bot in `friend`.

server='' bot='' relay=''
arena=(--scenario "$homes/arena.json")

# check WHAT COMMAND...
check() {
    "${@:2}" || fail "it is not true that $1"
    echo "ok: $1"
}

not() {
    ! "$@"
}

# Shows the end of what every program has said, for a run that has failed.
show_output() {
    local status=$?
    ((status == 0 || status == 77)) || tail -n 25 -- *.out *.err >&2
}

# The relay is on a rented machine, which has an address of each family.
start_relay() {
    machine rented internet 100
    start_inside rented relay "$bin/skerry-relay"
    relay=$!
    wait_until "the relay listens" grep -q '^listening on ' relay.out
}

kill_relay() {
    kill -KILL "$relay"
    wait "$relay" 2>/dev/null || true
}

admin() {
    "$bin/skerry-server" admin --timeout 60 --json "$@"
}

invite() {
    admin invite | jq -r .invite
}

# reach_is PATTERN
reach_is() {
    # shellcheck disable=SC2053 # The argument is meant as a pattern.
    [[ $(admin status | jq -r .reach) == $1 ]]
}

has_settled() {
    not reach_is '*a few seconds*'
}

# Waits for a server that has been started to have its answers from the router and the relay.
await_server() {
    wait_until "the server is up" grep -q '^reach: ' server.out
    wait_until "the router and the relay have answered or not" has_settled
}

# start_server [OPTION]...
start_server() {
    start_inside host server "$bin/skerry-server" "${arena[@]}" --no-capture "$@"
    server=$!
    await_server
}

# host_from_window [OPTION]...
host_from_window() {
    [[ -x $bin/skerry ]] || skip "the window is not built"
    start_inside host server env SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=none \
        "$bin/skerry" host "${arena[@]}" --no-capture "$@"
    server=$!
    await_server
    wait_until "the window has joined its server" grep -q '" joined' server.err
}

stop_server() {
    kill "$server"
    wait "$server" || fail "the server ended with status $?"
}

start_bot() {
    start_inside friend bot "$bin/skerry-bot" "$(invite)" --name Bo --json --show-ways
    bot=$!
    wait_until "the bot has joined" grep -q '"Bo" joined' server.err
}

way_is() {
    [[ $(grep '^Bo: way ' bot.err | tail -n 1) == "Bo: way $1 ${2:-}"* ]]
}

arena_is_clear() {
    [[ $(admin status | jq .enemies) == 0 ]]
}

# fights_by WAY [ADDRESS]    Only a bot that both hears the server and is heard by it can kill a new enemy.
fights_by() {
    wait_until "the bot's way is $*" way_is "$@"
    admin spawn rusher >/dev/null
    wait_until "the bot has killed the enemy" arena_is_clear
    check "the bot fights by the way $*" way_is "$@"
}

# Ends the bot, which must have had one seat from first to last.
leaves_with_its_seat() {
    kill "$bot"
    wait "$bot" || fail "the bot ended with status $?"
    check "the bot played without a break" \
        jq --exit-status '.joined and .error == null and .resumes == 0 and .hits_dealt > 0 and .bad_messages == 0' bot.out
    check "the server seated the bot once" test "$(grep -cE '"Bo" (joined|resumed)' server.err)" = 1
}

# plays_by WAY [ADDRESS]
plays_by() {
    start_bot
    fights_by "$@"
    leaves_with_its_seat
}

# doctor_ends_with STATUS    It leaves what the doctor said in doctor.out.
doctor_ends_with() {
    local status=0 command=("$bin/skerry-bot" --doctor)
    [[ ! -x $bin/skerry ]] || command=("$bin/skerry" doctor)
    inside friend "${command[@]}" "$(invite)" >doctor.out || status=$?
    ((status == $1))
}
