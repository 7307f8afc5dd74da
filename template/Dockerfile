# Packs what `cargo run --release -- page` has built, on Linux: docker build -t removals .

FROM debian:trixie-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates curl \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o 10001 -g 10001 /data
COPY target/release/removals /usr/local/bin/
COPY web/dist /usr/local/share/page
USER 10001:10001
# Saves and recordings land here.
WORKDIR /data
VOLUME /data
ENV TICKHOST_ADDR=0.0.0.0:7777
EXPOSE 7777/tcp 7777/udp
HEALTHCHECK --interval=10s --timeout=3s --start-period=30s \
    CMD ["curl", "-fsS", "http://127.0.0.1:7777/healthz"]
ENTRYPOINT ["removals"]
# Flags, so that they beat the variables of a deployment that was written for another game.
CMD ["serve", "--game", "removals", "--web-dir", "/usr/local/share/page"]
