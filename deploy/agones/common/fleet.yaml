apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: tickhost
spec:
  # The autoscaler sets the replicas.
  scheduling: Packed
  # An update replaces the Ready servers at once. A rolling one stalls while several old servers
  # have rooms, and leaves some of them open.
  strategy:
    type: Recreate
  # The old servers finish their rooms and are given no new ones.
  allocationOverflow:
    labels:
      tickhost-retired: "true"
  template:
    spec:
      ports:
        # Agones makes this game-tcp and game-udp, on one port of the node.
        - name: game
          portPolicy: Dynamic
          protocol: TCPUDP
          containerPort: 7777
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 3
      # Keep both capacities equal to TICKHOST_MAX_ROOMS.
      counters:
        rooms:
          count: 0
          capacity: 16
      lists:
        rooms:
          capacity: 16
      # An evicted server hands its rooms over.
      eviction:
        safe: Always
      template:
        metadata:
          labels:
            app: tickhost-server
        spec:
          # Keep it 15 above TICKHOST_DRAIN_S.
          terminationGracePeriodSeconds: 75
          enableServiceLinks: false
          containers:
            - name: tickhost
              image: tickhost
              envFrom:
                - configMapRef:
                    name: tickhost
                - configMapRef:
                    name: tickhost-fleet
                - secretRef:
                    name: tickhost
              env:
                - name: TICKHOST_ALLOCATOR_NAMESPACE
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.namespace
              # No CPU limit: throttling makes ticks late.
              resources:
                requests:
                  cpu: "2"
                  memory: 1Gi
                limits:
                  memory: 1Gi
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
                seccompProfile:
                  type: RuntimeDefault
              volumeMounts:
                - name: data
                  mountPath: /data
                - name: allocator
                  mountPath: /etc/allocator
                  readOnly: true
          volumes:
            - name: data
              emptyDir: {}
            - name: allocator
              secret:
                secretName: tickhost-allocator
