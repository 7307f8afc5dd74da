version: 1
name: kiln-warden
duration: 20
arena:
  floor:
    - shape: { circle: { radius: 20 } }
bosses:
  warden: { at: [0, -3] }
mechanics:
  slam: { shape: { circle: { radius: 8 } }, warn: 4, on_hit: { damage: 100, avoidable: true } }
timeline:
  - { at: 2, cast: { name: Slam, time: 4 }, start: [slam] }
strategies:
  standard:
    rules:
      - when: { mechanic: slam }
        do: { go: [0, 10] }
