# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Shapes
description: Each shape in turn, across the place where the party starts.
duration: 8
arena:
  floor:
    - shape: { circle: { radius: 20 } }
anchors:
  hit: &hit { warn: 1, on_hit: { damage: 10, avoidable: true } }
mechanics:
  circle: { <<: *hit, shape: { circle: { radius: 1.5 } }, at: [2, 0] }
  donut: { <<: *hit, shape: { donut: { inner: 1, outer: 2.6 } }, at: [2, 0] }
  cone: { <<: *hit, shape: { cone: { radius: 6, angle: 100 } }, facing: 180 }
  rectangle: { <<: *hit, shape: { rectangle: { width: 1, length: 8 } }, facing: 90 }
  beam: { <<: *hit, shape: { rectangle: { width: 1, length: 8, ahead: true } }, facing: 270 }
  polygon: { <<: *hit, shape: { polygon: [[-2, -2], [2, -2], [2, -0.5], [-0.5, -0.5], [-0.5, 2], [-2, 2]] } }
timeline:
  - { at: 1, start: [circle] }
  - { at: 2, start: [donut] }
  - { at: 3, start: [cone] }
  - { at: 4, start: [rectangle] }
  - { at: 5, start: [beam] }
  - { at: 6, start: [polygon] }
strategies:
  standard:
    waypoints:
      - { at: 0, do: { go: [0, 8] } }
