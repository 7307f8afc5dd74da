global:
  scrape_interval: 15s

scrape_configs:
  - job_name: tickhost
    authorization:
      credentials_file: /run/secrets/metrics_token
    static_configs:
      - targets: ["tickhost:7777"]
