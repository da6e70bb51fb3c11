# Two servers, a worker, PostgreSQL, and Caddy for TLS. docs/running/deployment.md has the steps.
name: tellonce

x-tellonce: &tellonce
  build: ..
  restart: unless-stopped
  env_file: [{path: tellonce.env, required: false}]
  environment:
    TELLONCE_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN in deploy/.env}
    TELLONCE_DATABASE_URL: postgresql://tellonce:${DATABASE_PASSWORD:?Set DATABASE_PASSWORD in deploy/.env}@database/tellonce
    TELLONCE_TRUSTED_PROXIES: 172.29.71.0/24
    TELLONCE_PEER_HOST: auto
  volumes: ["data:/data", "models:/models"]
  depends_on:
    database: {condition: service_healthy}
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  server-1: &server
    <<: *tellonce
    command: [serve, --host, 0.0.0.0, --no-worker]
    # Longer than TELLONCE_DRAIN_SECONDS.
    stop_grace_period: 140s
    ulimits: {nofile: 16384}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      start_period: 10m

  # A further server needs a line here, and its name in the Caddyfile.
  server-2: *server

  worker:
    <<: *tellonce
    command: [worker]

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: tellonce
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?Set DATABASE_PASSWORD in deploy/.env}
    command: [postgres, -c, max_connections=200, -c, shared_buffers=512MB]
    shm_size: 256mb
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tellonce]
      interval: 5s

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?Set DOMAIN in deploy/.env}
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

networks:
  default:
    ipam:
      config: [{subnet: 172.29.71.0/24}]

volumes: {data: {}, models: {}, database: {}, certificates: {}}
