# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Lying telegraph
description: The first circle has a question mark, and is the only safe place. The second is really a ring.
duration: 10
arena:
  floor:
    - shape: { circle: { radius: 20 } }
mechanics:
  with_tell:
    shape: { circle: { radius: 4 } }
    at: [8, 0]
    lie: true
    warn: 3
    on_hit: { damage: 40, avoidable: true }
  without_tell:
    shows: { circle: { radius: 4 } }
    shape: { donut: { inner: 4, outer: 30 } }
    at: [-8, 0]
    warn: 3
    on_hit: { damage: 40, avoidable: true }
timeline:
  - { at: 1, start: [with_tell] }
  - { at: 5, start: [without_tell] }
strategies:
  standard:
    rules:
      - when: { mechanic: with_tell }
        do: &inside { frame: mechanic, go: [0, 0] }
      - when: { mechanic: without_tell }
        do: *inside
