# Holdfast with MySQL 8.4 and Redis. No secret is built in, so make three first:
#
#   for name in MYSQL_PASSWORD HOLDFAST_ADMIN_KEYS HOLDFAST_STOREFRONT_KEYS; do
#     echo "$name=$(openssl rand -hex 24)"
#   done > .env
#   docker compose up --build --wait
name: holdfast

services:
  holdfast: &holdfast
    build: .
    ports:
      # Set HOLDFAST_LISTEN=0.0.0.0:8080 to serve other machines.
      - "${HOLDFAST_LISTEN:-127.0.0.1:8080}:8080"
    # Any other setting of docs/configuration.md goes there too.
    env_file: .env
    environment: &settings
      SPRING_DATASOURCE_URL: jdbc:mysql://mysql:3306/holdfast
      SPRING_DATASOURCE_USERNAME: holdfast
      SPRING_DATASOURCE_PASSWORD: ${MYSQL_PASSWORD:?set it in .env, as the top of docker-compose.yml shows}
      HOLDFAST_REDIS_URL: redis://redis:6379
      HOLDFAST_ADMIN_KEYS: ${HOLDFAST_ADMIN_KEYS:?set it in .env, as the top of docker-compose.yml shows}
      HOLDFAST_STOREFRONT_KEYS: ${HOLDFAST_STOREFRONT_KEYS:?set it in .env, as the top of docker-compose.yml shows}
    depends_on:
      mysql:
        condition: service_healthy
      redis:
        condition: service_healthy
    # Time to answer the requests that were accepted.
    stop_grace_period: 40s
    restart: unless-stopped

  # Two instances behind a proxy, with queued orders: docker compose --profile scale-out up --build --wait proxy
  instances:
    <<: *holdfast
    profiles: [scale-out]
    ports: []
    deploy:
      replicas: 2
    environment:
      <<: *settings
      HOLDFAST_KAFKA_BROKERS: kafka:9092
      HOLDFAST_KAFKA_ORDER_TOPIC: holdfast.orders
    depends_on:
      mysql:
        condition: service_healthy
      redis:
        condition: service_healthy
      kafka:
        condition: service_healthy

  proxy:
    image: haproxy:lts-alpine
    profiles: [scale-out]
    ports:
      - "${HOLDFAST_LISTEN:-127.0.0.1:8080}:8080"
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    depends_on:
      instances:
        condition: service_healthy
    restart: unless-stopped

  # One broker, so a request that it has accepted is only as safe as its disk. Production needs three.
  kafka:
    image: apache/kafka:4.4.0
    profiles: [scale-out]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_NUM_PARTITIONS: 6
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: ["CMD", "/opt/kafka/bin/kafka-topics.sh", "--bootstrap-server", "localhost:9092", "--list"]
      interval: 15s
      timeout: 15s
      start_period: 60s
    restart: unless-stopped

  mysql:
    image: mysql:8.4
    environment:
      MYSQL_DATABASE: holdfast
      MYSQL_USER: holdfast
      MYSQL_PASSWORD: ${MYSQL_PASSWORD:?set it in .env, as the top of docker-compose.yml shows}
      MYSQL_RANDOM_ROOT_PASSWORD: "yes"
    volumes:
      - mysql:/var/lib/mysql
    healthcheck:
      # Over TCP, because the temporary server that sets up a new volume answers on the socket.
      test: ["CMD", "mysqladmin", "ping", "--host=127.0.0.1", "--silent"]
      interval: 5s
      timeout: 3s
      start_period: 120s
    restart: unless-stopped

  redis:
    image: redis:7.4-alpine
    # It holds only short-lived locks, so there is nothing to save.
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s
      timeout: 3s
    restart: unless-stopped

volumes:
  kafka:
  mysql:
