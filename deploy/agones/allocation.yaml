# Takes a place for one room: kubectl create -f allocation.yaml -o yaml
# Then open it with POST /rooms {"id": ...} on the server in the answer.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: tickhost
        agones.dev/sdk-open: "true"
      counters:
        rooms:
          minAvailable: 1
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: tickhost
      counters:
        rooms:
          minAvailable: 1
  # The fullest server first.
  priorities:
    - type: Counter
      key: rooms
      order: Ascending
  counters:
    rooms:
      action: Increment
      amount: 1
  lists:
    rooms:
      # A new, random id for every room.
      addValues: ["0123456789abcdef01234567"]
