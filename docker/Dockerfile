# The headless server. From the top of the repository:  docker build -f docker/Dockerfile -t skerry-server .
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /src
COPY scripts/packages scripts/
RUN scripts/packages server deb
COPY . .
RUN scripts/make-debs --server-only && mv build/packages/skerry-server_*.deb /skerry-server.deb

# The package names the libraries that it needs, so no list of them is kept here.
FROM ${BASE}
COPY --from=build /skerry-server.deb /tmp/
# A new volume takes the mode of /state, which lets any UID be the one that runs the server.
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends /tmp/skerry-server.deb \
    && rm -rf /tmp/skerry-server.deb /var/lib/apt/lists/* /var/cache/apt/*.bin /var/cache/apt/archives/*.deb \
    && install -d -m 1777 /state

ENV SKERRY_STATE_DIR=/state SKERRY_CONTAINER=true
USER 10001:10001
VOLUME /state
EXPOSE 7440/udp
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["skerry-server", "health"]
ENTRYPOINT ["skerry-server"]
