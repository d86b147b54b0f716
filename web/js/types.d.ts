// The page's own types, for `.ci/lint-js`. No browser loads this file.
// State, Beat, Catalog, Board and their parts are not here: they come from companion/server/shapes.py.

// Building the page

/** What may stand inside an element. Anything false or empty is left out. */
type Child = Node | string | number | boolean | null | undefined | Child[];
type Attributes = { [name: string]: unknown; [listener: `on${string}`]: Listener | null | undefined };
type Listener = (event: any) => unknown;
/** The element that a selector makes: "input.wide" makes an input, and ".card" a div. */
type Built<Selector> = Selector extends `${infer Tag}.${string}`
  ? Built<Tag>
  : Selector extends keyof HTMLElementTagNameMap
    ? HTMLElementTagNameMap[Selector]
    : HTMLElement;
type ButtonLook = Attributes & { icon?: string; kind?: string | false };
type Cleanup = () => unknown;
type Point = [x: number, y: number];
/** Anything that can be drawn as a player's shape. */
type Colored = { color_name: string; color?: string; shape?: string };
type Named = Colored & { name: string };
type Seated = { phone: string | null };
type Player = State["players"][number];

// Showing a game

/** `state` and `catalog` are null on a phone that has not joined, which is shown only the join screen. */
type Live = {
  state: State;
  me: Me;
  catalog: Catalog;
  cue: Cue | null;
  connected: boolean;
  steady: boolean;
  frame: Uint8Array | null;
};
/** What may be shown at one moment of a step. `game/show.js` makes it. */
type View = {
  state: State;
  settled: State | null;
  playing: boolean;
  actor: number | null;
  places: string[][];
  told: Beat[];
  motions: Motion[];
  beat?: Beat;
  tumbling?: boolean;
  progress?: number;
  leg?: number;
};
type Mode = { name: string; watching?: boolean; byButton?: boolean };
type BoardView = ReturnType<typeof import("./board.js").createBoard>;
type Moving = { motions?: Motion[]; progress?: number; active?: number | null };

// The other answers of the table, as docs/http.md describes them

type Phone = { id: string; name: string | null; host: boolean; screen: boolean };
type Invite = { code: string; url: string; fixed: boolean };
type Leader = { name: string; games: number; wins: number };
type GameSummary = {
  id: number;
  title: Phrase;
  players: Player[];
  ranking: number[];
  status: "playing" | "finished" | "unfinished";
  rolls: number;
  faces: number[];
  started_at: number | null;
  can_resume: boolean;
};
type PastGame = GameSummary & { turns: Turn[]; results: Results };
type HistoryPage = { games: GameSummary[]; waiting: GameSummary[]; more: boolean; leaderboard: Leader[]; faces: number[]; fair: boolean | null };
type GridWiring = { size: number; corner: string; runs: string; back_and_forth: boolean };
type TrackWiring = { leds: number; shape: string; spaces: Record<string, number[]> };
type Wiring = { grid: GridWiring; tracks: Record<string, TrackWiring>; max_leds: number };
type Track = { game: string; needed: string[]; optional: string[]; map: TrackWiring | null };
type Lit = { leds?: number[]; faint?: number[]; test?: boolean; grid?: GridWiring; color?: string };
/** One screen of the guided set-up. It fills the element, and may give a clean-up. */
type GuideScreen = (element: HTMLElement, build: Build, holdNext: (isReady: () => Promise<boolean>) => void) => Cleanup | void;
type GameLength = { players: number; rolls: number; minutes: number };
type CheckedBoard = { name: string; text: string; revision: string; title: string; art: string; report: { length: number; games: GameLength[]; unvisited: number[] } };

/** What each GET answers. The first pattern that fits a path counts. */
type Routes = [
  ["/api/state", State],
  ["/api/me", Me],
  ["/api/catalog", Catalog],
  [`/api/board${string}`, Board],
  [`/api/minutes${string}`, { minutes: Record<string, number> }],
  ["/api/release", { release: string }],
  ["/api/hint", { version: number; move: Choice["move"]; say: Phrase }],
  ["/api/odds", { version: number; odds: Chances | null }],
  ["/api/games/latest", LatestGame],
  ["/api/phones", { phones: Phone[] }],
  ["/api/people", { people: KnownPerson[] }],
  ["/api/invite", Invite],
  ["/api/code", Invite],
  [`/api/history/${string}/odds`, { odds: Course | null }],
  [`/api/history/${string}/questions`, { missed: MissedQuestion[] }],
  [`/api/history/${string}`, PastGame],
  [`/api/history${string}`, HistoryPage],
  [`/api/lights/tracks/${string}`, Track],
  ["/api/lights", Wiring],
  ["/api/voice", VoiceStatus],
  ["/api/setup", Build],
  ["/api/setup/trial", Tried],
  ["/api/setup/wifi", WifiState],
  ["/api/doctor", { findings: Finding[]; can_mend: boolean }],
  ["/api/doctor/mend", { mending: boolean }],
];
type Answer<Path, Left = Routes> = Left extends [[infer Pattern, infer Shape], ...infer Rest]
  ? Path extends Pattern
    ? Shape
    : Answer<Path, Rest>
  : unknown;

/** Only Safari has this. */
interface Navigator {
  audioSession?: { type: "auto" | "playback" };
}
