holdfast:
  data-dir: ./data
  payment-timeout: 15m
  currency: USD
  strategy: redis-lock
  batch-size: 500
  warm-up-orders: 200000
  reconcile-every: 10m
  drift-alert-above: 10
  shopper:
    unpaid-orders: 5
    unpaid-units: 100
  events.retention: 7d
  retention:
    idempotency-keys: 90d
    carts: 180d
  webhooks:
    timeout: 15s
    disable-after: 3d
    concurrency: 64
    max-attempts: 8
  kafka:
    topic: holdfast.events
    timeout: 10s

server:
  tomcat:
    # Buffers for the requests in progress, or under load most would allocate their own.
    processor-cache: 8192
    accept-count: 4096
    # A load balancer's scheme and host are not ours.
    use-relative-redirects: true
    max-keep-alive-requests: -1
    connection-timeout: 10s
    max-http-form-post-size: 1MB
    keep-alive-timeout: 75s

spring:
  application.name: holdfast
  main.banner-mode: off
  autoconfigure.exclude:
    # Unused, and they slow the start.
    - org.springframework.boot.data.autoconfigure.metrics.DataRepositoryMetricsAutoConfiguration
    - org.springframework.boot.data.autoconfigure.web.DataWebAutoConfiguration
    - org.springframework.boot.http.client.autoconfigure.HttpClientAutoConfiguration
    - org.springframework.boot.http.client.autoconfigure.imperative.ImperativeHttpClientAutoConfiguration
    - org.springframework.boot.http.client.autoconfigure.metrics.HttpClientMetricsAutoConfiguration
    - org.springframework.boot.http.client.autoconfigure.service.HttpServiceClientPropertiesAutoConfiguration
    - org.springframework.boot.jdbc.autoconfigure.DataSourceInitializationAutoConfiguration
    # Holdfast has no users, and defines its own filter chains.
    - org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration
    - org.springframework.boot.security.autoconfigure.actuate.web.servlet.ManagementWebSecurityAutoConfiguration
    - org.springframework.boot.security.autoconfigure.web.servlet.ServletWebSecurityAutoConfiguration
    - org.springframework.boot.security.oauth2.server.resource.autoconfigure.web.OAuth2ResourceServerWebSecurityAutoConfiguration
  mvc:
    formcontent.filter.enabled: false
    publish-request-handled-events: false
    servlet.load-on-startup: 1
  servlet:
    encoding.enabled: false
    multipart.enabled: false
  security.filter.dispatcher-types: request
  datasource.hikari:
    connection-timeout: 1000
    validation-timeout: 500
    keepalive-time: 30000
    transaction-isolation: TRANSACTION_READ_COMMITTED
  jpa:
    open-in-view: false
    hibernate.ddl-auto: validate
    properties.hibernate.type:
      java_time_use_direct_jdbc: true
      preferred_uuid_jdbc_type: BINARY
  task.scheduling.pool.size: 12
  # The console's files keep their names from one release to the next.
  web.resources.cache.cachecontrol.no-cache: true

management:
  endpoint.health:
    show-details: when-authorized
    roles: SCOPE_admin
    probes.enabled: true
    group.readiness.include: readinessState, db
  endpoints.web.exposure.include: health, prometheus
  # It builds tags and looks up a meter for each call. HttpMetricsFilter records the same timer.
  observations.enable.http.server.requests: false
  # Above the number of routes. Spring Boot drops the timers of any further uri.
  metrics.web.server.max-uri-tags: 500
  metrics.distribution.slo:
    http.server.requests: 5ms, 25ms, 100ms, 250ms, 500ms, 1s, 2500ms, 10s
    holdfast.batch.size: 1, 4, 16, 64, 256, 1024
    holdfast.queue.wait: 1ms, 5ms, 25ms, 100ms, 500ms, 2s
    holdfast.lock.wait: 1ms, 5ms, 25ms, 100ms, 250ms

springdoc:
  paths-to-match: /api/**

logging.level:
  # Conflicts and refused duplicates are routine; whatever is not gets logged where it is handled.
  org.hibernate.orm.jdbc.error: error
  org.mariadb.jdbc.message.server.ErrorPacket: error
  org.hibernate.orm.connections.pooling: warn
  org.springdoc.core.events: error
  # Tomcat quotes a malformed header line, which may hold a key.
  org.apache.coyote.http11.Http11Processor: warn
  org.apache.kafka: error
  com.zaxxer.hikari.HikariDataSource: warn
  com.zaxxer.hikari.pool.HikariPool: warn
  # It would log every attempt to connect. RedisHealth logs each change of state.
  org.redisson: "off"
