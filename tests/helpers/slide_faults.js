() => {
  const faults = [], stage = document.getElementById("stage"), bar = document.getElementById("slide-bar");
  const box = (element) => element.getBoundingClientRect(), seen = (element) => element.checkVisibility();
  const all = (selector) => [...stage.querySelectorAll(selector)].filter(seen);
  const unit = Math.min(innerWidth / 1280, innerHeight / 720); // what one pixel at 720p is on this screen

  if (Math.abs(box(stage).width - innerWidth) > 2 || Math.abs(box(stage).height - innerHeight) > 2)
    faults.push("it does not fill the screen");
  const parts = all(".on-slide, .on-slide :is(pre, table, img, mjx-math, .widget-label, .widget-readout)");
  const clipped = (e) => e.matches(".widget-label, .widget-readout, #slide-data") && e.scrollWidth > e.clientWidth + 2;
  if (clipped(document.getElementById("slide-data"))) faults.push("the name of the data is cut off");
  if (parts.some((e) => box(e).bottom > box(bar).top + 1 || box(e).right > innerWidth || box(e).left < 0 || clipped(e)))
    faults.push("something is cut off");

  const hasText = (e) => [...e.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const size = (e) => (parseFloat(getComputedStyle(e).fontSize) * e.currentCSSZoom) / unit;
  const small = all("*:not(mjx-container *, sub, sup)").find((e) => hasText(e) && size(e) < 23.9);
  if (small) faults.push(`too full: the text "${small.textContent.slice(0, 30)}" is ${size(small).toFixed(1)} px`);
  // A figure's labels are at least 20 px in the notebook (labels.py), and it has more pixels on a slide.
  for (const image of all(".on-slide img")) {
    const drawnAt = image.matches(".widget-image") ? 4 / 3 : 2;
    const labels = (20 * box(image).width) / unit / (image.naturalWidth / drawnAt);
    if (labels < 23.9) faults.push(`too full: a picture's labels are ${labels.toFixed(1)} px`);
  }
  const used = box(document.getElementById("stage-body")).height / unit;
  if (used < 220) faults.push(`too empty: only ${used.toFixed(0)} px of 620 are used`);
  if (all(".on-slide .jp-InputArea-editor").some((e) => /^(import|from|assert|\s+assert) /m.test(e.innerText)))
    faults.push("it shows an import or an assert");
  if (all(".failure, mjx-merror").length || all(".jp-MarkdownOutput, #stage-title").some((e) => e.innerText.includes("$")))
    faults.push("a cell or its maths failed");
  if (stage.innerText.includes("Error displaying")) faults.push("a widget failed");
  return faults;
}
