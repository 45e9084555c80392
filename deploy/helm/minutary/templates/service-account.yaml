apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "minutary.name" . }}
  labels: {{- include "minutary.labels" . | nindent 4 }}
  annotations: {{ toJson .Values.serviceAccount.annotations }}
