global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: minutary
    # Compose gives a service's name one address for each replica.
    dns_sd_configs:
      - names: [api-gateway, protocol-orchestrator, extract-synthesizer, task-janitor]
        type: A
        port: 8080
        refresh_interval: 15s
