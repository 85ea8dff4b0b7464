# Narosia on PostgreSQL, behind Caddy or a proxy of your own. Settings go in .env: see docs/hosting.md.
services:
  narosia:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    env_file: .env
    environment:
      DATABASE_URL: postgres://narosia:${POSTGRES_PASSWORD:?set it in .env}@database/narosia
      # What reaches the published port comes from this network's gateway. The other is Caddy.
      NAROSIA_PROXIES: 172.30.80.1, 172.30.80.254
    read_only: true
    tmpfs: [/tmp]
    depends_on:
      database: { condition: service_healthy }

  # Started only with COMPOSE_PROFILES=caddy, since a proxy of your own would have these ports.
  caddy:
    image: caddy:2
    profiles: [caddy]
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      NAROSIA_URL: ${NAROSIA_URL:?set it in .env}
      NAROSIA_UPSTREAM: narosia:8000
    # Caddy would read a slash at the end of the address as the only path to serve.
    command: [sh, -c, "NAROSIA_URL=$${NAROSIA_URL%/} exec caddy run --config /etc/caddy/Caddyfile"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks:
      default: { ipv4_address: 172.30.80.254 }

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: narosia
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, narosia]
      interval: 5s

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.80.0/24, gateway: 172.30.80.1 }]

volumes:
  certificates:
  database:
