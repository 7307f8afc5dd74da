# yaml-language-server: $schema=../../encounter.schema.json
version: 1
name: The Orrery
description: >-
  Hard: a hub, eight spokes and a rim, with nothing in between. Wait on the mark that bears your slot,
  and go to the rim only by the spoke behind it. Tanks bait the hands. In the Procession the party waits
  on D1, odd numbers take their beam on H1, and even numbers on D3. Shared hits go in the middle.
duration: 206

anchors:
  mistake: &mistake { damage: 70, apply: [out_of_true], avoidable: true }
  hub: &hub
    { tank1: [0, -4], tank2: [2.8, -2.8], healer1: [4, 0], healer2: [2.8, 2.8],
      damage1: [0, 4], damage2: [-2.8, 2.8], damage3: [-4, 0], damage4: [-2.8, -2.8] }
  marks: &marks
    { tank1: [0, -9], tank2: [6.4, -6.4], healer1: [9, 0], healer2: [6.4, 6.4],
      damage1: [0, 9], damage2: [-6.4, 6.4], damage3: [-9, 0], damage4: [-6.4, -6.4] }
  rim: &rim
    { tank1: [0, -19], tank2: [13.4, -13.4], healer1: [19, 0], healer2: [13.4, 13.4],
      damage1: [0, 19], damage2: [-13.4, 13.4], damage3: [-19, 0], damage4: [-13.4, -13.4] }

arena:
  floor:
    - shape: { circle: { radius: 12 } }
    - shape: { donut: { inner: 16, outer: 22 } }
    - &spokes { shape: { rectangle: { width: 4, length: 36 } } }
    - { <<: *spokes, facing: 45 }
    - { <<: *spokes, facing: 90 }
    - { <<: *spokes, facing: 135 }
  waymarks:
    { T1: [0, -9], T2: [6.4, -6.4], H1: [9, 0], H2: [6.4, 6.4],
      D1: [0, 9], D2: [-6.4, 6.4], D3: [-9, 0], D4: [-6.4, -6.4] }

party: { at: [0, 5], regeneration: 5 }

bosses:
  sun: { name: Brass Sun, facing: 180, radius: 2.5 }
  moon: { name: Tin Moon, radius: 1.5, hidden: true }

statuses:
  out_of_true:
    name: Out of True
    description: Each stack doubles the damage that you take.
    duration: 20
    max_stacks: 3
    damage_taken: 2
  friction: { name: Friction, description: It burns for a while., duration: 6, damage_per_s: 5 }
  counterweight:
    name: Counterweight
    description: You take half damage. Bait the hands.
    duration: 17
    good: true
    damage_taken: 0.5
  early_star: &star
    name: Morning Star
    description: It slows you, and bursts when it ends. Take it to the rim by your own spoke.
    duration: 8
    speed: 0.75
    on_expiry: { start: [nova] }
  late_star: { <<: *star, name: Evening Star, duration: 18 }
  dreaming: { name: Dreaming, description: You can do nothing., duration: 4, sleep: true }
  moonstruck:
    name: Moonstruck
    description: You run at whoever is nearest, and lash out when it ends.
    duration: 4
    confusion: true
    on_expiry: { start: [lash] }

choices:
  hand: [near, far]
  tilt: [0, 45]
  axis: [0, 90, 180, 270]
  pass: [crossing, parallax]
  stars: [supports_first, damage_first]
  spin: [sunwise, widdershins]
  face: [full, new]

