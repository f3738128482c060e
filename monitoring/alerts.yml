# The scrape job must be named "holdfast".
groups:
  - name: holdfast
    rules:
      - alert: HoldfastInstanceDown
        expr: up{job="holdfast"} == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: "Prometheus cannot scrape {{ $labels.instance }}."

      - alert: HoldfastServerErrors
        expr: >-
          sum(rate(http_server_requests_seconds_count{job="holdfast", status=~"5.."}[5m]))
          / sum(rate(http_server_requests_seconds_count{job="holdfast"}[5m])) > 0.05
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "More than 5% of requests get a 5xx response."

      - alert: HoldfastOrdersSlow
        expr: >-
          histogram_quantile(0.99, sum by (le) (
          rate(http_server_requests_seconds_bucket{job="holdfast", method="POST", uri="/api/v1/orders"}[5m]))) > 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "The 99th percentile of placing an order is above 1 s."

      - alert: HoldfastPaymentTimeoutLate
        expr: max(holdfast_timeout_lag_seconds{job="holdfast"}) > 60
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "An unpaid order is more than 60 s past its deadline, and still holds stock."

      - alert: HoldfastStockDrift
        expr: max(holdfast_drift_alert{job="holdfast"}) == 1
        labels:
          severity: critical
        annotations:
          summary: "Reconciliation found a drift above HOLDFAST_DRIFT_ALERT_ABOVE."

      - alert: HoldfastLockFallbacks
        expr: sum(rate(holdfast_lock_fallbacks_total{job="holdfast"}[5m])) > 1
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "Transactions lock rows instead of using the stock lock. Check Redis."

      - alert: HoldfastConnectionTimeouts
        expr: sum by (pool) (rate(hikaricp_connections_timeout_total{job="holdfast"}[5m])) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Callers time out waiting for a connection of {{ $labels.pool }}."

      - alert: HoldfastEventsDelayed
        expr: max by (reader) (holdfast_outbox_lag_seconds{job="holdfast"}) > 300
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "An event has waited more than 5 minutes for the {{ $labels.reader }} reader."

      - alert: HoldfastFailedDeliveries
        expr: max(holdfast_webhook_failed_deliveries{job="holdfast"}) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "A webhook has failed deliveries. Fix the receiver, and resend them."

      - alert: HoldfastWebhookDisabled
        expr: max(holdfast_webhooks_disabled{job="holdfast"}) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "A webhook is disabled. Enable or delete it."
