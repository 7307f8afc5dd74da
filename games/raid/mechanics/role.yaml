# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Role target
description: Both healers are marked, and take their circles away from everybody.
duration: 6
arena:
  floor:
    - shape: { circle: { radius: 20 } }
mechanics:
  mark:
    target: { pick: all, roles: [healer] }
    shape: { circle: { radius: 2 } }
    warn: 3
    on_target: { damage: 20 }
    on_hit: { damage: 40, avoidable: true }
timeline:
  - { at: 1, start: [mark] }
strategies:
  standard:
    rules:
      - when: { mechanic: mark, targeted: true }
        do: { spots: { healer1: [8, -4], healer2: [8, 4] } }
