# It gives each flow to any server that has a room. A player whose flow goes to another server
# than their own stays on the WebSocket.
apiVersion: v1
kind: Service
metadata:
  name: tickhost-udp
spec:
  type: LoadBalancer
  selector:
    app: tickhost-server
  ports:
    - name: udp
      protocol: UDP
      port: 7777
