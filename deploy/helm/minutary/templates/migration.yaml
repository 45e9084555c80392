# It runs before anything else of the release exists, so it uses nothing that the chart creates.
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ include "minutary.name" . }}-migrate
  labels: {{- include "minutary.labels" . | nindent 4 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 1
  template:
    metadata:
      labels: {{- include "minutary.labels" . | nindent 8 }}
        app.kubernetes.io/component: migrate
    spec: {{- include "minutary.pod" . | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: migrate
          {{- include "minutary.container" . | nindent 10 }}
          args: [migrate, --wait, "120"]
          env: {{- include "minutary.variables" (list . "migrate" .Values.migrate) | trim | nindent 12 }}
          resources: {{ toJson .Values.migrate.resources }}
