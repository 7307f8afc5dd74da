# No host ports. WebSockets come through a gateway, and datagrams through one UDP load balancer.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../mixed
  - udp.yaml
configMapGenerator:
  - name: tickhost-fleet
    behavior: merge
    literals:
      # The address of the Service tickhost-udp. WebRTC needs an IP address, not a name.
      - TICKHOST_UDP_ADVERTISE_HOST=203.0.113.10
      - TICKHOST_UDP_ADVERTISE_PORT=7777
patches:
  - path: fleet-patch.yaml
    target:
      kind: Fleet