mechanics:
  wind_up: { name: Wind Up, warn: 3, on_hit: { damage: 30, apply: [friction] } }
  ballast: { name: Counterweight, target: { pick: all, roles: [tank] }, on_hit: { apply: [counterweight] } }
  near_hand: &hand
    name: Near Hand
    target: { pick: closest, count: 2, baited: true }
    from: boss
    aim: true
    shape: { cone: { radius: 24, angle: 30 } }
    warn: 5
    on_target: { damage: 150 }
    on_hit: *mistake
  far_hand: { <<: *hand, name: Far Hand, target: { pick: furthest, count: 2, baited: true } }
  comet:
    name: Comet
    shape: { circle: { radius: 4.5 } }
    at: [0, 20]
    copies: [0, 90]
    warn: 3
    repeat: { times: 8, every: 0.7, advance: 5 }
    on_hit: *mistake
  # The numbers do no harm. As each runs out, a beam follows it.
  procession:
    name: Procession
    target: { pick: random, count: 8 }
    numbered: true
    warn: 6
    stagger: 2.5
    then: [beam]
  beam:
    name: Transit
    from: boss
    aim: true
    shape: { rectangle: { width: 13.5, length: 24, ahead: true } }
    warn: 1.5
    on_target: { damage: 45 }
    on_hit: *mistake
  eclipse: { name: Eclipse, warn: 4, on_hit: { set_health: 1 } }
  sun_well: &well
    name: Well of Supports
    shape: { circle: { radius: 3 } }
    at: [0, -7]
    warn: 6
    on_hit: { heal: 200 }
    need: { count: 4, roles: [support], on_fail: &dry { apply: [out_of_true], avoidable: true } }
  moon_well: { <<: *well, name: Well of Damage, at: [0, 7], need: { count: 4, roles: [damage], on_fail: *dry } }
  noon: { name: High Noon, warn: 4, on_hit: { damage: 75 } }
  crossing: &crossing
    name: Crossing
    from: boss
    shape: &lane { rectangle: { width: 10, length: 46, ahead: true } }
    lock: 0
    warn: 5
    on_hit: *mistake
  # It looks the same, and hits all but the lane. Only the cast bar tells them apart.
  parallax:
    <<: *crossing
    name: Parallax
    shows: *lane
    shape: { polygon: [[-23, 2], [23, 2], [23, -46], [5, -46], [5, 1], [-5, 1], [-5, -46], [-23, -46]] }
  supports_first: { name: Morning Star, target: { pick: all, roles: [support] }, on_hit: { apply: [early_star] } }
  damage_first: { name: Morning Star, target: { pick: all, roles: [damage] }, on_hit: { apply: [early_star] } }
  evening: { name: Evening Star, target: { pick: all, without: early_star }, on_hit: { apply: [late_star] } }
  nova: &nova
    name: Nova
    from: target
    shape: { circle: { radius: 10 } }
    on_target: { damage: 30 }
    on_hit: *mistake
  first_weight: &weight
    name: Plumb Weight
    target: { pick: random, with: late_star }
    shape: { circle: { radius: 3.5 } }
    warn: 7.5
    on_hit: { damage: 180, split: true }
  second_weight: { <<: *weight, target: { pick: random, without: late_star } }
  lullaby: { name: Lullaby, target: { pick: all, roles: [healer, damage] }, warn: 6, on_hit: { apply: [dreaming] } }
  lunacy: { name: Lunacy, target: { pick: all, roles: [tank] }, warn: 6, on_hit: { apply: [moonstruck] } }
  lash: { name: Lash Out, from: target, shape: { circle: { radius: 7 } }, on_hit: { damage: 60 } }
  sunwise: &sweep
    name: Sweep
    shape: { cone: { radius: 24, angle: 90 } }
    copies: [0, 180]
    warn: 4
    repeat: { times: 5, every: 1.5, turn: 30 }
    on_hit: *mistake
  widdershins: { <<: *sweep, repeat: { times: 5, every: 1.5, turn: -30 } }
  slingshot: { name: Slingshot, warn: 5, on_hit: { knockback: 15 } }
  corona: { name: Corona, shape: { circle: { radius: 15 } }, warn: 4, on_hit: *mistake }
  satellites: { <<: *nova, name: Satellite, target: { pick: all }, warn: 3.5 }
  night: { name: Night, shape: { donut: { inner: 7, outer: 24 } }, warn: 6, on_hit: *mistake }
  full_moon: &phase { name: Full Moon, by: moon, from: boss, gaze: look_away, warn: 6, on_hit: *mistake }
  new_moon: { <<: *phase, name: New Moon, gaze: look_at }

