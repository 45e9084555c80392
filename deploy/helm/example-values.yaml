image:
  repository: registry.example.com/minutary
database:
  secret: minutary-database
kafka:
  bootstrapServers: kafka.example.com:9093
  tls: true
  secret: minutary-kafka
s3:
  bucket: minutes
  endpoint: https://s3.example.com
  secret: minutary-s3
signIn:
  secret: minutary-sign-in
  oidc:
    issuer: https://id.example.com/realms/bank
    audience: minutary
ingress:
  host: minutary.example.com
  tlsSecret: minutary-tls
settings:
  OTEL_EXPORTER_OTLP_ENDPOINT: http://collector.example.com:4318
  MINUTARY_TRACE_URL: https://jaeger.example.com/trace/{traceId}
