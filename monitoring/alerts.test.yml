rule_files: [alerts.yml]

tests:
  - name: Server errors alert only above 5% of requests
    interval: 1m
    input_series:
      - series: http_server_requests_seconds_count{job="holdfast", status="200"}
        values: 0+100x40
      - series: http_server_requests_seconds_count{job="holdfast", status="503"}
        values: 0+1x20 40+20x19
    alert_rule_test:
      - eval_time: 20m
        alertname: HoldfastServerErrors
      - eval_time: 35m
        alertname: HoldfastServerErrors
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: More than 5% of requests get a 5xx response.}

  - name: The lag that two instances report is one alert for its reader
    interval: 1m
    input_series:
      - series: holdfast_outbox_lag_seconds{job="holdfast", instance="a", reader="webhook"}
        values: 0+60x20
      - series: holdfast_outbox_lag_seconds{job="holdfast", instance="b", reader="webhook"}
        values: 0+60x20
      - series: holdfast_outbox_lag_seconds{job="holdfast", instance="a", reader="feed"}
        values: 0+0x20
    alert_rule_test:
      - eval_time: 15m
        alertname: HoldfastEventsDelayed
        exp_alerts:
          - exp_labels: {severity: warning, reader: webhook}
            exp_annotations: {summary: An event has waited more than 5 minutes for the webhook reader.}
