apiVersion: 1
providers:
  - name: Minutary
    folder: Minutary
    type: file
    options: {path: /etc/grafana/dashboards}
