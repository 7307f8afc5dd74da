# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Travelling hit
description: A wave rolls north. Get out of its path.
duration: 7
arena:
  floor:
    - shape: { circle: { radius: 20 } }
mechanics:
  wave:
    shape: { rectangle: { width: 8, length: 1.8 } }
    at: [0, 10]
    warn: 2
    last: 2
    travel: 10
    on_hit: { damage: 40, avoidable: true }
timeline:
  - { at: 1, start: [wave] }
strategies:
  standard:
    rules:
      - when: { mechanic: wave }
        do: { go: [7, 0] }
