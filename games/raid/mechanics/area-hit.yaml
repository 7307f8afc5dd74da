# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Area hit
description: Leave the circle before the cast ends.
duration: 6
arena:
  floor:
    - shape: { circle: { radius: 20 } }
bosses:
  dummy: { at: [0, -10], facing: 180 }
mechanics:
  slam:
    shape: { circle: { radius: 6 } }
    warn: 3
    on_hit: { damage: 40, avoidable: true }
timeline:
  - { at: 1, cast: { name: Slam, time: 3 }, start: [slam] }
strategies:
  standard:
    rules:
      - when: { mechanic: slam }
        do: { go: [0, 9] }
