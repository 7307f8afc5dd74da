# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Chain
description: Each pair must get 12 apart.
duration: 7
arena:
  floor:
    - shape: { circle: { radius: 20 } }
mechanics:
  chain:
    target: { pick: all }
    chain: 12
    warn: 4
    on_hit: { damage: 40, avoidable: true }
timeline:
  - { at: 1, start: [chain] }
strategies:
  standard:
    rules:
      - when: { mechanic: chain, targeted: true, roles: [tank1, healer1, damage1, damage3] }
        do: { go: [-7, 0] }
      - when: { mechanic: chain, targeted: true }
        do: { go: [7, 0] }
