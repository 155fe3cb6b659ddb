# The headless server, and the relay. From the top of the repository:
#   docker build -f docker/Dockerfile -t skerry-server .
#   docker build -f docker/Dockerfile --target relay -t skerry-relay .
# For another architecture add --platform, and --build-context build=build/dist to take the package that
# scripts/package made, since compiling under emulation is slow.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/packages scripts/
RUN scripts/packages server deb
COPY . .
RUN scripts/make-debs --server-only && mv build/packages/skerry-server_*.deb /

# The package names the libraries that it needs, so no list of them is kept here.
FROM ${BASE} AS installed
ARG TARGETARCH
COPY --from=build /skerry-server_*${TARGETARCH}.deb /tmp/
# A new volume takes the mode of /state, which lets any UID be the one that runs the server.
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends /tmp/skerry-server_*.deb \
    && rm -rf /tmp/skerry-server_*.deb /var/lib/apt/lists/* /var/cache/apt/*.bin /var/cache/apt/archives/*.deb \
    && install -d -m 1777 /state
USER 10001:10001

FROM installed AS relay
EXPOSE 7441/udp
ENTRYPOINT ["skerry-relay"]

# The last stage is the one that is built when no target is named.
FROM installed AS server
ENV SKERRY_STATE_DIR=/state SKERRY_CONTAINER=true
VOLUME /state
EXPOSE 7440/udp
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["skerry-server", "health"]
ENTRYPOINT ["skerry-server"]
