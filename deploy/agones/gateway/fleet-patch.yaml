# Agones only splits TCPUDP for ports that it allocates, so these are declared apart.
- op: replace
  path: /spec/template/spec/ports
  value:
    - name: game-tcp
      portPolicy: None
      protocol: TCP
      containerPort: 7777
    - name: game-udp
      portPolicy: None
      protocol: UDP
      containerPort: 7777
# The pod is ready only while it has a room, so that the empty servers draw no datagrams.
- op: add
  path: /spec/template/spec/template/spec/containers/0/readinessProbe
  value:
    exec:
      command:
        - sh
        - -c
        - curl -fsS http://127.0.0.1:7777/stats | grep -q '"rooms":[1-9]'
    periodSeconds: 1
    failureThreshold: 3
