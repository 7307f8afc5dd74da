# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Furthest target
description: Only a tank survives the jab, so one must be furthest from the boss when it starts.
duration: 6
arena:
  floor:
    - shape: { circle: { radius: 20 } }
bosses:
  dummy: { at: [0, -10], facing: 180 }
mechanics:
  jab:
    target: { pick: furthest }
    warn: 1
    on_hit: { damage: 120 }
timeline:
  - { at: 3, start: [jab] }
strategies:
  standard:
    waypoints:
      - { at: 0, roles: [tank2], do: { go: [0, 8] } }
