# The starter build. Needs power.yml in front: see render.sh.
metadata: {title: The starter build}
tweak: {override: {graph: {ranksep: "0.7", nodesep: "0.3", pad: "0.2"}}}

connectors:
  <<: *power_connectors
  Supply: {<<: *box, type: "5 V 3 A, enclosed", pins: [+, −], notes: through a barrel socket}
  Resistor: {style: simple, show_name: true, type: 330 Ω, notes: with sleeved legs, bgcolor: "#ffe9c7"}
  Panel input: {<<: *box, type: the loose lead, pins: [5V, GND, DIN], bgcolor: "#e3f5dc"}
  Panel middle: {<<: *box, type: its two bare wires, pins: [5V, GND], bgcolor: "#e3f5dc"}
  Pi:
    <<: *box
    type: "Raspberry Pi\nheader pins"
    pins: [17, 19, 20, 11, 9, 13, 14]
    pinlabels: [3V3, GPIO10, GND, GPIO17, GND, GPIO27, GND]
    notes: on its own supply
    bgcolor: "#dfeaff"
  Shifter: {<<: *box, type: level shifter, pins: [V, DAT, G, G out, D5], bgcolor: "#ffe9c7"}
  Roll button: {<<: *box, type: POWER SW, pins: [A, B]}
  Menu button: {<<: *box, type: RESET SW, pins: [A, B]}
  Pi socket: {<<: *box, type: the middle one, pins: [USB], notes: not PWR IN, bgcolor: "#dfeaff"}
  Speaker: {<<: *box, type: USB speaker, pins: [plug], notes: "plug it in\nbefore the power"}

cables:
  to fuse: {<<: *lead, colors: [RD]}
  from fuse: {<<: *lead, colors: [RD]}
  supply ground: {<<: *lead, colors: [BK]}
  legs: {<<: *lead, colors: [RD, BK], type: sleeved legs}
  middle feed: {<<: *lead, colors: [RD, BK]}
  input feed: {<<: *lead, colors: [RD]}
  shared ground: {<<: *lead, colors: [BK]}
  data: {<<: *lead, colors: [GN]}
  data in: {<<: *lead, colors: [GN]}
  to shifter: {<<: *lead, colors: [OG, GN, BK], type: jumper wires}
  to roll: {<<: *lead, colors: [BU, BK]}
  to menu: {<<: *lead, colors: [VT, BK]}
  to speaker: {<<: *lead, colors: [GY], type: OTG adapter}

connections:
  - *fused
  - *ground
  - *capacitor
  - [Levers: [+, −], middle feed: [1, 2], Panel middle: [5V, GND]]
  - [Levers: +, input feed: 1, Panel input: 5V]
  - [Pi: [17, 19, 20], to shifter: [1, 2, 3], Shifter: [V, DAT, G]]
  - [Shifter: G out, shared ground: 1, Panel input: GND]
  - [Shifter: D5, data: 1, Resistor]
  - [Resistor, data in: 1, Panel input: DIN]
  - [Pi: [11, 9], to roll: [1, 2], Roll button: [A, B]]
  - [Pi: [13, 14], to menu: [1, 2], Menu button: [A, B]]
  - [Pi socket: USB, to speaker: 1, Speaker: plug]
