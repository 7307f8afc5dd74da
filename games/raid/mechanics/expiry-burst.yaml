# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Burst on expiry
description: The fuse bursts when its time is up. Take it away by then.
duration: 8
arena:
  floor:
    - shape: { circle: { radius: 20 } }
statuses:
  fuse: { duration: 4, on_expiry: { start: [bang] } }
mechanics:
  light:
    target: { pick: all, roles: [healer2] }
    on_hit: { apply: [fuse] }
  bang:
    from: here
    shape: { circle: { radius: 5 } }
    on_target: { damage: 20 }
    on_hit: { damage: 40, avoidable: true }
timeline:
  - { at: 1, start: [light] }
strategies:
  standard:
    rules:
      - when: { with: fuse, ending: 2 }
        do: { go: [0, 10] }
