(() => {
  const WIDTH = 1280, HEIGHT = 720;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const byId = (id) => document.getElementById(id);

  // Voilà sizes its own container, so the cells move to a stage of ours inside it.
  const stage = make("div", { id: "stage" }), body = make("div", { id: "stage-body" });
  const title = make("div", { id: "stage-title", className: "jp-MarkdownOutput" }); // Voilà typesets that class's maths
  const cells = [...document.querySelectorAll(".lesson-cell")];
  body.append(...cells);
  stage.append(title, body, byId("slide-bar"));
  byId("rendered_cells").append(stage);

  const slides = [];
  for (const cell of cells) {
    const type = cell.dataset.slideType;
    if (type === "slide" || type === "subslide" || !slides.length) slides.push({ cells: [], notes: [], fragments: [] });
    if (type === "fragment") slides.at(-1).fragments.push(cell);
    if (type !== "skip") slides.at(-1)[type === "notes" ? "notes" : "cells"].push(cell);
  }
  // A slide with no heading keeps the one before.
  let heading = make("h2");
  for (const slide of slides) {
    slide.heading = slide.cells[0]?.querySelector(":is(h1, h2, h3):first-child") ?? heading;
    if (!slide.heading.closest(".failure")) heading = slide.heading;
    title.append(slide.heading);
  }
  let current = 0, revealed = 0, notesWindow = null;

  function show(number, steps = 0) {
    current = Math.min(Math.max(number, 0), slides.length - 1);
    const slide = slides[current];
    revealed = Math.min(steps, slide.fragments.length);
    cells.forEach((cell) => cell.classList.toggle("on-slide", slide.cells.includes(cell)));
    // A step that is still to come keeps its space, so that nothing moves when it appears.
    const firstHidden = slide.cells.indexOf(slide.fragments[revealed]);
    slide.cells.forEach((cell, i) => cell.classList.toggle("to-come", firstHidden >= 0 && i >= firstHidden));
    for (const each of title.children) each.hidden = each !== slide.heading;
    title.style.fontSize = slide.heading.tagName === "H1" ? "50px" : "38px";
    byId("slide-number").textContent = `${current + 1} / ${slides.length}`;
    history.replaceState(null, "", `#${current + 1}`);
    fillScreen();
    writeNotes();
  }

  function turn(step) {
    if (revealed + step >= 0 && revealed + step <= slides[current].fragments.length) show(current, revealed + step);
    else if (slides[current + step]) show(current + step, step < 0 ? Infinity : 0);
  }

  function fits() {
    const edge = stage.getBoundingClientRect(), scale = edge.width / stage.offsetWidth;
    const wide = body.querySelectorAll(".on-slide :is(table, mjx-math)");
    return body.getBoundingClientRect().bottom <= edge.bottom - 39 * scale &&
      [...wide].every((each) => each.getBoundingClientRect().right <= edge.right - 20 * scale);
  }

  // The largest value from low to high at which the slide fits, or else low.
  function grow(apply, low, high) {
    apply(high);
    if (fits()) return;
    for (let i = 0; i < 7; i++) {
      const middle = (low + high) / 2;
      apply(middle);
      if (fits()) low = middle;
      else high = middle;
    }
    apply(low);
  }

  // A caption ends by naming its data. That moves to the bar, and leaves the picture more room.
  function nameData() {
    const names = new Set();
    for (const caption of body.querySelectorAll(".on-slide .jp-OutputArea :is(figcaption, p, .course-caption span)")) {
      const parts = caption.textContent.match(/^(.*) Data: (.*)\.$/s);
      if (parts) [, caption.textContent, caption.dataset.names] = parts;
      caption.dataset.names?.split("; ").forEach((name) => names.add(name));
    }
    byId("slide-data").textContent = names.size ? `Data: ${[...names].join("; ")}` : "";
  }

  function fillScreen() {
    if (!stage.offsetWidth) return; // Voilà is still running the lesson
    nameData();
    const pixels = (name) => (value) => stage.style.setProperty(name, `${value}px`);
    const zoom = (value) => (stage.style.zoom = value * Math.min(innerWidth / WIDTH, innerHeight / HEIGHT));
    zoom(1);
    pixels("--text")(24);
    stage.classList.remove("roomy");
    grow(pixels("--picture"), 400, stage.offsetWidth - 48);
    stage.classList.add("roomy");
    stage.classList.toggle("roomy", fits());
    grow(pixels("--text"), 24, 36);
    if (!fits()) grow(zoom, 0.3, 1); // Small type is better than a slide that is cut off.
  }

  function writeNotes() {
    if (!notesWindow || notesWindow.closed) return;
    const page = notesWindow.document, notes = slides[current].notes.map((cell) => cell.cloneNode(true));
    const captions = [...body.querySelectorAll(".on-slide .course-caption")];
    notes.unshift(...captions.map((caption) => make("p", { textContent: caption.textContent })));
    page.title = `Notes for slide ${current + 1}`;
    // MathJax adds its rules to a sheet and not to the page's text, so a copy of its <style> would be empty.
    const sheets = [...document.styleSheets].filter((sheet) => sheet.ownerNode.id.startsWith("MJX"));
    const rules = sheets.flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText));
    rules.push("body { font: 20px/1.5 sans-serif; margin: 1.5em } img { max-width: 100% } .anchor-link { display: none }");
    page.querySelector("style")?.remove();
    page.head.append(make("style", { textContent: rules.join("\n") }));
    page.body.replaceChildren(...(notes.length ? notes : ["This slide has no notes."]));
    page.querySelectorAll("details").forEach((answer) => (answer.open = true));
  }

  function openNotes() {
    notesWindow = window.open("", "notes", "width=700,height=600");
    if (!notesWindow) return;
    notesWindow.onkeydown = onKey;
    sessionStorage.notesOpen = "yes";
    writeNotes();
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // The arrows belong to a control while it has the focus. A clicker's page keys always turn the slide.
    const onControl = event.target.closest?.(".jupyter-widgets");
    const step = { PageDown: 1, PageUp: -1, ...(onControl ? {} : { ArrowRight: 1, ArrowLeft: -1 }) }[event.key];
    if (step) {
      event.preventDefault();
      event.stopPropagation();
      document.activeElement.blur();
      turn(step);
    } else if (event.key.toLowerCase() === "n" && !event.target.closest?.("select, [contenteditable], [type=text]")) openNotes();
  }

  addEventListener("keydown", onKey, true);
  addEventListener("resize", fillScreen);
  addEventListener("hashchange", () => show(parseInt(location.hash.slice(1)) - 1 || 0));
  addEventListener("pagehide", () => (sessionStorage.notesOpen = notesWindow && !notesWindow.closed ? "yes" : ""));
  byId("back").onclick = () => turn(-1);
  byId("forward").onclick = () => turn(1);
  byId("open-notes").onclick = openNotes;
  // Pictures, widgets and maths arrive after the page does.
  new ResizeObserver(() => requestAnimationFrame(() => (fillScreen(), writeNotes()))).observe(body);
  // On a reload, Voilà asks the server to stop the old kernel, which is refused without this cookie.
  if (!document.cookie.includes("_xsrf=")) {
    const secret = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
    document.cookie = `_xsrf=${secret.join("")}; SameSite=Strict`;
  }
  show(parseInt(location.hash.slice(1)) - 1 || 0);
  if (sessionStorage.notesOpen) openNotes();
})();
