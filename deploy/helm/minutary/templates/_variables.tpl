{{/* A container's env, given (list $ its-name its-values). It gets only the secrets that it uses. */}}
{{- define "minutary.variables" -}}
{{- $values := (index . 0).Values }}{{ $name := index . 1 }}{{ $own := index . 2 }}
{{- $plain := dict }}{{ $secret := dict }}

{{- if ne $name "extract-synthesizer" }}
  {{- $_ := set $secret "MINUTARY_DATABASE_URL" (list (required "Set database.secret." $values.database.secret) "url" false) }}
{{- end }}

{{- if ne $name "task-janitor" }}
  {{- $_ := set $plain "MINUTARY_KAFKA_BOOTSTRAP_SERVERS" (required "Set kafka.bootstrapServers." $values.kafka.bootstrapServers) }}
  {{- $_ := set $plain "MINUTARY_KAFKA_TLS" $values.kafka.tls }}
  {{- with $own.kafkaSecret | default $values.kafka.secret }}
    {{- $_ := set $secret "MINUTARY_KAFKA_USER" (list . "user" false) }}
    {{- $_ := set $secret "MINUTARY_KAFKA_PASSWORD" (list . "password" false) }}
    {{- $_ := set $secret "MINUTARY_KAFKA_CA" (list . "ca" true) }}
  {{- end }}
  {{- with $own.kafkaCertificateSecret | default $values.kafka.certificateSecret }}
    {{- $_ := set $secret "MINUTARY_KAFKA_CERTIFICATE" (list . "tls.crt" false) }}
    {{- $_ := set $secret "MINUTARY_KAFKA_KEY" (list . "tls.key" false) }}
    {{- if not (hasKey $secret "MINUTARY_KAFKA_CA") }}
      {{- $_ := set $secret "MINUTARY_KAFKA_CA" (list . "ca" true) }}
    {{- end }}
  {{- end }}
{{- end }}

{{- if ne $name "migrate" }}
  {{- $_ := set $plain "MINUTARY_FILE_STORE" "s3" }}
  {{- $_ := set $plain "MINUTARY_S3_BUCKET" (required "Set s3.bucket." $values.s3.bucket) }}
  {{- $_ := set $plain "MINUTARY_S3_ENDPOINT" $values.s3.endpoint }}
  {{- $_ := set $plain "MINUTARY_S3_REGION" $values.s3.region }}
  {{- with $values.s3.secret }}
    {{- $_ := set $secret "MINUTARY_S3_ACCESS_KEY_ID" (list . "accessKeyId" false) }}
    {{- $_ := set $secret "MINUTARY_S3_SECRET_ACCESS_KEY" (list . "secretAccessKey" false) }}
  {{- else }}
    {{- $_ := set $plain "MINUTARY_S3_CREDENTIALS" "platform" }}
  {{- end }}
{{- end }}

{{- if eq $name "api-gateway" }}
  {{- $signIn := required "Set signIn.secret: the gateway doesn't listen beyond loopback without sign-in." $values.signIn.secret }}
  {{- $_ := set $secret "MINUTARY_SESSION_SECRET" (list $signIn "sessionSecret" false) }}
  {{- $_ := set $secret "MINUTARY_API_KEYS" (list $signIn "apiKeys" (not (empty $values.signIn.oidc.issuer))) }}
  {{- with $values.signIn.oidc.issuer }}
    {{- $_ := set $plain "MINUTARY_OIDC_ISSUER" . }}
    {{- $_ := set $plain "MINUTARY_OIDC_AUDIENCE" (required "Set signIn.oidc.audience." $values.signIn.oidc.audience) }}
    {{- $_ := set $secret "MINUTARY_OIDC_CLIENT_SECRET" (list $signIn "oidcClientSecret" true) }}
  {{- end }}
  {{- if $values.signatures.authoritiesSecret }}
    {{- $_ := set $plain "MINUTARY_SIGNATURE_AUTHORITIES" "/run/minutary/authorities/authorities.pem" }}
  {{- end }}
  {{- with $values.signatures.sealSecret }}
    {{- $_ := set $plain "MINUTARY_SEAL_CERTIFICATE" "/run/minutary/seal/seal.p12" }}
    {{- $_ := set $secret "MINUTARY_SEAL_PASSWORD" (list . "password" true) }}
  {{- end }}
  {{- with $values.signatures.timestampUrl }}
    {{- $_ := set $plain "MINUTARY_TIMESTAMP_URL" . }}
  {{- end }}
  {{- with $values.ingress.host }}
    {{- $_ := set $plain "MINUTARY_PUBLIC_URL" (print "https://" .) }}
  {{- end }}
{{- end }}

{{- range list $values.settings $own.settings }}
  {{- range $variable, $value := . }}
    {{- $_ := set $plain $variable $value }}{{ $_ := unset $secret $variable }}
  {{- end }}
{{- end }}

{{- range $variable, $value := $plain }}
{{- /* Through JSON, or a large number would come out as 1e+09. */}}
- {name: {{ quote $variable }}, value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}}
{{- end }}
{{- range $variable, $source := $secret }}
- name: {{ $variable }}
  valueFrom:
    secretKeyRef: {name: {{ index $source 0 | quote }}, key: {{ index $source 1 }}, optional: {{ index $source 2 }}}
{{- end }}
{{- end }}
