# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Forced march
description: When the orders run out you march 15 ahead. Leave yourself room.
duration: 9
arena:
  floor:
    - shape: { circle: { radius: 12 } }
statuses:
  orders: { duration: 3, on_expiry: { apply: [marching] } }
  marching: { duration: 2.5, march: forward }
mechanics:
  drill:
    on_hit: { apply: [orders] }
timeline:
  - { at: 1, start: [drill] }
strategies:
  standard:
    rules:
      - when: { with: orders }
        do: { go: [0, 8], face: 0 }
