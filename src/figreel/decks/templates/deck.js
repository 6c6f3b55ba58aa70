const slides = [...document.querySelectorAll(".slide")].map((tag) => JSON.parse(tag.textContent));
const [title, picture, clip, caption, scrubber, count] =
  ["title", "picture", "clip", "caption", "scrubber", "count"].map((id) => document.getElementById(id));
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");
let current = 0, loaded = -1;
let turn = 0;  // what is still pending from an earlier turn must not touch the page

function describe(index) {
  const slide = slides[index];
  current = index;
  title.textContent = slide.title;
  caption.textContent = slide.caption;
  picture.alt = slide.alt_text;
  count.textContent = `${index + 1} / ${slides.length}`;
  Object.assign(document.body.style, { color: slide.ink, background: slide.background });
  if (location.hash !== `#${index + 1}`) history.replaceState(null, "", `#${index + 1}`);
}

// At rest the lossless picture shows, not the clip's last frame.
async function rest(index) {
  const mine = ++turn;
  describe(index);
  clip.pause();
  scrubber.value = index + 1;
  picture.src = slides[index].picture;
  await picture.decode().catch(() => {});
  if (mine === turn) clip.hidden = true;
}

function load(index) {
  if (loaded !== index) {
    clip.hidden = true;
    clip.src = slides[loaded = index].clip;
  }
}

function play(index) {
  if (!slides[index].clip || prefersStill.matches) return rest(index);
  const mine = ++turn;
  // Until the clip has a frame, show the picture that it starts from.
  if (slides[index - 1]?.part === slides[index].part) picture.src = slides[index - 1].picture;
  describe(index);
  load(index);
  clip.currentTime = 0;
  clip.play().then(() => { if (mine === turn) clip.hidden = false; }, () => { if (mine === turn) rest(index); });
}

function scrub(value) {
  const index = Math.max(Math.ceil(value) - 1, 0), share = value - index;
  if (!slides[index].clip || share > 0.98) {
    rest(index);
    scrubber.value = value;
    return;
  }
  const mine = ++turn;
  describe(index);
  load(index);
  clip.pause();
  clip.onseeked = () => { if (mine === turn) clip.hidden = false; };
  clip.currentTime = Math.max(share * slides[index].seconds, 0.001);
}

const last = slides.length - 1;
const forward = () => current < last ? play(current + 1) : rest(last);
const back = () => rest(Math.max(current - 1, 0));
const keys = {
  ArrowRight: forward, ArrowDown: forward, PageDown: forward, " ": forward, Enter: forward,
  ArrowLeft: back, ArrowUp: back, PageUp: back, Backspace: back,
  Home: () => rest(0), End: () => rest(last), r: () => play(current),
  c: () => { caption.hidden = !caption.hidden; },
  f: () => document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
};
addEventListener("keydown", (event) => {
  const pressesButton = event.target.tagName === "BUTTON" && [" ", "Enter"].includes(event.key);
  if (keys[event.key] && !pressesButton && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    keys[event.key]();
  }
});
document.querySelector("main").onclick = document.getElementById("next").onclick = forward;
document.getElementById("back").onclick = back;
scrubber.max = slides.length;
scrubber.oninput = () => scrub(scrubber.valueAsNumber);
clip.onended = () => rest(current);
clip.ontimeupdate = () => { if (!clip.paused) scrubber.value = current + clip.currentTime / clip.duration; };
const linked = () => Math.min(Math.max(parseInt(location.hash.slice(1)) || 1, 1), slides.length) - 1;
onhashchange = () => rest(linked());
linked() ? rest(linked()) : play(0);