sections:
  - { name: Winding, at: 0 }
  - { name: Procession, at: 39 }
  - { name: Conjunction, at: 70 }
  - { name: Two stars, at: 107 }
  - { name: Grand alignment, at: 146 }

timeline:
  - { at: 0, say: Go to the mark that bears your slot. The spoke behind it is yours. }
  - { at: 3, cast: { name: Wind Up, time: 3 }, start: [wind_up] }
  - &ballast
    at: 9
    say: "Tanks: step in for the Near Hand, and out along your spokes for the Far Hand. The rest stay on their marks."
    start: [ballast]
  - &near { at: 12, when: { hand.1: near }, cast: { name: Near Hand, time: 5 }, start: [near_hand] }
  - &far { at: 12, when: { hand.1: far }, cast: { name: Far Hand, time: 5 }, start: [far_hand] }
  - { <<: *near, at: 19, when: { hand.2: near } }
  - { <<: *far, at: 19, when: { hand.2: far } }
  - { at: 27, say: Comets run straight through the hub. Stand on a mark between their paths. }
  - { at: 28, turn: $tilt, cast: { name: Comets, time: 3 }, start: [comet] }

  - at: 39
    say: Wait on D1. Odd numbers take their beam on H1 and even ones on D3. Go when the one before you on your side is hit.
  - { at: 41, cast: { name: Procession, time: 6 }, start: [procession] }

  - { at: 70, cast: { name: Eclipse, time: 4 }, start: [eclipse] }
  - &moonrise { at: 75, boss: moon, turn: $axis.1, show: true, teleport: [0, 7], face: 0 }
  - &wells
    at: 75
    turn: $axis.1
    say: Damage dealers drink at the well under the Moon. Tanks and healers drink at the other.
    start: [sun_well, moon_well]
  - { at: 82, cast: { name: High Noon, time: 4 }, start: [noon] }
  - { at: 87, say: "Read the Moon's cast. Leave her lane for a Crossing, and stand in it for a Parallax." }
  - { at: 89, boss: moon, turn: $axis.2, teleport: [0, -22], face: 180 }
  - &cross { at: 90, boss: moon, turn: $axis.2, when: { pass.1: crossing }, cast: { name: Crossing, time: 5 }, start: [crossing] }
  - &feint { at: 90, boss: moon, turn: $axis.2, when: { pass.1: parallax }, cast: { name: Parallax, time: 5 }, start: [parallax] }
  - { at: 95, boss: moon, turn: $axis.2, dash: { to: [0, 22], speed: 60 } }
  - { at: 97, boss: moon, turn: $axis.3, teleport: [0, -22], face: 180 }
  - { <<: *cross, at: 98, turn: $axis.3, when: { pass.2: crossing } }
  - { <<: *feint, at: 98, turn: $axis.3, when: { pass.2: parallax } }
  - { at: 103, boss: moon, turn: $axis.3, dash: { to: [0, 22], speed: 60 } }
  - { at: 105, boss: moon, show: false }

  - at: 107
    say: Morning Stars burst on the rim while the others share in the middle. Then trade places.
    cast: { name: Two Stars, time: 4 }
  - { at: 111, start: [$stars] }
  - { at: 111.1, start: [evening] }
  - { at: 111.5, start: [first_weight] }
  - { at: 121.6, start: [second_weight] }
  - { at: 132, say: The tanks are about to run at whoever is nearest. Both go to T1; everybody else goes to D1. }
  - { at: 134, cast: { name: Lullaby, time: 6 }, start: [lullaby, lunacy] }

  - { at: 146, say: "Follow the gap round: clockwise for Sunwise, and the other way for Widdershins." }
  - { at: 147, when: { spin: sunwise }, cast: { name: Sunwise, time: 4 }, start: [sunwise] }
  - { at: 147, when: { spin: widdershins }, cast: { name: Widdershins, time: 4 }, start: [widdershins] }
  - { at: 160, say: "Stand halfway to your mark, to be thrown along your spoke to the rim. Stay there, apart." }
  - { at: 161, cast: { name: Slingshot, time: 5 }, start: [slingshot] }
  - { at: 164, start: [corona] }
  - { at: 166, start: [satellites] }
  - at: 170
    boss: moon
    turn: $axis.4
    show: true
    teleport: [0, -22]
    face: 180
    say: "Back to the middle. Turn from a Full Moon, and face a New Moon."
  - { at: 171, boss: moon, when: { face: full }, cast: { name: Full Moon, time: 6 }, start: [night, full_moon] }
  - { at: 171, boss: moon, when: { face: new }, cast: { name: New Moon, time: 6 }, start: [night, new_moon] }
  - { <<: *ballast, at: 178 }
  - { <<: *near, at: 181, when: { hand.2: near } }
  - { <<: *far, at: 181, when: { hand.2: far } }
  - { at: 188, cast: { name: Eclipse, time: 4 }, start: [eclipse] }
  - { <<: *moonrise, at: 193, turn: $axis.2 }
  - { <<: *wells, at: 193, turn: $axis.2 }
  - { at: 200, cast: { name: High Noon, time: 4 }, start: [noon] }

