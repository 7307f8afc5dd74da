# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Gaze
description: Turn away from the boss.
duration: 6
arena:
  floor:
    - shape: { circle: { radius: 20 } }
bosses:
  dummy: { at: [0, -10], facing: 180 }
mechanics:
  stare:
    from: boss
    gaze: look_away
    warn: 3
    on_hit: { damage: 40, avoidable: true }
timeline:
  - { at: 1, start: [stare] }
strategies:
  standard:
    rules:
      - when: { mechanic: stare }
        do: { look: away }
