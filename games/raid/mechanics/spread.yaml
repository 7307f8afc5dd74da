# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Spread
description: Everybody has a circle. Stand in nobody else's.
duration: 6
arena:
  floor:
    - shape: { circle: { radius: 20 } }
mechanics:
  spark:
    target: { pick: all }
    shape: { circle: { radius: 2 } }
    warn: 3
    on_target: { damage: 10 }
    on_hit: { damage: 40, avoidable: true }
timeline:
  - { at: 1, start: [spark] }
strategies:
  standard:
    rules:
      - when: { mechanic: spark }
        do:
          spots:
            { tank1: [0, -6], tank2: [4, -4], healer1: [6, 0], healer2: [4, 4],
              damage1: [0, 6], damage2: [-4, 4], damage3: [-6, 0], damage4: [-4, -4] }
