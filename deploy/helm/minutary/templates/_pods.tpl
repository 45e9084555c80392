{{- define "minutary.name" -}}
{{- $name := contains "minutary" .Release.Name | ternary .Release.Name (print .Release.Name "-minutary") -}}
{{- $name | trunc 40 | trimSuffix "-" -}}
{{- end }}

{{- define "minutary.selector" -}}
app.kubernetes.io/name: minutary
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "minutary.labels" -}}
{{ include "minutary.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* What every pod's spec has. */}}
{{- define "minutary.pod" -}}
# A Service named minutary would otherwise set MINUTARY_PORT.
enableServiceLinks: false
automountServiceAccountToken: false
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
nodeSelector: {{ toJson .Values.nodeSelector }}
tolerations: {{ toJson .Values.tolerations }}
volumes:
  - name: scratch
    emptyDir: {sizeLimit: {{ .Values.scratchSize | quote }}}
  {{- range .Values.volumes }}
  - {{ toJson . }}
  {{- end }}
{{- end }}

{{/* What every container has. */}}
{{- define "minutary.container" -}}
{{- $repository := required "Set image.repository." .Values.image.repository -}}
image: {{ printf "%s:%v" $repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
envFrom: {{ toJson .Values.envFrom }}
volumeMounts:
  - {name: scratch, mountPath: /tmp}
  {{- range .Values.volumeMounts }}
  - {{ toJson . }}
  {{- end }}
{{- end }}