strategies:
  spokes:
    name: Own spokes
    waypoints:
      - { at: 0, do: { spots: *marks } }
      - { at: 39, do: { waymark: D1 } }
      - { at: 67, do: { spots: *marks } }
      - { at: 132, do: { waymark: D1 } }
      - { at: 132, roles: [tank], do: { waymark: T1 } }
      - { at: 145, do: { spots: *marks } }
    rules:
      - { when: { mechanic: near_hand, roles: [tank] }, do: { spots: *hub } }
      - { when: { mechanic: far_hand, roles: [tank] }, do: { spots: { tank1: [0, -14], tank2: [9.9, -9.9] } } }
      - when: { mechanic: comet }
        do:
          frame: turned
          spots: { tank: [6.4, -6.4], healer: [6.4, 6.4], damage1: [-6.4, 6.4], damage2: [-6.4, 6.4], damage: [-6.4, -6.4] }
      - { when: { mechanic: beam, targeted: true }, do: {} }
      - { when: { mechanic: procession, targeted: true, numbers: [1, 3, 5, 7], within: 3.3 }, do: { waymark: H1 } }
      - { when: { mechanic: procession, targeted: true, numbers: [2, 4, 6, 8], within: 3.3 }, do: { waymark: D3 } }
      - { when: { mechanic: sun_well, roles: [support] }, do: &centre { frame: mechanic, go: [0, 0] } }
      - { when: { mechanic: moon_well, roles: [damage] }, do: *centre }
      - { when: { mechanic: crossing }, do: { frame: turned, spots: { support: [8, 0], damage: [-8, 0] } } }
      - { when: { mechanic: parallax }, do: { spots: *hub } }
      - { when: { with: early_star }, do: { spots: *rim } }
      - { when: { with: late_star, ending: 9 }, do: { spots: *rim } }
      - { when: { mechanic: first_weight }, do: { go: [0, 0] } }
      - { when: { mechanic: second_weight }, do: { go: [0, 0] } }
      - { when: { mechanic: sunwise }, do: &gaps { frame: mechanic, spots: { support: [5, 0], damage: [-5, 0] } } }
      - { when: { mechanic: widdershins }, do: *gaps }
      - { when: { mechanic: slingshot }, do: { spots: *hub } }
      - { when: { mechanic: satellites }, do: { spots: *rim } }
      - { when: { mechanic: full_moon }, do: { spots: *hub, look: away } }
      - { when: { mechanic: new_moon }, do: { spots: *hub, look: at } }
