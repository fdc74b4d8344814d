// The QR code from which a phone on the same network downloads the calendar.

/** @import { Dialog } from "../lib/dialog.js" */
/** @import { Draft } from "../lib/types.js" */

import { call } from "../lib/api.js";
import { button, h, select } from "../lib/dom.js";
import { field } from "../lib/form.js";
import { problemOf } from "../lib/toast.js";
import { t } from "../lib/words.js";
import { warnings } from "./take.js";

/**
 * Asks before anything is opened to the network, and closes it again with the dialog.
 * @param {Dialog} box
 * @param {Draft} draft
 * @param {number} alarmMinutes
 */
export function offerToPhone(box, draft, alarmMinutes) {
  let expiry = 0;
  const ask = (/** @type {import("../lib/dom.js").Child} */ notice) => {
    const agree = button({ id: "show-code", class: "primary" }, () => show(0), t("showCode"));
    box.show(
      t("toPhone"),
      h("p", {}, t("phoneAbout")),
      h("p", "muted", t("phoneSafety")),
      notice,
      h("footer", {}, h("span", "spacer"), button("", box.close, t("cancel")), agree),
    );
  };
  const show = async (/** @type {number} */ network) => {
    clearTimeout(expiry);
    try {
      const offer = await call("phone", { draft, alarmMinutes, network });
      // If this fails, the offer still ends by itself.
      box.closed.then(() => call("phone/close", {})).catch(() => {});
      expiry = setTimeout(() => ask(h("p", { role: "alert" }, t("codeExpired"))), offer.seconds * 1000);
      /** @type {[number, string][]} */
      const networks = offer.networks.map((name, i) => [i, name]);
      box.show(
        t("scanTitle"),
        h(
          "figure",
          "qr",
          h("img", { src: `data:image/png;base64,${offer.qr}`, alt: t("qrCode") }),
          h("figcaption", { id: "phone-address" }, offer.url),
        ),
        h("p", {}, t("scanAbout", Math.round(offer.seconds / 60))),
        h("p", "muted", t("scanTrouble")),
        warnings(offer.warnings),
        networks.length > 1 &&
          field(
            t("network"),
            select({ id: "network" }, networks, network, (chosen) => show(Number(chosen))),
          ),
        h("footer", {}, h("span", "spacer"), button({ id: "done", class: "primary" }, box.close, t("done"))),
      );
    } catch (error) {
      ask(h("p", { class: "fault", role: "alert" }, problemOf(error).text));
    }
  };
  ask(undefined);
}
