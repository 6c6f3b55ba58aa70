const $ = (id) => document.getElementById(id);
const selection = JSON.parse(sessionStorage.selection ?? '{"values": {}}');  // survives a reload
let scene = null, frame = 0, playing = null, shownFields = "";
let needsScene = true, needsFrame = true, isBusy = false;

const post = (path) => fetch(path, { method: "POST", body: JSON.stringify(selection) });

function showError(text) {
  $("error").textContent = text ?? "";
  $("error").hidden = !text;
}

// One request at a time, and always for the latest selection, so that scrubbing never queues up.
async function refresh() {
  if (isBusy) return;
  isBusy = true;
  try {
    while (needsScene || needsFrame) {
      if (needsScene) await loadScene();
      else await loadFrame();
    }
  } catch {
    showError("The preview has stopped. Start it again in the terminal.");
  }
  isBusy = false;
}

async function loadScene() {
  needsScene = false;
  const described = await (await post("/scene")).json();
  document.title = `${described.name} · figreel`;
  $("title").textContent = described.title ?? described.name;
  if (described.fields) showControls(described);
  needsFrame = !described.error;
  if (described.error) {
    scene = null;
    return showError(described.error);
  }
  scene = described;
  $("canvas").ariaLabel = scene.alt_text;
  $("transport").hidden = scene.cues.length < 2;
  $("scrubber").max = scene.cues.length - 1;
  // Keep the position, and among frames that show it, the nearest in time.
  const distance = (n) => Math.abs(scene.cues[n][0] - selection.cue[0]) + 1e-9 * Math.abs(n - frame);
  showFrame(selection.cue ? scene.cues.reduce((best, _, n) => distance(n) < distance(best) ? n : best, 0) : 0);
}

async function loadFrame() {
  needsFrame = false;
  if (!scene) return;
  const shown = frame, [position, step] = selection.cue;
  const response = await post("/frame");
  if (!response.ok) return showError(await response.text());
  const image = new ImageData(new Uint8ClampedArray(await response.arrayBuffer()), +response.headers.get("X-Width"));
  const canvas = $("canvas");
  if (canvas.width !== image.width || canvas.height !== image.height) {
    [canvas.width, canvas.height] = [image.width, image.height];
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  showError(null);
  $("caption").textContent = scene.captions[step];
  $("moment").textContent = `position ${+position.toPrecision(4)} · ${(shown / scene.fps).toFixed(2)} s`;
  $("command").textContent = scene.command + (scene.cues.length > 1 ? ` --at ${position}` : "");
  canvas.dispatchEvent(new CustomEvent("drawn", { detail: shown }));
}

function showControls({ fields, styles, style }) {
  $("style").replaceChildren(...styles.map((name) => new Option(name, name, false, name === style)));
  // Rebuilding the form would take the focus away from whoever is typing.
  const wanted = JSON.stringify(fields.map((field) => [{ ...field, value: field.name in selection.values || field.value }]));
  if (wanted === shownFields || (shownFields && $("fields").contains(document.activeElement) && fields.length === $("fields").length)) return;
  shownFields = wanted;
  $("fields").replaceChildren(...fields.map((field) => {
    const control = document.createElement(field.choices.length ? "select" : "input");
    control.append(...field.choices.map((choice) => new Option(choice, choice)));
    if (!field.choices.length) {
      control.type = field.kind === "integer" ? "number" : field.kind;
      control.step = field.kind === "integer" ? 1 : "any";
    }
    Object.assign(control, { name: field.name, value: field.value, checked: field.value === "true" });
    const label = document.createElement("label"), help = document.createElement("small");
    help.textContent = field.help;
    label.append(field.name.replaceAll("_", " "), control, help);
    return label;
  }));
}

function rebuild() {
  sessionStorage.selection = JSON.stringify(selection);
  needsScene = true;
  refresh();
}

function showFrame(number) {
  if (!scene) return;
  $("scrubber").value = frame = Math.min(Math.max(number, 0), scene.cues.length - 1);
  selection.cue = scene.cues[frame];
  sessionStorage.selection = JSON.stringify(selection);
  needsFrame = true;
  refresh();
}

function stepBy(direction) {
  if (!scene) return;
  pause();
  const ends = scene.step_ends.map((end) => end - 1).filter((n) => String(scene.cues[n]) !== String(selection.cue));
  showFrame(direction > 0 ? ends.find((n) => n > frame) ?? Infinity : ends.findLast((n) => n < frame) ?? 0);
}

function pause() {
  cancelAnimationFrame(playing);
  playing = null;
  $("play").textContent = "Play";
}

function togglePlay() {
  if (playing || !scene) return pause();
  const first = frame, start = performance.now();
  $("play").textContent = "Pause";
  (function tick() {
    const due = scene && (first + Math.floor((performance.now() - start) / 1000 * scene.fps)) % scene.cues.length;
    if (scene && due !== frame) showFrame(due);
    playing = requestAnimationFrame(tick);
  })();
}

async function followChanges() {
  for (let version = null; ;) {
    try {
      const latest = await (await fetch(`/changes?since=${version}`)).json();
      if (version !== null && latest !== version) rebuild();
      version = latest;
    } catch {
      version = -1;  // a restarted preview counts as a change
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

$("scrubber").oninput = (event) => { pause(); showFrame(event.target.valueAsNumber); };
$("back").onclick = () => stepBy(-1);
$("next").onclick = () => stepBy(1);
$("play").onclick = togglePlay;
$("copy").onclick = () => navigator.clipboard.writeText($("command").textContent);
$("style").onchange = (event) => { selection.style = event.target.value; rebuild(); };
$("fields").onsubmit = (event) => event.preventDefault();
$("fields").onchange = ({ target }) => {
  selection.values[target.name] = String(target.type === "checkbox" ? target.checked : target.value);
  rebuild();
};
const keys = {
  ArrowLeft: () => stepBy(-1), ArrowRight: () => stepBy(1), PageUp: () => stepBy(-1), PageDown: () => stepBy(1),
  ",": () => showFrame(frame - 1), ".": () => showFrame(frame + 1), Home: () => showFrame(0), End: () => showFrame(Infinity), " ": togglePlay,
};
addEventListener("keydown", (event) => {
  if (keys[event.key] && !event.target.closest("aside") && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    keys[event.key]();
  }
});
followChanges();
refresh();
