# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Stack
description: The damage is shared among all who stand with the marked healer.
duration: 6
arena:
  floor:
    - shape: { circle: { radius: 20 } }
mechanics:
  weight:
    target: { pick: all, roles: [healer1] }
    shape: { circle: { radius: 2 } }
    warn: 3
    on_hit: { damage: 360, split: true }
timeline:
  - { at: 1, start: [weight] }
strategies:
  standard:
    rules:
      - when: { mechanic: weight }
        do: { frame: target, go: [0, 0] }
