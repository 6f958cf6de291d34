// The live page. This may run before Streamlit has started, and loads all that it can meanwhile.

import { askTheRoom } from "../room/keys.js";
import { uploadedTable as table } from "../upload/table.js";
import { HttpClient } from "./client.js";
import { setOutline } from "./course.js";
import { detour, rememberSlide } from "./detour.js";
import { explained, loadStyles } from "./dom.js";
import { topBar } from "./header.js";
import { isOnCloud, onHistory, onReconnect, PathRouter, scrollLikeAPage } from "./host.js";
import { loadPlotly } from "./plotly.js";
import { openShare, saveFromServer } from "./share.js";
import { Shell } from "./shell.js";
import { switchedTable } from "./state.js";

const ASSETS = new URL("..", import.meta.url);
const RELEASE = ASSETS.pathname.split("/").at(-2);

const router = new PathRouter();
const client = new HttpClient(table, (release) => release === RELEASE || location.reload());
const shell = new Shell(client, router, {
  topBar: () => topBar(shell, Boolean(table.review), () => openShare(shell, client)),
  besidePredict: askTheRoom,
  detour,
  download: (_, { key }) => explained(saveFromServer)(shell, client, { download: key }),
  onChange(state) {
    table.setInUse(state.usesTable);
    rememberSlide(state);
  },
});
const { node } = shell.view;
node.dataset.cloud = String(isOnCloud);
shell.set(switchedTable(shell.state, table.saved.inUse));

// A room draws no chart, and a whole class opens it at once.
loadPlotly(new URL("plotly.js", ASSETS).href, { lazily: router.read().page === "room" });
onHistory(() => node.parentElement && shell.open());
client.prefetch(router.read(), new AbortController().signal, "cached").catch(() => {});
const [outline] = await Promise.all([
  fetch(new URL("outline.json", ASSETS)).then((response) => response.json()),
  ...["app/app.css", "app/overview.css", "app/figure.css"].map((name) => loadStyles(new URL(name, ASSETS))),
]);
setOutline(outline);

scrollLikeAPage();
onReconnect(() => shell.state.failure && shell.reload());
table.addEventListener("change", () => shell.view.restyle());
table.addEventListener("load", () => shell.reload());

/** Streamlit calls this after each of its runs, and for a new theme. @param {HTMLElement} parent */
export function mount(parent) {
  // A server of another release has sent its own script.
  if (document.querySelector(".lab") && !node.isConnected) return location.reload();
  const isFirst = !node.parentElement;
  if (node.parentElement !== parent) parent.append(node);
  shell.view.restyle();
  if (isFirst) shell.open();
  else router.restore(shell.state.address);
}
