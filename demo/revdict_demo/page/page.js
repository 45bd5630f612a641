// Clicks become values of the page's fields, and those values become the address.
window.revdict = {
  link(defaults, values) {
    const fields = Object.keys(defaults).map((name, place) => [name, values[place] || ""]);
    const { steps, tab } = Object.fromEntries(fields);
    const changed = fields.filter(([name, value]) => name !== "steps" && value !== defaults[name]);
    const query = String(new URLSearchParams([...changed, ...new URLSearchParams(steps)]));
    document.body.dataset.view = tab;
    clearTimeout(this.pending);
    // Safari limits how often the address may change.
    this.pending = setTimeout(() => this.go(query), 200);
  },

  // One run of typing is one step of the back button.
  go(query) {
    if (query === String(new URLSearchParams(location.search))) return;
    const isNewStep = this.acted && performance.now() - (this.changed ?? -Infinity) > 2000;
    history[isNewStep ? "pushState" : "replaceState"](null, "", query ? `?${query}` : ".");
    this.changed = performance.now();
  },

  field: (name) => document.querySelector(`#${name} :is(input, textarea)`),

  set(name, value) {
    this.field(name).value = value;
    this.field(name).dispatchEvent(new Event("input", { bubbles: true }));
  },

  step(kind, word) {
    const others = [...new URLSearchParams(this.field("steps").value)].filter((x) => x[1] !== word);
    this.set("steps", String(new URLSearchParams(kind ? [...others, [kind, word]] : others)));
    this.set("entry", "");
    this.field("q").focus({ preventScroll: true });
  },

  open(word, matched) {
    this.set("entry", word ? String(new URLSearchParams({ word, matched })) : "");
  },
};

window.addEventListener("popstate", () => location.reload());
for (const name of ["pointerdown", "keydown"]) {
  document.addEventListener(name, () => (revdict.acted = true));
}

document.addEventListener("click", (event) => {
  const asked = event.target.closest(".ours button")?.dataset ?? {};
  if ("word" in asked) revdict.open(asked.word, asked.matched);
  if ("like" in asked) revdict.step("like", asked.like);
  if ("unlike" in asked) revdict.step("unlike", asked.unlike);
  if ("undo" in asked) revdict.step(null, asked.undo);
  if ("target" in asked) revdict.set("target", asked.target);
  if ("text" in asked) {
    revdict.set("steps", "");
    revdict.set("q", asked.text);
  }
});

document.addEventListener("input", (event) => {
  if (event.target !== revdict.field("q")) return;
  revdict.open("");
  if (!event.target.value) revdict.set("steps", "");
});

document.addEventListener("keydown", (event) => {
  const box = revdict.field("q");
  const stops = [box, ...document.querySelectorAll("#answer button.hit")];
  const place = stops.indexOf(document.activeElement);
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (move && place >= 0) {
    event.preventDefault();
    stops[place + move]?.focus();
  } else if (event.key === "ArrowRight" && place > 0) {
    document.querySelector(".entry .chip")?.focus();
  } else if (event.key === "Escape") {
    revdict.open("");
    box.focus();
  }
});
