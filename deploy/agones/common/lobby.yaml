# Serves the page, and places rooms on the Fleet for /matchmake.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tickhost-lobby
spec:
  # It remembers the rooms that it placed in memory.
  replicas: 1
  selector:
    matchLabels:
      app: tickhost-lobby
  template:
    metadata:
      labels:
        app: tickhost-lobby
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 75
      containers:
        - name: tickhost
          image: tickhost
          envFrom:
            - configMapRef:
                name: tickhost
            - secretRef:
                name: tickhost
          env:
            - name: TICKHOST_WORKERS
              value: "1"
            - name: TICKHOST_ALLOCATOR_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
          ports:
            - name: http
              containerPort: 7777
          readinessProbe:
            httpGet:
              path: /healthz
              port: http
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            initialDelaySeconds: 15
          resources:
            requests:
              cpu: 100m
              memory: 256Mi
            limits:
              memory: 512Mi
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
---
apiVersion: v1
kind: Service
metadata:
  name: tickhost-lobby
spec:
  selector:
    app: tickhost-lobby
  ports:
    - name: http
      port: 80
      targetPort: http
