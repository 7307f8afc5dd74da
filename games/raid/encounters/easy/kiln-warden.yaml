# yaml-language-server: $schema=../../encounter.schema.json
version: 1
name: The Kiln Warden
description: >-
  Easy: one thing at a time. Wait on the mark that bears your slot: T1, H2, D3 and so on. Dodge
  straight in or out from it, share in the middle, and spread on the marks. Your partner is the other
  tank or the other healer; D1 goes with D2, and D3 with D4.
duration: 138

anchors:
  # A mistake hurts, and makes the next one hurt more.
  mistake: &mistake { damage: 45, apply: [scorched], avoidable: true }
  inner: &inner
    { tank1: [0, -3], tank2: [2.1, -2.1], healer1: [3, 0], healer2: [2.1, 2.1],
      damage1: [0, 3], damage2: [-2.1, 2.1], damage3: [-3, 0], damage4: [-2.1, -2.1] }
  marks: &marks
    { tank1: [0, -9], tank2: [6.4, -6.4], healer1: [9, 0], healer2: [6.4, 6.4],
      damage1: [0, 9], damage2: [-6.4, 6.4], damage3: [-9, 0], damage4: [-6.4, -6.4] }
  outer: &outer
    { tank1: [0, -14.5], tank2: [10.3, -10.3], healer1: [14.5, 0], healer2: [10.3, 10.3],
      damage1: [0, 14.5], damage2: [-10.3, 10.3], damage3: [-14.5, 0], damage4: [-10.3, -10.3] }

arena:
  # An eight-sided hearth, with a loading bay on each of four sides.
  floor:
    - shape:
        polygon: [[-7.5, -18], [7.5, -18], [18, -7.5], [18, 7.5], [7.5, 18], [-7.5, 18], [-18, 7.5], [-18, -7.5]]
    - &bays { shape: { rectangle: { width: 8, length: 46 } } }
    - { <<: *bays, facing: 90 }
  waymarks:
    { T1: [0, -9], T2: [6.4, -6.4], H1: [9, 0], H2: [6.4, 6.4],
      D1: [0, 9], D2: [-6.4, 6.4], D3: [-9, 0], D4: [-6.4, -6.4] }

party: { at: [0, 5], regeneration: 4 }

bosses:
  warden: { name: Kiln Warden, facing: 180, follow: true }

statuses:
  scorched:
    name: Scorched
    description: Each stack raises the damage that you take by half.
    duration: 25
    max_stacks: 4
    damage_taken: 1.5

choices:
  heat: [flare, draught]
  bay: [0, 90, 180, 270]
  shelves: [0, 45]
  dampers: [0, 45]
  finale: [flare, draught]

mechanics:
  kindle: { name: Kindle, warn: 3, on_hit: { damage: 30 } }
  poker:
    name: Poker
    target: { pick: aggro, baited: true }
    from: boss
    aim: true
    shape: { cone: { radius: 14, angle: 70 } }
    warn: 4
    on_target: { damage: 90 }
    on_hit: *mistake
  flare: &ring { name: Flare, from: boss, shape: { circle: { radius: 12 } }, warn: 5, on_hit: *mistake }
  draught: { <<: *ring, name: Draught, shape: { donut: { inner: 5, outer: 30 } } }
  crucible:
    name: Crucible
    target: { pick: random, roles: [healer] }
    shape: { circle: { radius: 4 } }
    warn: 5
    on_hit: { damage: 220, split: true }
  cinders:
    name: Cinders
    target: { pick: all }
    shape: { circle: { radius: 4.5 } }
    warn: 5
    on_target: { damage: 20 }
    on_hit: *mistake
  slag:
    name: Slag
    target: { pick: all }
    shape: { circle: { radius: 3 } }
    lock: 0
    warn: 3
    last: 5
    on_hit: { <<: *mistake, damage: 25 }
  breath:
    name: Long Breath
    from: boss
    shape: { rectangle: { width: 14, length: 46, ahead: true } }
    warn: 5
    on_hit: *mistake
  bellows: { name: Bellows, from: boss, warn: 5, on_hit: { knockback: 12 } }
  shelf:
    name: Shelf
    shape: { circle: { radius: 2.5 } }
    at: [0, -9]
    copies: [0, 90, 180, 270]
    warn: 7
    on_hit: { damage: 20 }
    need: { count: 2, on_fail: { damage: 25, avoidable: true } }
  glare: { name: White Heat, from: boss, gaze: look_away, warn: 4, on_hit: *mistake }
  damper:
    name: Dampers
    shape: { cone: { radius: 25, angle: 45 } }
    copies: [0, 90, 180, 270]
    warn: 4
    repeat: { times: 3, every: 3, turn: 45 }
    on_hit: *mistake
  firing: { name: Last Firing, warn: 5, on_hit: { damage: 55 } }

