for (const exhibit of document.querySelectorAll("details")) {
  const wipe = exhibit.querySelector(".wipe");
  const [before, after] = wipe.querySelectorAll("img");
  before.src = exhibit.querySelector(".before").src;
  after.src = exhibit.querySelector(".after").src;
  wipe.oninput = (event) => wipe.style.setProperty("--at", event.target.value + "%");
}
