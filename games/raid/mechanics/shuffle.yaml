# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Shuffle
description: Three hits come once each, in an order that the pull's seed gives.
duration: 11
arena:
  floor:
    - shape: { circle: { radius: 20 } }
choices:
  order: [small, middling, large]
mechanics:
  small: &hit { shape: { circle: { radius: 3 } }, warn: 2, on_hit: { damage: 10, avoidable: true } }
  middling: { <<: *hit, shape: { circle: { radius: 5 } }, on_hit: { damage: 20, avoidable: true } }
  large: { <<: *hit, shape: { circle: { radius: 7 } }, on_hit: { damage: 30, avoidable: true } }
timeline:
  - { at: 1, start: [$order.1] }
  - { at: 4, start: [$order.2] }
  - { at: 7, start: [$order.3] }
strategies:
  standard:
    rules:
      - when: { mechanic: small }
        do: { go: [0, 4] }
      - when: { mechanic: middling }
        do: { go: [0, 6] }
      - when: { mechanic: large }
        do: { go: [0, 8] }
