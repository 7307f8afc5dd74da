# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Sleep
description: Leave the circle before you fall asleep.
duration: 9
arena:
  floor:
    - shape: { circle: { radius: 20 } }
statuses:
  asleep: { duration: 4, sleep: true }
mechanics:
  lullaby:
    warn: 2
    on_hit: { apply: [asleep] }
  slam:
    shape: { circle: { radius: 5 } }
    warn: 5
    on_hit: { damage: 40, avoidable: true }
timeline:
  - { at: 1, start: [lullaby, slam] }
strategies:
  standard:
    rules:
      - when: { mechanic: slam }
        do: { go: [0, 8] }
