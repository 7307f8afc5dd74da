# One box. Copy .env.example to .env, fill in what it marks as required, and run
# `docker compose up -d --build`.
name: tickhost

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  cap_drop: [ALL]
  logging:
    driver: local

services:
  tickhost:
    <<: *service
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: .env
    # These beat .env, since the rest of this file depends on them.
    environment:
      TICKHOST_ADDR: 0.0.0.0:7777
      TICKHOST_PROCESSES: "1"
      TICKHOST_PUBLIC_URL: https://${DOMAIN:?set it in .env}
      TICKHOST_TRUSTED_PROXIES: ${NETWORK_PREFIX:-172.29.77}.2
      TICKHOST_UDP_ADDR: 0.0.0.0:7777
      TICKHOST_UDP_ADVERTISE_HOST: ${PUBLIC_IP:?set it in .env}
      TICKHOST_UDP_ADVERTISE_PORT: ${UDP_PORT:-7777}
      TICKHOST_METRICS_TOKEN: ${TICKHOST_METRICS_TOKEN:?set it in .env}
      # The server has no use for it.
      GRAFANA_PASSWORD: ""
    ports:
      - 0.0.0.0:${UDP_PORT:-7777}:7777/udp
    volumes:
      - data:/data
    read_only: true
    tmpfs: [/tmp]
    ulimits:
      nofile: 16384
    stop_grace_period: ${STOP_GRACE_S:-75}s
    # Services stop in the reverse order, so players keep their proxy through the drain.
    depends_on: [caddy]

  caddy:
    <<: *service
    image: docker.io/library/caddy:2.11
    cap_add: [NET_BIND_SERVICE]
    environment:
      DOMAIN: ${DOMAIN:?set it in .env}
    # IPv4 only: Docker would relay IPv6 players from one address of its own.
    ports:
      - 0.0.0.0:80:80
      - 0.0.0.0:443:443
    networks:
      default:
        ipv4_address: ${NETWORK_PREFIX:-172.29.77}.2
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data

  # It has no password, so it publishes no port.
  prometheus:
    <<: *service
    image: docker.io/prom/prometheus:v3.5.0
    secrets: [metrics_token]
    volumes:
      - ./prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - prometheus:/prometheus

  grafana:
    <<: *service
    image: docker.io/grafana/grafana:12.1.1
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it in .env}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/tickhost.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - ./grafana/datasource.yaml:/etc/grafana/provisioning/datasources/tickhost.yaml:ro
      - ./grafana/provider.yaml:/etc/grafana/provisioning/dashboards/tickhost.yaml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/tickhost.json:ro
      - grafana:/var/lib/grafana

networks:
  default:
    ipam:
      config:
        # Caddy's address is outside the range that other containers are given.
        - subnet: ${NETWORK_PREFIX:-172.29.77}.0/24
          ip_range: ${NETWORK_PREFIX:-172.29.77}.128/25

secrets:
  metrics_token:
    environment: TICKHOST_METRICS_TOKEN

volumes:
  data:
  caddy:
  prometheus:
  grafana:
