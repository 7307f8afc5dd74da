# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Raid-wide effects
description: Everybody is hurt, and then left with 1 health. Drink from the spring before the next roar.
duration: 10
arena:
  floor:
    - shape: { circle: { radius: 20 } }
mechanics:
  roar:
    warn: 1
    on_hit: { damage: 30 }
  wither:
    on_hit: { set_health: 1 }
  spring:
    shape: { circle: { radius: 3 } }
    at: [8, 0]
    warn: 3
    on_hit: { heal: 150 }
timeline:
  - { at: 1, start: [roar] }
  - { at: 3, start: [wither, spring] }
  - { at: 7, start: [roar] }
strategies:
  standard:
    rules:
      - when: { mechanic: spring }
        do: { go: [8, 0] }
