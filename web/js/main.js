// Starts the dashboard: the invitation from the address, the state, the language, and then the page.

import { post, request } from "./api.js";
import { unlockSoundOnTaps } from "./game/sound.js";
import { begin, live, on } from "./live.js";
import { startMenu } from "./menu.js";
import { startNotices } from "./notices.js";
import { prefs } from "./prefs.js";
import { showPage } from "./router.js";
import { dropSecondTaps } from "./taps.js";
import { language, loadLanguage, say, t } from "./text.js";
import { toast } from "./toast.js";

/** The QR code ends in `#code=…`. That leaves the address at once, so that it is not passed on by mistake. */
async function joinByAddress() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code === null) return null;
  const refusal = await request("POST", "/api/join", { code }).then(
    () => null,
    (error) => error,
  );
  if (refusal?.status === 0) throw refusal;
  history.replaceState(null, "", "#/join");
  return refusal;
}

async function chooseLanguage() {
  const known = live.catalog?.languages.map(({ code }) => code);
  const spoken = navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]);
  const wanted = [prefs.language, ...spoken, live.state?.table.language];
  const code = wanted.find((candidate) => candidate && (known?.includes(candidate) ?? !candidate.includes("-")));
  await loadLanguage(code ?? "en").catch(() => loadLanguage("en"));
}

function remountOnNewRole() {
  const role = ({ joined, host, screen } = live.me) => `${joined} ${host} ${screen}`;
  let before = live.me;
  on("me", async (me) => {
    const [isSame, isFirstHost] = [role(before) === role(me), me.host && before.asking && before.no_host_yet];
    before = me;
    if (isSame) return;
    // The first host goes on to the guided set-up, and the table begins in their language.
    if (isFirstHost) await post("/api/settings", { language: language() });
    // A phone that joins from the front page takes a seat next.
    const next = isFirstHost ? "#/setup" : me.joined && !live.state && location.hash.length <= 2 && "#/join";
    if (next) history.replaceState(null, "", next);
    // The whole state comes with joining, and goes with leaving.
    if (!live.state || !me.joined) location.reload();
    else await showPage();
  });
}

async function start() {
  let refusal;
  try {
    refusal = await joinByAddress();
    await begin();
    await chooseLanguage();
  } catch {
    setTimeout(start, 1000);
    return;
  }
  unlockSoundOnTaps();
  dropSecondTaps();
  startMenu();
  startNotices();
  remountOnNewRole();
  addEventListener("language", showPage);
  addEventListener("hashchange", () => location.hash.startsWith("#code=") && location.reload());
  await showPage();
  if (refusal) toast(say(refusal.phrase) || t("ui.no_answer"), "bad");
}

if (!document.documentElement.classList.contains("too-old")) start();
