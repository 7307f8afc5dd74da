apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: tickhost
spec:
  fleetName: tickhost
  policy:
    type: Buffer
    buffer:
      # Ready servers, for new rooms and for those of a server that drains.
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 20
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 10
