/**
 * This entry point shows the page that the URL asks for. If it cannot run, index.html offers to try
 * again.
 */

import { loadCatalogue } from "./base/catalogue.js";
import { onKey } from "./base/keyboard.js";
import { preferences } from "./base/preferences.js";
import { dropSecondTap } from "./base/taps.js";
import { HomePage } from "./pages/home.js";
import { ReviewPage } from "./pages/review.js";
import { TablePage } from "./pages/table.js";
import { show } from "./parts/shell.js";
import { loadScreens } from "./screens.js";

await loadCatalogue(preferences.language);
await loadScreens();
addEventListener("keydown", onKey);
addEventListener("click", dropSecondTap, { capture: true });

const [, table, number] = location.pathname.match(/^\/t\/([^/]+)(?:\/(\d+))?$/) ?? [];
if (table) {
  show(number ? ReviewPage.ofGame(table, number) : new TablePage(table));
} else {
  // Opening a record file adds an entry to the browser's history without loading a new document.
  const route = () => show(history.state?.record ? ReviewPage.ofHistory() : new HomePage());
  addEventListener("popstate", route);
  addEventListener("pageshow", ({ persisted }) => persisted && route());
  route();
}
