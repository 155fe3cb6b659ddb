# A relay, for Compose 2 (docker compose) and 1.29 (docker-compose). RELAY_OPTIONS holds its options, if any:
#   docker compose -p skerry-relay -f docker/compose.relay.yaml up -d --build
services:
  relay:
    image: skerry-relay
    pull_policy: build
    build:
      context: ..
      dockerfile: docker/Dockerfile
      target: relay
    command: --port ${RELAY_PORT:-7441} ${RELAY_OPTIONS:-}
    restart: unless-stopped
    # A published port may pass through Docker's proxy, which hides each sender's address. The relay could then
    # introduce nobody, and would count everyone against one address's limits.
    network_mode: host
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: json-file
      options: { max-size: 10m, max-file: "3" }
