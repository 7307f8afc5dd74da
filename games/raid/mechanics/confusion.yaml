# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Confusion
description: The marked one will run at the nearest ally, and lash out. Start too far away to arrive.
duration: 9
arena:
  floor:
    - shape: { circle: { radius: 20 } }
statuses:
  confused: { duration: 2, confusion: true, on_expiry: { start: [lash] } }
mechanics:
  whisper:
    target: { pick: all, roles: [damage1] }
    warn: 4
    on_hit: { apply: [confused] }
  lash:
    from: target
    shape: { circle: { radius: 3.5 } }
    on_target: {}
    on_hit: { damage: 40, avoidable: true }
timeline:
  - { at: 1, start: [whisper] }
strategies:
  standard:
    rules:
      - when: { mechanic: whisper, targeted: true }
        do: { go: [0, 19] }
