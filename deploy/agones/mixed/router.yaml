# A route can only name a Service, so this proxy finds one game server by its name in DNS.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tickhost-router
spec:
  replicas: 2
  selector:
    matchLabels:
      app: tickhost-router
  template:
    metadata:
      labels:
        app: tickhost-router
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      containers:
        - name: caddy
          image: docker.io/library/caddy:2.11
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
          ports:
            - name: http
              containerPort: 8000
          readinessProbe:
            httpGet:
              path: /healthz
              port: http
          resources:
            requests:
              cpu: 250m
              memory: 128Mi
            limits:
              memory: 512Mi
          securityContext:
            runAsNonRoot: true
            runAsUser: 10001
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
              # The image's binary is marked with it, and does not start without it.
              add: [NET_BIND_SERVICE]
            seccompProfile:
              type: RuntimeDefault
          volumeMounts:
            - name: config
              mountPath: /etc/caddy
            - name: data
              mountPath: /data
      volumes:
        - name: config
          configMap:
            name: tickhost-router
        - name: data
          emptyDir: {}
---
apiVersion: v1
kind: Service
metadata:
  name: tickhost-router
spec:
  selector:
    app: tickhost-router
  ports:
    - name: http
      port: 80
      targetPort: http
      appProtocol: kubernetes.io/ws
---
# Gives each game server the name NAME.tickhost-servers, even while it is empty or draining.
apiVersion: v1
kind: Service
metadata:
  name: tickhost-servers
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app: tickhost-server
  ports:
    - name: http
      port: 7777
