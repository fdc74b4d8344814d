// The address at which a calendar program follows the saved timetable.

import { call } from "../lib/api.js";
import { confirm, dialog } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { report } from "../lib/toast.js";
import { t } from "../lib/words.js";
import { warnings } from "../take/take.js";

/** @param {boolean} renew whether to make the old address stop working */
export async function showSubscription(renew) {
  const subscription = await call("subscription", { renew }).catch(report);
  if (!subscription) return;
  const box = dialog();
  const address = h("input", {
    id: "subscription",
    readonly: true,
    value: new URL(subscription.path, location.href).href,
    "aria-label": t("address"),
  });
  address.addEventListener("focus", () => address.select());
  const copy = button(
    { id: "copy", class: "primary" },
    async () => {
      address.select();
      // A page on the local network has no clipboard of the newer kind.
      await (navigator.clipboard?.writeText(address.value) ?? Promise.reject()).catch(() => document.execCommand("copy"));
      copy.textContent = t("copied");
    },
    t("copy"),
  );
  const replace = async () => {
    box.close();
    await box.closed;
    showSubscription(await confirm(t("renew"), t("renewAbout"), t("renew")));
  };
  box.show(
    t("subscribe"),
    h("p", {}, t("subscribeAbout")),
    h("div", "address", address, copy),
    warnings(subscription.warnings),
    h("p", "muted", subscription.local ? t("subscribeLocal") : t("subscribeNetwork")),
    h("footer", {}, button({ id: "renew", class: "quiet" }, replace, t("renew")), h("span", "spacer"), button({ id: "done" }, box.close, t("done"))),
  );
}
