# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Lasting hazard
description: The pool stays for three seconds, and hurts once a second.
duration: 9
arena:
  floor:
    - shape: { circle: { radius: 20 } }
mechanics:
  pool:
    shape: { circle: { radius: 4 } }
    warn: 2
    last: 3
    every: 1
    on_hit: { damage: 10, avoidable: true }
timeline:
  - { at: 1, start: [pool] }
strategies:
  standard:
    rules:
      - when: { mechanic: pool }
        do: { go: [0, 6] }
