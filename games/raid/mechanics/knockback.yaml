# yaml-language-server: $schema=../encounter.schema.json
version: 1
name: Knockback
description: Be thrown across the floor and not off it, or brace.
duration: 8
arena:
  floor:
    - shape: { circle: { radius: 12 } }
bosses:
  dummy: { at: [0, -10], facing: 180 }
mechanics:
  gust:
    from: boss
    warn: 4
    on_hit: { knockback: 16 }
timeline:
  - { at: 1, cast: { name: Gust, time: 4 }, start: [gust] }
strategies:
  ride:
    rules:
      - when: { mechanic: gust }
        do: { frame: boss, go: [0, -2] }
  brace:
    rules:
      - when: { mechanic: gust, within: 2 }
        do: { press: [brace] }
