# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Placing
description: The same small circle, placed from each thing in turn.
duration: 9
arena:
  floor:
    - shape: { circle: { radius: 20 } }
bosses:
  dummy: { at: [0, -10], facing: 180 }
anchors:
  hit: &hit { shape: { circle: { radius: 0.5 } }, warn: 1, on_hit: { damage: 10, avoidable: true } }
  healer: &healer { pick: all, roles: [healer1] }
mechanics:
  fixed: { <<: *hit, at: [0, 1.5] }
  ahead_of_boss: { <<: *hit, from: boss, at: [0, -8.5] }
  west_of_healer: { <<: *hit, target: *healer, at: [-3, 0] }
  left_of_healer: { <<: *hit, target: *healer, from: target_facing, at: [-3, 0] }
  four: { <<: *hit, at: [1, -1], copies: [0, 90, 180, 270] }
  first: { <<: *hit, at: [0, -1.5], then: [second] }
  second: { <<: *hit, from: here, at: [1.5, 1.5] }
timeline:
  - { at: 1, start: [fixed] }
  - { at: 2, start: [ahead_of_boss] }
  - { at: 3, start: [west_of_healer] }
  - { at: 4, start: [left_of_healer] }
  - { at: 5, start: [four] }
  - { at: 6, start: [first] }
strategies:
  standard:
    waypoints:
      - { at: 0, do: { go: [0, 8] } }
