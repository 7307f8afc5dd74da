# From the repository's root: docker build -f deploy/Dockerfile -t tickhost .

FROM docker.io/library/node:22-trixie-slim AS node

FROM docker.io/library/rust:1.95-trixie AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm \
    && rustup target add wasm32-unknown-unknown
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry,sharing=locked \
    --mount=type=cache,target=/src/target,sharing=locked \
    cargo build --locked --profile dist --package tickhost \
    && cp target/dist/tickhost /tickhost

FROM docker.io/library/debian:trixie-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o 10001 -g 10001 /data
COPY --from=build /tickhost /usr/local/bin/tickhost
USER 10001:10001
# Relative paths, such as those of saves and recordings, land here.
WORKDIR /data
VOLUME /data
ENV TICKHOST_ADDR=0.0.0.0:7777
EXPOSE 7777/tcp 7777/udp
HEALTHCHECK --interval=10s --timeout=3s --start-period=30s \
    CMD ["curl", "-fsS", "http://127.0.0.1:7777/healthz"]
# No shell in between, so that SIGTERM reaches the server.
ENTRYPOINT ["tickhost"]
CMD ["serve"]
