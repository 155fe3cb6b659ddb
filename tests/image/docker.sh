# shellcheck shell=bash
# The engine of scripts/test-image where Docker answers. It confines the server as docker/compose.yaml does.
engine=Docker
image=skerry-server:test
name=skerry-test-$$

build_image() {
    docker build "${build_options[@]}" --file docker/Dockerfile --tag "$image" .
    docker build "${build_options[@]}" --file docker/Dockerfile --target relay --tag skerry-relay:test .
}

relay() { docker run --rm --network none skerry-relay:test "$@"; }

open_engine() { docker volume create "$name" >/dev/null; }

close_engine() {
    docker rm --force "$name" >/dev/null 2>&1 || true
    docker volume rm --force "$name" >/dev/null
}

serve() {
    docker rm --force "$name" >/dev/null 2>&1 || true
    docker run --name "$name" --user "$stranger" --env HOME= --read-only --cap-drop ALL \
        --security-opt no-new-privileges --volume "$name:/state" --publish "127.0.0.1:$port:7440/udp" \
        "${@/#/--env=}" "$image"
}

inside() { docker exec --interactive "$name" "$@"; }

one_off() { docker run --rm --interactive --user "$stranger" --read-only --volume "$name:/state" "$image" "$@"; }

health_check() {
    local words
    mapfile -t words < <(docker inspect --format '{{join .Config.Healthcheck.Test "\n"}}' "$image")
    inside "${words[@]:1}"
}

outside() { docker run --rm --interactive --network host --entrypoint "$1" "$image" "${@:2}"; }

signal() { docker kill --signal "$1" "$name" >/dev/null; }

check_confinement() {
    check "the server is PID 1" prints '^skerry-server$' inside cat /proc/1/comm
    check "the root is read-only" fails inside touch /tmp/file
}
