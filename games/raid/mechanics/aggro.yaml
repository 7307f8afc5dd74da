# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Aggro target
description: No tank survives two blows, so the second tank provokes in between.
duration: 8
arena:
  floor:
    - shape: { circle: { radius: 20 } }
bosses:
  dummy: { at: [0, -10], facing: 180 }
mechanics:
  blow:
    target: { pick: aggro }
    warn: 2
    on_hit: { damage: 120 }
timeline:
  - { at: 1, start: [blow] }
  - { at: 4, start: [blow] }
strategies:
  standard:
    rules:
      - when: { roles: [tank2], time: [3, 4] }
        do: { press: [provoke] }
