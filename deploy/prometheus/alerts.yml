# These rely on no label from the scrape's configuration. Several processes report each gauge, so
# a rule takes the greatest. docs/runbook.md has an entry for every alert.
groups:
  - name: minutary
    rules:
      - alert: MinutaryServiceDown
        expr: |
          absent(minutary_service_info{name="api-gateway"})
          or absent(minutary_service_info{name="protocol-orchestrator"})
          or absent(minutary_service_info{name="extract-synthesizer"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No {{ $labels.name }} is running.
          runbook: docs/runbook.md#minutaryservicedown

      - alert: MinutaryDependencyDown
        expr: min by (dependency) (minutary_ready) == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: A service can't use its {{ $labels.dependency }}.
          runbook: docs/runbook.md#minutarydependencydown

      - alert: MinutaryConsumerStuck
        expr: max by (instance, part) (minutary_stuck) == 1
        labels: {severity: critical}
        annotations:
          summary: The {{ $labels.part }} in {{ $labels.instance }} have stopped making progress.
          runbook: docs/runbook.md#minutaryconsumerstuck

      - alert: MinutaryOutboxStalled
        expr: max by (topic) (minutary_outbox_age_seconds) > 60
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Messages for {{ $labels.topic }} are not leaving the outbox.
          runbook: docs/runbook.md#minutaryoutboxstalled

      - alert: MinutaryTaskSlow
        expr: max by (phase) (minutary_oldest_unfinished_task_seconds{phase!="suspended"}) > 900
        labels: {severity: warning}
        annotations:
          summary: A task is still {{ $labels.phase }} after 15 minutes.
          runbook: docs/runbook.md#minutarytaskslow

      - alert: MinutaryTaskSuspended
        expr: max(minutary_unfinished_tasks{phase="suspended"}) > 0
        labels: {severity: warning}
        annotations:
          summary: A task waits for someone to resume it.
          runbook: docs/runbook.md#minutarytasksuspended

      # The other codes are faults of a meeting, and its secretary has been told.
      - alert: MinutaryTasksFailing
        expr: |
          sum by (error_code) (increase(minutary_tasks_total{
            error_code=~"INTERNAL_ERROR|DEPENDENCY_UNAVAILABLE|TIMED_OUT|STORAGE_FULL"
          }[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Tasks have failed with {{ $labels.error_code }}.
          runbook: docs/runbook.md#minutarytasksfailing

      - alert: MinutaryConsumerLag
        expr: max by (topic) (minutary_consumer_lag_messages) > 200
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The consumers of {{ $labels.topic }} are not keeping up.
          runbook: docs/runbook.md#minutaryconsumerlag

      - alert: MinutaryDeadLetters
        expr: sum by (topic) (increase(minutary_dead_letters_total[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: A message on {{ $labels.topic }} could not be handled.
          runbook: docs/runbook.md#minutarydeadletters

      - alert: MinutaryOversizeMessages
        expr: sum by (topic) (increase(minutary_oversize_messages_total[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: A message for {{ $labels.topic }} was too large to send.
          runbook: docs/runbook.md#minutaryoversizemessages

      - alert: MinutaryLogLinesLost
        expr: sum by (instance) (increase(minutary_log_lines_lost_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: The log of {{ $labels.instance }} can't be written.
          runbook: docs/runbook.md#minutaryloglineslost

      - alert: MinutaryOutsideCallsFailing
        expr: |
          sum by (system) (rate(
            minutary_outside_call_duration_seconds_count{result="DEPENDENCY_UNAVAILABLE"}[5m]
          ))
          / sum by (system) (rate(minutary_outside_call_duration_seconds_count[5m])) > 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Over a tenth of the calls to the {{ $labels.system }} fail.
          runbook: docs/runbook.md#minutaryoutsidecallsfailing

      - alert: MinutaryApiErrors
        expr: |
          sum(rate(minutary_http_requests_total{status="5xx"}[5m]))
          / sum(rate(minutary_http_requests_total[5m])) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The gateway fails over a twentieth of its requests.
          runbook: docs/runbook.md#minutaryapierrors

      - alert: MinutaryJanitorLate
        expr: time() - max(minutary_janitor_last_success_timestamp_seconds) > 26 * 3600
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: The janitor has not finished a sweep for over a day.
          runbook: docs/runbook.md#minutaryjanitorlate
