# A button for each of four players, and a lamp in the roll button:
# --player-buttons 22,23,24,25 --button-light 12
metadata: {title: The players' buttons and the lamp}
tweak: {override: {graph: {ranksep: "0.7", nodesep: "0.3", pad: "0.2"}}}

templates:
  - &box {show_pincount: false}
  - &lead {show_wirecount: false, show_wirenumbers: false, category: bundle}

connectors:
  Pi:
    <<: *box
    type: "Raspberry Pi\nheader pins"
    pins: [15, 16, 18, 22, 25, 32, 30]
    pinlabels: [GPIO22, GPIO23, GPIO24, GPIO25, GND, GPIO12, GND]
    bgcolor: "#dfeaff"
  Lever: {<<: *box, type: 5-way lever connector, pins: [GND]}
  Player 1: {<<: *box, pins: ["NO", COM]}
  Player 2: {<<: *box, pins: ["NO", COM]}
  Player 3: {<<: *box, pins: ["NO", COM]}
  Player 4: {<<: *box, pins: ["NO", COM]}
  Resistor: {style: simple, show_name: true, type: 330 Ω}
  Lamp: {<<: *box, type: "red or yellow LED\nin the roll button", pins: [+, −], bgcolor: "#ffe9c7"}

cables:
  ground: {<<: *lead, colors: [BK]}
  to 1: {<<: *lead, colors: [RD, BK]}
  to 2: {<<: *lead, colors: [BU, BK]}
  to 3: {<<: *lead, colors: [YE, BK]}
  to 4: {<<: *lead, colors: [PK, BK]}
  to resistor: {<<: *lead, colors: [OG]}
  to lamp: {<<: *lead, colors: [OG, BK]}

connections:
  - [Pi: 25, ground: 1, Lever: GND]
  - [Pi: 15, to 1: 1, Player 1: "NO"]
  - [Pi: 16, to 2: 1, Player 2: "NO"]
  - [Pi: 18, to 3: 1, Player 3: "NO"]
  - [Pi: 22, to 4: 1, Player 4: "NO"]
  - [Lever: GND, to 1: 2, Player 1: COM]
  - [Lever: GND, to 2: 2, Player 2: COM]
  - [Lever: GND, to 3: 2, Player 3: COM]
  - [Lever: GND, to 4: 2, Player 4: COM]
  - [Pi: 32, to resistor: 1, Resistor]
  - [Resistor, to lamp: 1, Lamp: +]
  - [Pi: 30, to lamp: 2, Lamp: −]
