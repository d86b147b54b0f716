// Tells a host, once, that the sheets which they printed for a panel no longer fit it.

import { remove } from "./api.js";
import { iconButton } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./text.js";

export function reprintNotice() {
  const print = h("a.button.primary", { href: "#/boards" }, t("page.print"));
  return h(".notice.row", h("p.grow.knock", t("ui.reprint")), h(".row.nowrap", print, iconButton("close", t("ui.dismiss"), () => remove("/api/lights/reprint"))));
}
