// icon("undo") gives a decorative line drawing in the colour of the text.

import { svg } from "./dom.js";

const SPEAKER = "M4 9.5v5h3.5L12 19V5L7.5 9.5z";
const RING = "M12 3a9 9 0 100 18 9 9 0 000-18z";
/** @type {Record<string, string>} */
const PATHS = {
  back: "M14 5l-7 7 7 7",
  board: "M4 4h16v16H4zM4 9.3h11M9 14.7h11",
  bot: "M7 8h10a3 3 0 013 3v6a3 3 0 01-3 3H7a3 3 0 01-3-3v-6a3 3 0 013-3zM12 8V4M9 13v1.5M15 13v1.5",
  bulb: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  capture: "M13 3L5 14h6l-1 7 9-12h-6z",
  check: "M5 13l5 5 9-11",
  clock: `${RING}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  die: "M8 4h8a4 4 0 014 4v8a4 4 0 01-4 4H8a4 4 0 01-4-4V8a4 4 0 014-4zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  down: "M5 9l7 7 7-7",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  drop: "M12 3c3 4 6 7 6 11a6 6 0 01-12 0c0-4 3-7 6-11z",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  info: `${RING}M12 11v5M12 7.5v.1`,
  key: "M8 11a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM11.5 12L20 4M16.5 7.5l3 3",
  menu: "M4 6h16M4 12h16M4 18h16",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  next: "M10 5l7 7-7 7",
  pause: "M8 5v14M16 5v14",
  people: "M9 4a3.5 3.5 0 100 7 3.5 3.5 0 000-7zM3 20c0-7 12-7 12 0M16 4.5a3.5 3.5 0 010 6M18 15c2 1 3 2.5 3 5",
  phone: "M9 3h6a2 2 0 012 2v14a2 2 0 01-2 2H9a2 2 0 01-2-2V5a2 2 0 012-2zM11 17.5h2",
  play: "M7 4.5v15L19 12z",
  plus: "M12 5v14M5 12h14",
  power: "M12 3v9M7 6.5a8 8 0 1010 0",
  rematch: "M20 4v5h-5M19.5 9A8 8 0 1020 13",
  settings: "M4 7h16M4 17h16M9 4v6M15 14v6",
  sound: `${SPEAKER}M15.5 9a4 4 0 010 6M18.5 6a8 8 0 010 12`,
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  trophy: "M7 4h10v6a5 5 0 01-10 0zM7 6H3.5c0 3 1 5 3.5 5M17 6h3.5c0 3-1 5-3.5 5M12 15v5M8 20h8",
  tv: "M3 5h18v12H3zM8 21h8",
  undo: "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 010 11h-3",
  up: "M5 15l7-7 7 7",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  warning: "M12 3.5L2.5 20h19zM12 10v4M12 17v.1",
};

/** @param {string} name */
export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
