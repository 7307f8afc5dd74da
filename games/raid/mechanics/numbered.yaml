# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Numbered order
description: The damage dealers are hit one after another. Each runs out in turn.
duration: 12
arena:
  floor:
    - shape: { circle: { radius: 20 } }
mechanics:
  count:
    target: { pick: random, roles: [damage], count: 4 }
    numbered: true
    shape: { circle: { radius: 4 } }
    warn: 3
    stagger: 2
    on_target: { damage: 10 }
    on_hit: { damage: 20, avoidable: true }
timeline:
  - { at: 1, start: [count] }
strategies:
  standard:
    rules:
      - when: { mechanic: count, targeted: true, numbers: [1, 3], within: 2 }
        do: { go: [8, 0] }
      - when: { mechanic: count, targeted: true, numbers: [2, 4], within: 2 }
        do: { go: [-8, 0] }
      - when: { mechanic: count }
        do: { go: [0, 0] }
