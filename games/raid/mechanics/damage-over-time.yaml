# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Damage over time
description: Two stacks of poison would kill. Wash them off in the spring.
duration: 10
arena:
  floor:
    - shape: { circle: { radius: 20 } }
statuses:
  poison: { duration: 8, max_stacks: 2, damage_per_s: 8 }
mechanics:
  sting:
    on_hit: { apply: [poison, poison] }
  spring:
    shape: { circle: { radius: 3 } }
    at: [8, 0]
    warn: 2.5
    on_hit: { remove: [poison] }
timeline:
  - { at: 1, start: [sting, spring] }
strategies:
  standard:
    rules:
      - when: { with: poison }
        do: { go: [8, 0] }
