# Put SECRET_KEY, POSTGRES_PASSWORD (letters and digits), GETAWAY_URL and the EMAIL_ variables in
# .env beside this file. nginx runs on the host, with nginx.conf.
name: getaway

services:
  site:
    build:
      context: ../..
      dockerfile: config/deploy/Dockerfile
    command: [up, --host, 0.0.0.0, --web, "2"]
    env_file: .env
    environment:
      GETAWAY_ENV: production
      GETAWAY_PROXIES: "1"
      DATABASE_URL: postgres://getaway:${POSTGRES_PASSWORD:?}@postgres/getaway
      REDIS_URL: redis://redis:6379/0
    ports: ["127.0.0.1:8000-8001:8000-8001"]
    volumes: ["site:/data"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/ready')"]
      start_period: 60s
    init: true
    restart: unless-stopped
    stop_grace_period: 60s

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: getaway
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, getaway]
      interval: 5s
    restart: unless-stopped

  redis:
    image: redis:7
    # Nothing in Redis needs to outlive it.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
    restart: unless-stopped

volumes:
  site:
  postgres:
