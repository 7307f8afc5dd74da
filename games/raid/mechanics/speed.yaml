# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Speed
description: Only at twice the speed is there time to leave the circle.
duration: 6
arena:
  floor:
    - shape: { circle: { radius: 20 } }
statuses:
  tailwind: { duration: 4, good: true, speed: 2 }
mechanics:
  breeze:
    on_hit: { apply: [tailwind] }
  quake:
    shape: { circle: { radius: 15 } }
    warn: 2
    on_hit: { damage: 40, avoidable: true }
timeline:
  - { at: 1, start: [breeze] }
  - { at: 2, start: [quake] }
strategies:
  standard:
    rules:
      - when: { mechanic: quake }
        do: { go: [0, 18] }
