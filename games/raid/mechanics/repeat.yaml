# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Repeating hit
description: A circle strides north, one step a second.
duration: 9
arena:
  floor:
    - shape: { circle: { radius: 20 } }
mechanics:
  stride:
    shape: { circle: { radius: 2 } }
    at: [0, 10]
    warn: 2
    repeat: { times: 4, every: 1, advance: 5, turn: 0 }
    on_hit: { damage: 40, avoidable: true }
timeline:
  - { at: 1, start: [stride] }
strategies:
  standard:
    rules:
      - when: { mechanic: stride }
        do: { go: [5, 0] }
