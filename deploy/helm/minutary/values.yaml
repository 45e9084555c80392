# The chart creates no secret. Each `secret` below names one that exists in the namespace.

image:
  # Required. Build the Dockerfile and push it to a registry of yours.
  repository: ""
  # The default is the chart's appVersion.
  tag: ""
  pullSecrets: []

database:
  # Required. Key: url.
  secret: ""

kafka:
  # Required. host:port, or several with commas between.
  bootstrapServers: ""
  tls: false
  # For SASL. Keys: user, password and, for a private authority, ca.
  # A service's own kafkaSecret replaces it.
  secret: ""
  # For a client certificate. Keys: tls.crt, tls.key and, for the brokers' private authority, ca.
  # A service's own kafkaCertificateSecret replaces it.
  certificateSecret: ""

s3:
  # Required.
  bucket: ""
  # Empty for Amazon.
  endpoint: ""
  region: us-east-1
  # Keys: accessKeyId, secretAccessKey. With none, the service account's identity is used.
  secret: ""

signIn:
  # Required. Keys: sessionSecret (32 characters or more), apiKeys (required unless there is a
  # provider), and oidcClientSecret if the console's client has one.
  secret: ""
  oidc:
    issuer: ""
    audience: ""

# Only the gateway gets these.
signatures:
  # Key: authorities.pem. With none, every signature is unchecked.
  authoritiesSecret: ""
  # The organisation's seal. Keys: seal.p12 and, if it has one, password.
  sealSecret: ""
  # An RFC 3161 server, to timestamp the seal.
  timestampUrl: ""

# Any other variables, for every service: MINUTARY_* and OTEL_*. Each service has its own too.
settings: {}
# Secrets and ConfigMaps whose keys are variables, as in a container's envFrom.
envFrom: []
# For templates, or an agenda service's mapping.
volumes: []
volumeMounts: []

# A memory limit is 400Mi for the main process, plus MINUTARY_WORKER_MEMORY_BYTES for each worker,
# rounded up. A gateway has three workers more than MINUTARY_WORKERS. Change them together.
services:
  api-gateway:
    replicas: 2
    kafkaSecret: ""
    settings: {MINUTARY_WORKERS: 2, MINUTARY_WORKER_MEMORY_BYTES: 1610612736}
    resources:
      requests: {cpu: 250m, memory: 512Mi}
      limits: {cpu: "2", memory: 8Gi}
  protocol-orchestrator:
    replicas: 2
    kafkaSecret: ""
    # The defaults would go by the node's cores, and let a worker outgrow the pod.
    settings: {MINUTARY_WORKERS: 2, MINUTARY_WORKER_MEMORY_BYTES: 1610612736}
    resources:
      requests: {cpu: 500m, memory: 512Mi}
      limits: {cpu: "2", memory: 3584Mi}
  extract-synthesizer:
    replicas: 2
    kafkaSecret: ""
    settings: {MINUTARY_WORKERS: 2, MINUTARY_WORKER_MEMORY_BYTES: 1610612736}
    resources:
      requests: {cpu: "1", memory: 512Mi}
      limits: {cpu: "2", memory: 3584Mi}
  task-janitor:
    replicas: 1
    settings: {}
    resources:
      requests: {cpu: 50m, memory: 128Mi}
      limits: {cpu: "1", memory: 512Mi}

migrate:
  kafkaSecret: ""
  settings: {}
  resources:
    requests: {cpu: 100m, memory: 128Mi}
    limits: {cpu: "1", memory: 512Mi}

# Room in /tmp, which holds uploads under way and protocols being assembled.
scratchSize: 8Gi

serviceAccount:
  annotations: {}

ingress:
  # With a host, an Ingress leads to the gateway.
  host: ""
  className: ""
  tlsSecret: ""
  annotations: {}

# For the Prometheus Operator. The pods have prometheus.io annotations in any case.
podMonitor:
  enabled: false
  labels: {}

nodeSelector: {}
tolerations: []
