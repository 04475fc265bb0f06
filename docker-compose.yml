# See docs/hosting.md.
name: maproom

x-maproom: &maproom
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://maproom@postgres/maproom
    # Kept out of the URL, where some characters would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Put a long random POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
    MAPROOM_URL: ${MAPROOM_URL:-}
  volumes:
    - data:/data

services:
  web:
    <<: *maproom
    ports:
      - "127.0.0.1:8000:8000"
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *maproom
    command: [maproom, worker]
    depends_on:
      web: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: maproom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put a long random POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the socket answers while the database is still being created.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, maproom]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing is kept, because the database holds whatever work is owed.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  data:
  postgres:
