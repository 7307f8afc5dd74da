# yaml-language-server: $schema=../../encounter.schema.json
version: 1
name: The Tide Sisters
description: >-
  Medium: two bosses and two crews. T1, H1, D1 and D3 keep to Ebba in the west; T2, H2, D2 and D4 keep
  to Maréa in the east. Wait on the mark that bears your slot. With "Two crews", each crew shares on its
  healer's mark, and rides the Surge. With "One raft", all eight share in the middle, and brace.
duration: 180

anchors:
  mistake: &mistake { damage: 55, apply: [waterlogged], avoidable: true }
  west: &west [tank1, healer1, damage1, damage3]
  east: &east [tank2, healer2, damage2, damage4]
  marks: &marks
    { tank1: [-17, 0], healer1: [-4, 0], damage1: [-10, -7], damage3: [-10, 7],
      tank2: [17, 0], healer2: [4, 0], damage2: [10, -7], damage4: [10, 7] }
  # Each crew under its sister.
  pools: &pools
    { go: [10.5, 0], spots: { tank1: [-10.5, 0], healer1: [-10.5, 0], damage1: [-10.5, 0], damage3: [-10.5, 0] } }

arena:
  # Two rock pools, and the causeway between them.
  floor:
    - { shape: { circle: { radius: 12 } }, at: [-10, 0] }
    - { shape: { circle: { radius: 12 } }, at: [10, 0] }
    - shape: { rectangle: { width: 20, length: 17 } }
  waymarks:
    { T1: [-17, 0], H1: [-4, 0], D1: [-10, -7], D3: [-10, 7],
      T2: [17, 0], H2: [4, 0], D2: [10, -7], D4: [10, 7] }

party: { regeneration: 4 }

bosses:
  ebba: { name: Ebba, at: [-10, 0], facing: 270, aggro: tank1 }
  marea: { name: Maréa, at: [10, 0], facing: 90, aggro: tank2 }

statuses:
  waterlogged:
    name: Waterlogged
    description: Each stack raises the damage that you take by half.
    duration: 30
    max_stacks: 4
    damage_taken: 1.5
  stove_in:
    name: Stove In
    description: Another Oar would kill you. The other tank must provoke Ebba.
    duration: 17
    damage_taken: 4
  drift_left:
    name: "Drift: left"
    description: When it ends you run 10 to your left.
    duration: 8
    on_expiry: { apply: [swept_left] }
  drift_right:
    name: "Drift: right"
    description: When it ends you run 10 to your right.
    duration: 8
    on_expiry: { apply: [swept_right] }
  swept_left: &swept { name: Swept Away, description: The current has you., duration: 1.7, march: left }
  swept_right: { <<: *swept, march: right }
  becalmed: { name: Becalmed, description: Do not run or jump., duration: 3, on_move: *mistake }

choices:
  surge: [90, 270]
  breakers: [90, 270]
  song: [song, false_song]
  swell: [swell, false_swell]

mechanics:
  high_water: { name: High Water, warn: 3, on_hit: { damage: 30 } }
  oar:
    name: Oar
    target: { pick: aggro, baited: true }
    from: boss
    aim: true
    shape: { cone: { radius: 14, angle: 90 } }
    warn: 4
    on_target: { damage: 90, apply: [stove_in] }
    on_hit: *mistake
  undertow: { name: Undertow, warn: 3, on_hit: { knockback: -30 } }
  # The party's order pairs each of the west crew with one of the east.
  kelp: { name: Kelp, target: { pick: all }, chain: 18, warn: 5, on_hit: *mistake }
  lifeboat:
    name: Lifeboat
    target: { pick: all, roles: [healer] }
    shape: { circle: { radius: 3.5 } }
    warn: 6
    on_hit: { damage: 130, split: true }
  surge:
    name: Surge
    shape: { rectangle: { width: 26, length: 46 } }
    warn: 7
    on_hit: { knockback: 22, along: true }
  harpoon_west: &harpoon
    name: Harpoon
    by: ebba
    target: { pick: random, roles: [damage1, damage3] }
    tether: true
    shape: { circle: { radius: 4 } }
    warn: 8
    on_target: { damage: 120 }
    on_hit: *mistake
  harpoon_east: { <<: *harpoon, by: marea, target: { pick: random, roles: [damage2, damage4] } }
  breaker_left: &breaker
    name: Breaker
    shape: { rectangle: { width: 15, length: 2 } }
    at: [-5.5, 22]
    warn: 4
    last: 4.4
    travel: 10
    on_hit: { <<: *mistake, knockback: 4, along: true }
  breaker_right: { <<: *breaker, at: [5.5, 22] }
  song: &song { name: Siren Song, from: boss, gaze: look_away, warn: 5, on_hit: *mistake }
  false_song: { <<: *song, lie: true }
  # Half of the party drifts left, and then whoever does not drifts right.
  current:
    name: Cross Current
    target: { pick: random, count: 4 }
    on_hit: { apply: [drift_left] }
  counter_current:
    name: Cross Current
    target: { pick: all, without: drift_left }
    on_hit: { apply: [drift_right] }
  mooring:
    name: Mooring
    shape: { circle: { radius: 4.5 } }
    at: [10, 0]
    copies: [0, 180]
    warn: 10.2
    on_hit: { damage: 15 }
    need: { count: 4, on_fail: { damage: 45, avoidable: true } }
  calm: { name: Dead Calm, warn: 4, on_hit: { apply: [becalmed] } }
  spout:
    name: Waterspout
    target: { pick: all }
    shape: { circle: { radius: 3 } }
    lock: 0
    warn: 4.5
    on_hit: *mistake
  swell: &swell { name: Swell, shape: { circle: { radius: 8 } }, warn: 5, on_hit: *mistake }
  false_swell: { <<: *swell, lie: true }
  spring_tide: { name: Spring Tide, warn: 4, on_hit: { damage: 50 } }

sections:
  - { name: Two shores, at: 0 }
  - { name: Undertow, at: 36 }
  - { name: Breakers, at: 68 }
  - { name: Slack water, at: 112 }
  - { name: Spring tide, at: 143 }

