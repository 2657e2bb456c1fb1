# Kampftisch behind Caddy, which fetches its own certificate. docs/hosting.md has the rest.
#
#   echo DOMAIN=kampftisch.example.org > .env
#   docker compose up --detach
#
# `docker compose exec app kampftisch password` then prints the password for opening tables.
# For PostgreSQL and Redis, add COMPOSE_PROFILES=postgres to .env.

name: kampftisch

x-service: &service
  restart: unless-stopped
  # Unlike the default driver, this one rotates its files.
  logging:
    driver: local

services:
  app:
    <<: *service
    build: .
    # It passes a signal on while Python is still starting, and clears away ended workers.
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    deploy:
      replicas: ${PROCESSES:-1}
    env_file:
      - path: .env
        required: false
    environment:
      KAMPFTISCH_PUBLIC_URL: https://${DOMAIN:?put DOMAIN=kampftisch.example.org into the file .env}
      KAMPFTISCH_TABLE_PASSWORD: ${KAMPFTISCH_TABLE_PASSWORD:-}
      # A profile can only add services, so these two look at the variable that turns it on.
      DATABASE_URL: ${DATABASE_URL:-${COMPOSE_PROFILES:+postgres://kampftisch@%2Frun%2Fpostgresql/kampftisch}}
      REDIS_URL: ${REDIS_URL:-${COMPOSE_PROFILES:+redis://redis:6379}}
    volumes:
      - data:/data
      - postgres-socket:/run/postgresql
    depends_on:
      postgres: {condition: service_healthy, required: false}
      redis: {condition: service_healthy, required: false}

  caddy:
    <<: *service
    image: caddy:2
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      DOMAIN: ${DOMAIN:-}
      UPSTREAMS: app:8000
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  postgres:
    <<: *service
    profiles: [postgres]
    image: postgres:18
    # The only way in is the socket that it shares with the app, so there is no password to set.
    network_mode: none
    # The option --profile would start this, but leave the app on SQLite. Without the variable, the
    # path names no file, so Compose stops and prints it. With the variable, it is just .env.
    env_file: "Leave out --profile, and put COMPOSE_PROFILES=postgres into .env${COMPOSE_PROFILES:+/../.env}"
    environment:
      POSTGRES_USER: kampftisch
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - postgres:/var/lib/postgresql
      - postgres-socket:/run/postgresql
    healthcheck:
      # On a first start, the socket answers before the database is ready. The port does not.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kampftisch]
      interval: 5s
      start_period: 2m

  redis:
    <<: *service
    profiles: [postgres]
    image: redis:8
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  certificates:
  postgres:
  postgres-socket:
