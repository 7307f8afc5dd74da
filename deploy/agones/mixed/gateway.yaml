apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: tickhost
spec:
  # One of `kubectl get gatewayclass`.
  gatewayClassName: example
  listeners:
    - name: https
      protocol: HTTPS
      port: 443
      hostname: play.example.com
      tls:
        certificateRefs:
          - name: tickhost-tls
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: tickhost
spec:
  parentRefs:
    - name: tickhost
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /s
      backendRefs:
        - name: tickhost-router
          port: 80
      # A WebSocket lasts as long as the match.
      timeouts:
        request: 0s
    - backendRefs:
        - name: tickhost-lobby
          port: 80