timeline:
  - { at: 0, say: "Odd slots go west and even slots east, each to their own mark." }
  - { at: 5, boss: marea, cast: { name: High Water, time: 3 }, start: [high_water] }
  - { at: 10, say: T1 points Ebba's Oar west., cast: { name: Oar, time: 4 }, start: [oar] }
  - { at: 15, say: "Tanks, trade marks. T2, provoke Ebba when you get there." }
  - { at: 25, cast: { name: Oar, time: 4 }, start: [oar] }
  - { at: 30, say: "Tanks, back to your own marks." }

  - { at: 36, say: "When the Kelp binds you, run to your own sister to snap it." }
  - { at: 37, boss: marea, cast: { name: Undertow, time: 3 }, start: [undertow] }
  - { at: 40.4, start: [kelp] }
  - &lifeboats
    at: 48
    say: "Two crews: share on your healer's mark. One raft: share in the middle."
    cast: { name: Lifeboats, time: 6 }
    start: [lifeboat]
  - &surge { at: 57, boss: marea, turn: $surge.1, cast: { name: Surge, time: 7 }, start: [surge] }
  - &eastward { at: 57, when: { surge.1: 90 }, say: "It will throw you east. Ride it from the west pool, or brace late." }
  - &westward { at: 57, when: { surge.1: 270 }, say: "It will throw you west. Ride it from the east pool, or brace late." }

  - { at: 68, say: "Tanks, step into your sister's line and take it to your mark. The rest stay on theirs." }
  - { at: 71, boss: ebba, cast: { name: Harpoon, time: 8 }, start: [harpoon_west] }
  - { at: 71, boss: marea, cast: { name: Harpoon, time: 8 }, start: [harpoon_east] }
  - { at: 81, say: "Two breakers roll the length of the shore, one on each side." }
  - { at: 81, turn: $breakers, start: [breaker_left] }
  - { at: 88, turn: $breakers, start: [breaker_right] }
  - { at: 97, boss: ebba, teleport: [0, -13], face: 180 }
  - { at: 97, boss: marea, teleport: [0, 13], face: 0 }
  - { at: 97, say: "Look away from the singer. If she shows a question mark, look at her." }
  - { at: 99, boss: ebba, cast: { name: Siren Song, time: 5 }, start: [$song.1] }
  - { at: 105, boss: marea, cast: { name: Siren Song, time: 5 }, start: [$song.2] }
  - { at: 111, boss: ebba, dash: { to: [-10, 0], speed: 20 } }
  - { at: 111, boss: marea, dash: { to: [10, 0], speed: 20 } }

  - { at: 112, say: "Start from the middle, and face so that your Drift carries you to your own sister." }
  - { at: 113, cast: { name: Cross Current, time: 3 } }
  - { at: 116, start: [current, mooring] }
  - { at: 116.1, start: [counter_current] }
  - { at: 129, say: "Stand still on your mark while you are Becalmed, and then run to your sister." }
  - { at: 130, boss: marea, cast: { name: Dead Calm, time: 4 }, start: [calm] }
  - { at: 135, start: [spout] }

  - { at: 143, say: "A Swell with a question mark is inside out: get into it." }
  - { at: 144, boss: ebba, cast: { name: Swell, time: 5 }, start: [$swell.1] }
  - { at: 151, boss: marea, cast: { name: Swell, time: 5 }, start: [$swell.2] }
  - { <<: *surge, at: 158, turn: $surge.2 }
  - { <<: *eastward, at: 158, when: { surge.2: 90 } }
  - { <<: *westward, at: 158, when: { surge.2: 270 } }
  - { <<: *lifeboats, at: 166 }
  - { at: 174, boss: ebba, cast: { name: Spring Tide, time: 4 }, start: [spring_tide] }
  - { at: 174, boss: marea, cast: { name: Spring Tide, time: 4 } }

strategies:
  crews:
    name: Two crews
    waypoints: &waypoints
      - { at: 0, do: { spots: *marks } }
      - { at: 15, roles: [tank1], do: { waymark: T2 } }
      - { at: 15, roles: [tank2], do: { waymark: T1 } }
      - { at: 21, roles: [tank2], do: { waymark: T1, press: [provoke] } }
      - { at: 30, do: { spots: *marks } }
    rules:
      - { when: { mechanic: lifeboat, roles: *west }, do: { waymark: H1 } }
      - { when: { mechanic: lifeboat, roles: *east }, do: { waymark: H2 } }
      - { when: { mechanic: surge }, do: { frame: turned, go: [0, 11] } }
      # The other strategy shares the rest.
      - &still { when: { with: becalmed }, do: {} }
      - &kelp { when: { mechanic: kelp, targeted: true }, do: *pools }
      - &spout { when: { mechanic: spout }, do: *pools }
      - &take_west { when: { mechanic: harpoon_west, roles: [tank1], targeted: false }, do: &take { frame: tether, go: [0, -3] } }
      - &take_east { when: { mechanic: harpoon_east, roles: [tank2], targeted: false }, do: *take }
      - &pass_right { when: { mechanic: breaker_left }, do: { frame: turned, go: [4.5, 0] } }
      - &pass_left { when: { mechanic: breaker_right }, do: { frame: turned, go: [-4.5, 0] } }
      - &look_away { when: { mechanic: song }, do: { look: away } }
      - &look_at { when: { mechanic: false_song }, do: { look: at } }
      - &left_west { when: { with: drift_left, roles: *west }, do: &north { go: [0, 0], face: 0 } }
      - &left_east { when: { with: drift_left, roles: *east }, do: &south { go: [0, 0], face: 180 } }
      - &right_west { when: { with: drift_right, roles: *west }, do: *south }
      - &right_east { when: { with: drift_right, roles: *east }, do: *north }
      - &moor { when: { mechanic: mooring, within: 3 }, do: {} }
      - &get_out { when: { mechanic: swell }, do: *pools }
      - &get_in { when: { mechanic: false_swell }, do: { go: [0, 0] } }
  raft:
    name: One raft
    waypoints: *waypoints
    rules:
      - { when: { mechanic: lifeboat }, do: { go: [0, 0] } }
      - { when: { mechanic: surge, within: 3 }, do: { press: [brace] } }
      - *still
      - *kelp
      - *spout
      - *take_west
      - *take_east
      - *pass_right
      - *pass_left
      - *look_away
      - *look_at
      - *left_west
      - *left_east
      - *right_west
      - *right_east
      - *moor
      - *get_out
      - *get_in
