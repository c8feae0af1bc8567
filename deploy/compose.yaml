# Three nodes behind nginx. PUBLIC_HOST is what players type, without the scheme.
name: fairdeal

x-node: &node
  build: ..
  restart: unless-stopped
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

x-settings: &settings
  DATABASE_URL: postgres://fairdeal:${POSTGRES_PASSWORD:?choose one of letters and digits}@postgres/fairdeal
  REDIS_URL: redis://redis
  FAIRDEAL_TRUST_PROXY: "1"

services:
  node1:
    <<: *node
    environment:
      <<: *settings
      FAIRDEAL_PUBLIC_ADDRESS: ${PUBLIC_HOST:-localhost:8080}/node1
  node2:
    <<: *node
    environment:
      <<: *settings
      FAIRDEAL_PUBLIC_ADDRESS: ${PUBLIC_HOST:-localhost:8080}/node2
  node3:
    <<: *node
    environment:
      <<: *settings
      FAIRDEAL_PUBLIC_ADDRESS: ${PUBLIC_HOST:-localhost:8080}/node3
  proxy:
    image: nginx:stable
    restart: unless-stopped
    depends_on: [node1, node2, node3]
    ports: ["8080:80"]
    volumes: ["./nginx.conf:/etc/nginx/nginx.conf:ro"]
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: fairdeal
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "fairdeal"]
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in Redis needs to outlive it.
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 2s

volumes:
  postgres:
