# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Mitigation
description: Take shelter, and the blast does a quarter of its damage.
duration: 7
arena:
  floor:
    - shape: { circle: { radius: 20 } }
statuses:
  sheltered: { duration: 3, good: true, damage_taken: 0.25 }
mechanics:
  shelter:
    shape: { circle: { radius: 3 } }
    at: [8, 0]
    warn: 3
    on_hit: { apply: [sheltered] }
  blast:
    warn: 4
    on_hit: { damage: 120 }
timeline:
  - { at: 1, start: [shelter, blast] }
strategies:
  standard:
    rules:
      - when: { mechanic: shelter }
        do: { go: [8, 0] }
