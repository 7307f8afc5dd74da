apiVersion: 1
providers:
  - name: tickhost
    type: file
    options:
      path: /etc/grafana/dashboards
