# Players reach each server at a port of its node, with no TLS.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../common
configMapGenerator:
  - name: tickhost-fleet
    behavior: merge
    literals:
      - TICKHOST_PUBLIC_URL=http://{address}:{port}
      # The lobby's page.
      - TICKHOST_ALLOWED_ORIGINS=http://play.example.com
patches:
  - patch: |
      apiVersion: v1
      kind: Service
      metadata:
        name: tickhost-lobby
      spec:
        type: LoadBalancer
        # Keeps players' own addresses, which the limits count by.
        externalTrafficPolicy: Local
