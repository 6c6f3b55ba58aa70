for (const exhibit of document.querySelectorAll(".exhibit")) {
  const wipe = exhibit.querySelector(".wipe");
  const [before, after] = wipe.querySelectorAll("img");
  before.src = exhibit.querySelector(".before").src;
  after.src = exhibit.querySelector(".after").src;
  handleInput(wipe);
}

// An invisible slider holds the line's place, and serves the keyboard and screen readers.
function handleInput(wipe) {
  const area = wipe.querySelector("div");
  const slider = wipe.querySelector("input");
  let placeBeforeDrag = slider.value;

  function moveTo(percent) {
    slider.value = percent;
    wipe.style.setProperty("--at", `${slider.value}%`);
  }

  function follow(event) {
    const box = area.getBoundingClientRect();
    moveTo((100 * (event.clientX - box.left)) / box.width);
  }

  slider.addEventListener("input", () => moveTo(slider.value));
  area.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    placeBeforeDrag = slider.value;
    area.setPointerCapture(event.pointerId);
    follow(event);
  });
  area.addEventListener("pointermove", (event) => {
    if (event.isPrimary && area.hasPointerCapture(event.pointerId)) follow(event);
  });
  // The browser took the touch for scrolling or zooming.
  area.addEventListener("pointercancel", () => moveTo(placeBeforeDrag));
  area.addEventListener("mousedown", (event) => {
    event.preventDefault(); // or the page would take the focus back
    slider.focus({ preventScroll: true });
  });
}
