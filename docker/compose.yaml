# For Compose 2 (docker compose) and 1.29 (docker-compose). Settings go in a file called .env beside this one:
#   printf 'COMPOSE_PROJECT_NAME=skerry\nSKERRY_PUBLIC_ADDRESS=YOUR-ADDRESS\n' > docker/.env
#   docker compose -f docker/compose.yaml up -d --build
services:
  server:
    image: skerry-server
    pull_policy: build
    build:
      context: ..
      dockerfile: docker/Dockerfile
    restart: unless-stopped
    # A stop waits up to 30 s for a slow disk.
    stop_grace_period: 40s
    env_file: .env
    # Compose passes on a variable of the shell or of --env-file only if it is named here. One with no value
    # anywhere is unset, so those that the image sets are given their values again.
    environment:
      SKERRY_STATE_DIR: ${SKERRY_STATE_DIR:-/state}
      SKERRY_CONTAINER: ${SKERRY_CONTAINER:-true}
      SKERRY_PORT: ${SKERRY_PORT:-7440}
      SKERRY_AGONES_LINGER:
      SKERRY_BIND:
      SKERRY_CAPTURE_DIR:
      SKERRY_CAPTURE_LIMIT:
      SKERRY_CONFIG:
      SKERRY_DATA:
      SKERRY_DIFFICULTY:
      SKERRY_KEYLOG:
      SKERRY_LAND:
      SKERRY_LOG_FORMAT:
      SKERRY_MAP_LEASE:
      SKERRY_MAP_PORT:
      SKERRY_MAX_PLAYERS:
      SKERRY_METRICS:
      SKERRY_NO_CAPTURE:
      SKERRY_PUBLIC_ADDRESS:
      SKERRY_RECORD_CHAT:
      SKERRY_RELAY:
      SKERRY_SCENARIO:
      SKERRY_SEED:
      SKERRY_STOP_WITH_STDIN:
      SKERRY_THREADS:
      SKERRY_UPLOAD_PER_PLAYER:
      SKERRY_UPLOAD_TOTAL:
      SKERRY_WATCH:
      SKERRY_WORLD:
    # The same port inside and out, so that the invite names the right one.
    ports:
      - ${SKERRY_PORT:-7440}:${SKERRY_PORT:-7440}/udp
    volumes:
      - state:/state
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "3" }

volumes:
  state:
    # Not named after the project, whose name Compose 1.29 cannot read from this file.
    name: ${STATE_VOLUME:-skerry_state}
