# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Variants
description: One half of the floor is hit, and the pull's seed says which. One pull in two has a second hit.
duration: 9
arena:
  floor:
    - shape: { circle: { radius: 20 } }
choices:
  side: [90, 270]
  encore: [again, enough]
mechanics:
  sweep:
    shape: { rectangle: { width: 40, length: 20 } }
    at: [0, -10.5]
    warn: 3
    on_hit: { damage: 40, avoidable: true }
timeline:
  - { at: 1, turn: $side, start: [sweep] }
  - { at: 5, when: { encore: again }, turn: $side.2, start: [sweep] }
strategies:
  standard:
    rules:
      - when: { mechanic: sweep }
        do: { frame: turned, go: [0, 3] }
