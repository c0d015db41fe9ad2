/** This module holds the page's icons as SVG paths. */

import { drawing } from "./dom.js";

const OUTLINES = {
  bot: "M5 9h14v10H5zM12 9V5M9.5 13v1.5M14.5 13v1.5M2 13v2M22 13v2M11 4.5h2",
  back: "M9 5l-5 5 5 5M4 10h10a5 5 0 0 1 0 10h-3",
  cancel: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM6.5 17.5l11-11",
  check: "M5 13l5 5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  first: "M6 5v14M18 5l-7 7 7 7",
  help: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.4-1.2.9-1.2 1.8M12 17v.01",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  last: "M18 5v14M6 5l7 7-7 7",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  next: "M9 5l7 7-7 7",
  previous: "M15 5l-7 7 7 7",
  reverse: "M8 4L4 8l4 4M4 8h15M16 12l4 4-4 4M20 16H5",
  skip: "M5 6l6 6-6 6M13 6l6 6-6 6",
  sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5L19 19M5 19l1.5-1.5M17.5 6.5L19 5",
  wait: "M9 5v14M15 5v14",
  wild: "M12 4v16M5 8l14 8M19 8L5 16",
};

/** Create the SVG icon with this name. @param {keyof typeof OUTLINES} name */
export function icon(name) {
  return drawing(OUTLINES[name], "icon");
}
