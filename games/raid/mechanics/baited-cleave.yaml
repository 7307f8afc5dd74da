# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Baited cleave
description: The cone follows whoever is nearest for three seconds. Point it away, and then step out.
duration: 7
arena:
  floor:
    - shape: { circle: { radius: 20 } }
bosses:
  dummy: { at: [0, -10], facing: 180 }
mechanics:
  cleave:
    target: { pick: closest, baited: true }
    from: boss
    aim: true
    shape: { cone: { radius: 20, angle: 60 } }
    lock: 3
    warn: 4
    on_hit: { damage: 40, avoidable: true }
timeline:
  - { at: 1, cast: { name: Cleave, time: 4 }, start: [cleave] }
strategies:
  standard:
    rules:
      - when: { mechanic: cleave, roles: [tank2], within: 0.9 }
        do: { go: [4, -5] }
      - when: { mechanic: cleave, roles: [tank2] }
        do: { go: [4, -10] }
