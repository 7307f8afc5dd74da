# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Tower
description: Two healers must stand in the tower, or everybody is hit.
duration: 7
arena:
  floor:
    - shape: { circle: { radius: 20 } }
mechanics:
  tower:
    shape: { circle: { radius: 3 } }
    at: [8, 0]
    warn: 4
    on_hit: { damage: 20 }
    need:
      count: 2
      roles: [healer]
      on_fail: { damage: 60, avoidable: true }
timeline:
  - { at: 1, start: [tower] }
strategies:
  standard:
    rules:
      - when: { mechanic: tower, roles: [healer1, healer2] }
        do: { frame: mechanic, go: [0, 0] }
