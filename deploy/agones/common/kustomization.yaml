apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - fleet.yaml
  - autoscaler.yaml
  - lobby.yaml
images:
  - name: tickhost
    newName: registry.example.com/tickhost
    newTag: 0.1.0
configMapGenerator:
  # For the lobby and the game servers.
  - name: tickhost
    literals:
      - TICKHOST_NO_DEFAULT_ROOM=true
      - TICKHOST_LOG_FORMAT=json
      - TICKHOST_ALLOCATOR_URL=https://agones-allocator.agones-system.svc
      - TICKHOST_ALLOCATOR_FLEET=tickhost
      - TICKHOST_ALLOCATOR_CERT=/etc/allocator/tls.crt
      - TICKHOST_ALLOCATOR_KEY=/etc/allocator/tls.key
      - TICKHOST_ALLOCATOR_CA=/etc/allocator/ca.crt
      # By the pod's address, so that the room secret stays inside the cluster.
      - TICKHOST_ALLOCATOR_SERVER_URL=http://{pod_ip}:7777
  # For the game servers alone.
  - name: tickhost-fleet
    literals:
      - TICKHOST_WORKERS=2
      - TICKHOST_MAX_ROOMS=16
      - TICKHOST_DRAIN_S=60
configurations:
  - references.yaml
