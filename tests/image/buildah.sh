# shellcheck shell=bash
# The engine of scripts/test-image where there is no Docker. Chroot isolation needs no runtime, but shares this
# machine's network and process ids and cannot mount the root read-only. Images are kept in build/images.
engine=buildah
image=localhost/skerry-server
relay_image=localhost/skerry-relay
base=localhost/skerry-base${architecture:+-$architecture}
store=$PWD/build/images
scripts/packages image

buildah() { command buildah --root "$store/root" --runroot "$store/run" --storage-driver vfs "$@"; }
new_container() { buildah from --pull=never --name "$1" "$2" >/dev/null; }
image_setting() { buildah inspect --type image --format "{{range .Docker.Config.$1}}{{println .}}{{end}}" "$image"; }

# Debian 12, with this machine's settings for apt's downloads, such as its proxy.
make_base() {
    apt-config dump --no-empty Acquire::http Acquire::https Acquire::Check-Date Acquire::Check-Valid-Until \
        >"$scratch/apt.conf"
    mmdebstrap --variant=apt ${architecture:+"--architectures=$architecture"} --aptopt="$scratch/apt.conf" bookworm \
        "$scratch/base.tar"
    new_container base scratch
    [[ -z $architecture ]] || buildah config --arch "$architecture" base
    buildah add --quiet base "$scratch/base.tar" /
    buildah commit --quiet --format docker --rm base "$base"
}

build_image() {
    buildah inspect --type image "$base" >/dev/null 2>&1 || make_base
    # Only Docker's format has a place for the health check.
    local bud=(buildah bud --isolation chroot --pull=never --format docker --layers --build-arg BASE="$base"
        "${build_options[@]}" --file docker/Dockerfile)
    "${bud[@]}" --tag "$image" .
    "${bud[@]}" --target relay --tag "$relay_image" .
    buildah rmi --prune
}

relay() {
    local entry_point
    mapfile -t entry_point < <(image=$relay_image image_setting Entrypoint)
    new_container relay "$relay_image"
    buildah run --isolation chroot relay -- "${entry_point[@]}" "$@"
}

open_engine() {
    new_container outside "$image"
    mkdir "$scratch/state"
    chmod "$(outside stat --format %a /state)" "$scratch/state"
}

close_engine() { buildah rm --all >/dev/null; }

serve() {
    local entry_point
    mapfile -t entry_point < <(image_setting Entrypoint)
    buildah rm server >/dev/null 2>&1 || true
    new_container server "$image"
    # Otherwise buildah lays a volume of its own over the one that it is given.
    buildah config --volume /state- server
    # shellcheck disable=SC2016 # The container's shell expands these, and the server takes over its process id.
    inside env SKERRY_BIND=127.0.0.1 SKERRY_PORT="$port" "$@" \
        sh -c 'echo "process: $$"; exec "$@"' sh "${entry_point[@]}"
}

inside() {
    buildah run --isolation chroot --user "$stranger" --cap-drop ALL --volume "$scratch/state:/state" server \
        -- env -u HOME "$@"
}

one_off() {
    local entry_point
    mapfile -t entry_point < <(image_setting Entrypoint)
    inside "${entry_point[@]}" "$@"
}

health_check() {
    local words
    mapfile -t words < <(image_setting Healthcheck.Test)
    inside "${words[@]:1}"
}

outside() { buildah run --isolation chroot outside -- "$@"; }

signal() { inside sh -c "kill -$1 $(sed -n 's/^process: //p' "$scratch/server.out")"; }

# This user is new to the image, so any file of theirs is one that the server made.
check_confinement() {
    check "it has made no file outside the volume" prints '^none$' inside sh -c \
        "find / -xdev \( -path /state -o -path /proc -o -path /dev -o -path /sys \) -prune -o \
            -user ${stranger%:*} -print 2>/dev/null | grep . || echo none"
    echo "not checked under buildah: running as PID 1, and a root that is mounted read-only"
}
