# Put SKERRY_PUBLIC_ADDRESS=YOUR-ADDRESS in a file called .env beside this one, then:
#   docker compose -f docker/compose.yaml up -d
name: skerry

services:
  server:
    image: skerry-server
    pull_policy: build
    build:
      context: ..
      dockerfile: docker/Dockerfile
    restart: unless-stopped
    environment:
      SKERRY_PUBLIC_ADDRESS: ${SKERRY_PUBLIC_ADDRESS:-}
      SKERRY_PORT: ${SKERRY_PORT:-7440}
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
