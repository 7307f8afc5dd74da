# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Stop moving
description: The party is on its way south, and must halt while it is brittle.
duration: 9
arena:
  floor:
    - shape: { circle: { radius: 20 } }
statuses:
  brittle:
    duration: 3
    on_move: { damage: 30, avoidable: true }
mechanics:
  frost:
    warn: 2
    on_hit: { apply: [brittle] }
timeline:
  - { at: 1, start: [frost] }
strategies:
  standard:
    waypoints:
      - { at: 2.5, do: { go: [0, 19] } }
    rules:
      - when: { with: brittle }
        do: {}
