// Starts the page, and shows the screen that the address names.

import { button, fill, h, region } from "./lib/dom.js";
import { connect, session } from "./lib/session.js";
import { preference } from "./lib/storage.js";
import { hideToast, report } from "./lib/toast.js";
import { language, t } from "./lib/words.js";
import { openWork, work } from "./lib/work.js";
import { leaveReview, listenForHistoryKeys, showReview } from "./review/review.js";
import { showSaved } from "./saved/saved.js";
import { acceptDrops } from "./start/drop.js";
import { readOpened, showIntake } from "./start/intake.js";
import { showStart } from "./start/start.js";

const route = () => location.hash.split("/").slice(1);

function showBar() {
  const saved = route()[0] === "saved";
  const switchLanguage = async () => {
    preference("language", language() === "zh" ? "en" : "zh");
    await connect().then(show, report);
  };
  fill(
    region("bar"),
    h("a", { class: "brand", href: "#/", "aria-label": "kebiao" }, h("img", { src: "logo.svg", alt: "" }), h("span", {}, "kebiao")),
    h(
      "nav",
      {},
      h("a", { id: "to-files", href: "#/", "aria-current": !saved && "page" }, t("navFiles")),
      h("a", { id: "to-saved", href: "#/saved", "aria-current": saved && "page" }, t("navSaved")),
    ),
    button({ id: "language", class: "quiet" }, switchLanguage, t("otherLanguage")),
  );
}

function show() {
  const [screen, id] = route();
  const entry = screen === "check" && work.entries.find((one) => one.id === id);
  showBar();
  showIntake();
  if (entry) return showReview(entry).catch(report);
  leaveReview();
  return screen === "saved" ? showSaved().catch(report) : showStart();
}

await connect();
// The saved timetable does not depend on the work, and a click on it is lost if it is drawn anew meanwhile.
await openWork(() => (route()[0] === "saved" ? showIntake() : show()));
addEventListener("hashchange", async () => {
  // An offer to undo is about the timetables under review.
  if (route()[0] === "saved") hideToast();
  await show();
  scrollTo(0, 0);
  region("screen").focus({ preventScroll: true });
});
acceptDrops();
listenForHistoryKeys();
await show();
if (session.opened) readOpened();