sections:
  - { name: Warming up, at: 0 }
  - { name: Cinders, at: 33 }
  - { name: Bellows, at: 61 }
  - { name: Firing, at: 97 }

timeline:
  - { at: 0, say: Go to the mark that bears your slot. Come back to it after each mechanic. }
  - { at: 4, cast: { name: Kindle, time: 3 }, start: [kindle] }
  - { at: 9, say: "The Poker is for T1, who points it north. Everybody else stays out of it." }
  - { at: 10, cast: { name: Poker, time: 4 }, start: [poker] }
  - { at: 16, follow: false, dash: { to: [0, 0], speed: 10 }, face: 180 }
  - { at: 18, say: "Get out of a Flare, and into a Draught." }
  - { at: 19, cast: { name: Stoke, time: 5 }, start: [$heat.1] }
  - { at: 26, cast: { name: Stoke, time: 5 }, start: [$heat.2] }

  - { at: 33, say: "Share the Crucible: everybody under the Warden." }
  - { at: 34, cast: { name: Crucible, time: 5 }, start: [crucible] }
  - { at: 41, say: Spread out on your marks., cast: { name: Cinders, time: 5 }, start: [cinders] }
  - { at: 48, say: "Slag falls where you stand. Wait on your mark, and then step outwards." }
  - { at: 51, cast: { name: Slag, time: 3 }, start: [slag] }

  - { at: 61, turn: $bay, dash: { to: [0, -21], speed: 20 } }
  - { at: 63, turn: $bay, face: 180, cast: { name: Long Breath, time: 5 }, start: [breath] }
  - { at: 70, teleport: [0, 0], face: 180, say: "Stand close to be blown less far out, or brace." }
  - { at: 71, cast: { name: Bellows, time: 5 }, start: [bellows] }
  - { at: 79, say: Each shelf needs two. Take the one on your mark or on your partner's. }
  - { at: 80, turn: $shelves, cast: { name: Load the Shelves, time: 7 }, start: [shelf] }
  - { at: 90, say: Turn your back on the Warden., cast: { name: White Heat, time: 4 }, start: [glare] }

  - { at: 97, say: The dampers turn three times. Step to the next mark after each blast. }
  - { at: 98, turn: $dampers, cast: { name: Dampers, time: 4 }, start: [damper] }
  - { at: 113, say: "Two at once: out and spread, or in and share." }
  - &out { at: 114, when: { finale.1: flare }, cast: { name: Flare and Cinders, time: 5 }, start: [flare, cinders] }
  - &in { at: 114, when: { finale.1: draught }, cast: { name: Draught and Crucible, time: 5 }, start: [draught, crucible] }
  - { <<: *out, at: 122, when: { finale.2: flare } }
  - { <<: *in, at: 122, when: { finale.2: draught } }
  - { at: 131, cast: { name: Last Firing, time: 5 }, start: [firing] }

strategies:
  marks:
    name: On the marks
    waypoints:
      - { at: 0, do: { spots: *marks } }
    rules:
      - { when: { mechanic: crucible }, do: { go: [0, 0] } }
      - { when: { mechanic: flare }, do: { spots: *outer } }
      - { when: { mechanic: slag }, do: { spots: *outer } }
      - { when: { mechanic: draught }, do: { spots: *inner } }
      - { when: { mechanic: bellows }, do: { spots: *inner } }
      - { when: { mechanic: glare }, do: { look: away } }
      - when: { mechanic: breath }
        do: { frame: turned, spots: { support: [9, 0], damage: [-9, 0] } }
      - when: { mechanic: shelf }
        do:
          frame: turned
          spots: { tank: [0, -9], healer: [9, 0], damage1: [0, 9], damage2: [0, 9], damage: [-9, 0] }
      # The frame turns with the first cone, so the pairs walk round in the gaps.
      - when: { mechanic: damper, numbers: [1] }
        do:
          frame: mechanic
          spots: { tank: [6.4, -6.4], healer: [6.4, 6.4], damage1: [-6.4, 6.4], damage2: [-6.4, 6.4], damage: [-6.4, -6.4] }
