# Two nodes on PostgreSQL, at 127.0.0.1:8080 and 8081. docs/install.md says how to start them.
name: reprise

x-node: &node
  build: {context: .., dockerfile: deploy/Containerfile}
  restart: unless-stopped
  mem_limit: 2g
  depends_on:
    postgres: {condition: service_healthy}
  environment:
    REPRISE_DB_URL: jdbc:postgresql://postgres/reprise
    REPRISE_DB_USER: reprise
    REPRISE_DB_PASSWORD: ${REPRISE_DB_PASSWORD:?Set REPRISE_DB_PASSWORD}
    REPRISE_ADMIN_TOKEN: ${REPRISE_ADMIN_TOKEN:?Set REPRISE_ADMIN_TOKEN}
    REPRISE_PUBLIC_URL: http://127.0.0.1:8080

services:
  one:
    <<: *node
    ports: ["127.0.0.1:8080:8080"]
  two:
    <<: *node
    ports: ["127.0.0.1:8081:8080"]
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: reprise
      POSTGRES_PASSWORD: ${REPRISE_DB_PASSWORD:?Set REPRISE_DB_PASSWORD}
    healthcheck:
      # Over TCP, since the server that first sets the database up listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=reprise]
      interval: 2s
      retries: 30
    volumes: ["database:/var/lib/postgresql/data"]

volumes:
  database:
