# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Random target
description: One damage dealer is marked, and takes the circle away.
duration: 6
arena:
  floor:
    - shape: { circle: { radius: 20 } }
mechanics:
  mark:
    target: { pick: random, roles: [damage] }
    shape: { circle: { radius: 4 } }
    warn: 3
    on_target: { damage: 20 }
    on_hit: { damage: 40, avoidable: true }
timeline:
  - { at: 1, start: [mark] }
strategies:
  standard:
    rules:
      - when: { mechanic: mark, targeted: true }
        do: { go: [0, 10] }
