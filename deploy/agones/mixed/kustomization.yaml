# WebSockets come through a gateway, with TLS. Datagrams go to a port of each server's node.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../common
  - gateway.yaml
  - router.yaml
configMapGenerator:
  - name: tickhost
    behavior: merge
    literals:
      # The cluster's pod network, where the gateway and the router are.
      - TICKHOST_TRUSTED_PROXIES=10.0.0.0/8
  - name: tickhost-fleet
    behavior: merge
    literals:
      - TICKHOST_PUBLIC_URL=https://play.example.com/s/{name}
  - name: tickhost-router
    files:
      - Caddyfile
patches:
  - target:
      kind: Fleet
    patch: |
      - op: add
        path: /spec/template/spec/template/spec/subdomain
        value: tickhost-servers
