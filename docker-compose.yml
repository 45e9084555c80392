# Minutary on one machine, with its traces and dashboards. See docs/deployment.md.
name: minutary

x-image: &image
  build: .
  read_only: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  tmpfs: [/tmp]

x-kafka: &kafka
  MINUTARY_KAFKA_BOOTSTRAP_SERVERS: kafka:9092
x-database: &database
  MINUTARY_DATABASE_URL: postgresql://minutary:${POSTGRES_PASSWORD:-minutary}@postgres:5432/minutary
x-files-and-traces: &files-and-traces
  MINUTARY_FILES_DIR: /var/lib/minutary/files
  MINUTARY_TRACE_URL: http://127.0.0.1:16686/trace/{traceId}
  OTEL_EXPORTER_OTLP_ENDPOINT: http://jaeger:4318

x-own-settings: &own-settings
  - {path: minutary.env, required: false}

x-checked: &checked
  interval: 10s
  timeout: 10s
  retries: 6
  start_period: 60s

x-service: &service
  <<: *image
  restart: unless-stopped
  stop_grace_period: 30s
  env_file: *own-settings
  volumes: [files:/var/lib/minutary/files]
  depends_on:
    migrate: {condition: service_completed_successfully}
  healthcheck:
    <<: *checked
    test:
      - CMD
      - python
      - -c
      - import urllib.request as web; web.urlopen('http://127.0.0.1:8080/readyz', timeout=8)

services:
  api-gateway:
    <<: *service
    command: [run, api-gateway]
    environment:
      <<: [*kafka, *database, *files-and-traces]
      MINUTARY_API_KEYS_FILE: /var/lib/minutary/keys/entries
    ports: ["127.0.0.1:8080:8080"]
    volumes: [files:/var/lib/minutary/files, keys:/var/lib/minutary/keys:ro]
    depends_on:
      migrate: {condition: service_completed_successfully}
      api-key: {condition: service_completed_successfully}

  protocol-orchestrator:
    <<: *service
    command: [run, protocol-orchestrator]
    environment:
      <<: [*kafka, *database, *files-and-traces]

  extract-synthesizer:
    <<: *service
    command: [run, extract-synthesizer]
    environment:
      <<: [*kafka, *files-and-traces]
    deploy: {replicas: 2}

  task-janitor:
    <<: *service
    command: [run, task-janitor]
    environment:
      <<: [*database, *files-and-traces]

  migrate:
    <<: *image
    command: [migrate, --wait, "120"]
    env_file: *own-settings
    environment:
      <<: [*kafka, *database]
    depends_on:
      kafka: {condition: service_healthy}
      postgres: {condition: service_healthy}

  # A gateway in a container listens beyond loopback, so it needs sign-in. This makes one admin's
  # key, the first time, so that no two installations share a password.
  api-key:
    <<: *image
    entrypoint: [sh, -ec]
    working_dir: /var/lib/minutary/keys
    command:
      - |
        test -s entries && exit
        umask 077
        made=$$(minutary api-key admin --admin 2> /dev/null)
        echo "$$made" | sed -n 's/^key: *//p' > admin-key
        echo "$$made" | sed -n 's/^entry: *//p' > entries
    volumes: [keys:/var/lib/minutary/keys]

  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_MIN_ISR: 1
    volumes: [kafka:/var/lib/kafka/data]
    healthcheck:
      <<: *checked
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:9092"]
      timeout: 20s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: minutary
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-minutary}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      <<: *checked
      # Over TCP: while the image sets up a new database, only the socket answers.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, minutary]

  jaeger:
    image: jaegertracing/all-in-one:1.74.0
    restart: unless-stopped
    environment:
      COLLECTOR_OTLP_HTTP_HOST_PORT: 0.0.0.0:4318
      SPAN_STORAGE_TYPE: badger
      BADGER_EPHEMERAL: "false"
      BADGER_DIRECTORY_KEY: /tmp/keys
      BADGER_DIRECTORY_VALUE: /tmp/values
      BADGER_SPAN_STORE_TTL: 168h
    ports: ["127.0.0.1:16686:16686"]
    # A volume anywhere else would belong to root, and Jaeger doesn't run as root.
    volumes: [jaeger:/tmp]
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:14269/"]

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --enable-feature=exemplar-storage
    ports: ["127.0.0.1:9090:9090"]
    volumes: [./deploy/prometheus:/etc/prometheus:ro, prometheus:/prometheus]
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  grafana:
    image: grafana/grafana:11.6.0
    restart: unless-stopped
    environment:
      # Anyone on this machine may look, and nobody can sign in with the default password.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/overview.json
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./deploy/grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./deploy/grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]

volumes:
  files:
  keys:
  kafka:
  postgres:
  jaeger:
  prometheus:
  grafana:
