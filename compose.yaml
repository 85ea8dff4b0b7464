# Narosia on PostgreSQL, for an HTTPS proxy on the same machine. Settings go in .env: see docs/hosting.md.
services:
  narosia:
    build: .
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    env_file: .env
    environment:
      DATABASE_URL: postgres://narosia:${POSTGRES_PASSWORD:?set it in .env}@database/narosia
      # What reaches the published port comes from this network's gateway.
      NAROSIA_PROXIES: 172.30.80.1
    read_only: true
    tmpfs: [/tmp]
    depends_on:
      database: { condition: service_healthy }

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
  database:
