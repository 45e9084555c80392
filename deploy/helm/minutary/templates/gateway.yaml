apiVersion: v1
kind: Service
metadata:
  name: {{ include "minutary.name" . }}
  labels: {{- include "minutary.labels" . | nindent 4 }}
spec:
  selector: {{- include "minutary.selector" . | nindent 4 }}
    app.kubernetes.io/component: api-gateway
  ports:
    - {name: http, port: 80, targetPort: http}
{{- with .Values.ingress }}
{{- if .host }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: {{ include "minutary.name" $ }}
  labels: {{- include "minutary.labels" $ | nindent 4 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  tls:
    - hosts: [{{ quote .host }}]
      {{- with .tlsSecret }}
      secretName: {{ quote . }}
      {{- end }}
  rules:
    - host: {{ quote .host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ include "minutary.name" $ }}, port: {name: http}}
{{- end }}
{{- end }}
