# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Tether
description: Only a tank survives it, so one steps into the line and takes it over.
duration: 7
arena:
  floor:
    - shape: { circle: { radius: 20 } }
bosses:
  dummy: { at: [0, 10] }
mechanics:
  leash:
    target: { pick: all, roles: [damage1] }
    tether: true
    warn: 4
    on_hit: { damage: 120 }
timeline:
  - { at: 1, start: [leash] }
strategies:
  standard:
    rules:
      - when: { mechanic: leash, roles: [tank2], targeted: false }
        do: { frame: tether, go: [0, -3] }
