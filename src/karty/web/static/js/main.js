/** Picks the page for the address. */

import { loadCatalogue } from "./catalogue.js";
import { homePage } from "./home.js";
import { onKey } from "./keyboard.js";
import { preferences } from "./preferences.js";
import { ReviewPage } from "./review.js";
import { loadScreens } from "./screens.js";
import { show } from "./shell.js";
import { TablePage } from "./table.js";

await loadCatalogue(preferences.language);
await loadScreens();
addEventListener("keydown", onKey);

const [, table, number] = location.pathname.match(/^\/t\/([^/]+)(?:\/(\d+))?$/) ?? [];
if (table && number) show(ReviewPage.ofGame(table, number));
else if (table) show(new TablePage(table));
else show(homePage);
