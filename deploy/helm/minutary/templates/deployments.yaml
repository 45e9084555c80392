{{- range $name, $own := .Values.services }}
{{- $mounted := dict }}
{{- if eq $name "api-gateway" }}
  {{- with $.Values.signatures.authoritiesSecret }}{{ $_ := set $mounted "authorities" . }}{{ end }}
  {{- with $.Values.signatures.sealSecret }}{{ $_ := set $mounted "seal" . }}{{ end }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "minutary.name" $ }}-{{ $name }}
  labels: {{- include "minutary.labels" $ | nindent 4 }}
spec:
  replicas: {{ $own.replicas }}
  selector:
    matchLabels: {{- include "minutary.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $name }}
  template:
    metadata:
      labels: {{- include "minutary.labels" $ | nindent 8 }}
        app.kubernetes.io/component: {{ $name }}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec: {{- include "minutary.pod" $ | nindent 6 }}
        {{- range $volume, $secret := $mounted }}
        - {name: {{ $volume }}, secret: {secretName: {{ quote $secret }}, defaultMode: 0440}}
        {{- end }}
      serviceAccountName: {{ include "minutary.name" $ }}
      # The gateway's pause below, 25 s of draining, and 2 s for the last spans.
      terminationGracePeriodSeconds: 35
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "minutary.selector" $ | nindent 14 }}
              app.kubernetes.io/component: {{ $name }}
      containers:
        - name: {{ $name }}
          {{- include "minutary.container" $ | nindent 10 }}
            {{- range $volume, $_ := $mounted }}
            - {name: {{ $volume }}, mountPath: /run/minutary/{{ $volume }}, readOnly: true}
            {{- end }}
          args: [run, {{ $name }}]
          env: {{- include "minutary.variables" (list $ $name $own) | trim | nindent 12 }}
          resources: {{ toJson $own.resources }}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 20
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          {{- if eq $name "api-gateway" }}
          # Requests still arrive for a moment after the pod has left the Service.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          {{- end }}
{{- if gt (int $own.replicas) 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "minutary.name" $ }}-{{ $name }}
  labels: {{- include "minutary.labels" $ | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "minutary.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $name }}
{{- end }}
{{- end }}
