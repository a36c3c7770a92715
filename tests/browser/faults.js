// What is wrong with the page's layout. With `fits` it must not scroll down either, and with `whole`
// no word may be cut or broken. None of the `names` may be broken across lines.
({ fits, whole, names = [] }) => {
  const page = document.documentElement;
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const scroller = root === document.body ? page : root;
  const faults = [];
  if (scroller.scrollWidth > scroller.clientWidth) faults.push("scrolls sideways");
  if (fits && scroller.scrollHeight > scroller.clientHeight) faults.push("scrolls down");
  const isSeen = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, svg, select, noscript");

  const controls = "button, select, summary, a:not(p a), label:has(input), input:not([type=radio], [type=checkbox])";
  for (const control of [...root.querySelectorAll(controls)].filter(isSeen)) {
    const box = control.getBoundingClientRect();
    if (Math.min(box.width, box.height) < 43.5) faults.push(`small: ${control.outerHTML.slice(0, 100)}`);
    if (box.left < -0.5 || box.right > innerWidth + 0.5) faults.push(`off the screen: ${control.outerHTML.slice(0, 100)}`);
  }
  for (const field of root.querySelectorAll("textarea, select, input:not([type=hidden])")) {
    if (parseFloat(getComputedStyle(field).fontSize) < 16) faults.push(`iOS would zoom: ${field.outerHTML.slice(0, 100)}`);
  }

  const words = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [node, parent] = [texts.currentNode, texts.currentNode.parentElement];
    if (!isSeen(parent)) continue;
    const clip = [parent, parent.parentElement].find((each) => getComputedStyle(each).webkitLineClamp !== "none");
    const holder = parent.closest("button, .button, .card, .panel, .notice, .scores p")?.getBoundingClientRect();
    const layer = parent.closest(".pinned, .pad.done .slots, .page > .slots, #toast");
    for (const { 0: word, index } of node.data.matchAll(/[^\s-]+/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const lines = [...range.getClientRects()].filter((box) => box.width);
      const shown = lines.filter((box) => !clip || box.top + box.height / 2 < clip.getBoundingClientRect().bottom);
      // A name that is too long ends in an ellipsis, and what lies beyond that is not drawn.
      const edge = parent.closest("bdi:not(.undo *)")?.getBoundingClientRect().right ?? Infinity;
      const isBroken = new Set(lines.map((box) => Math.round(box.bottom / 8))).size > 1;
      if (isBroken && names.some((name) => word.includes(name))) faults.push(`broken: ${word}`);
      if (whole && (isBroken || shown.length < lines.length || lines.some((line) => line.right > edge + 1))) faults.push(`cut: ${word}`);
      for (const line of shown.filter((each) => each.left < edge)) {
        // A line's box is taller than its letters.
        const box = { left: line.left + 1, right: Math.min(line.right, edge) - 1, top: line.top + line.height / 4, bottom: line.bottom - line.height / 4 };
        const isOut = holder && (box.left < holder.left || box.right > holder.right || box.top < holder.top || box.bottom > holder.bottom);
        if (isOut || box.left < 0 || box.right > innerWidth) faults.push(`bursts: ${word}`);
        words.push({ word, box, parent, layer, range });
      }
    }
  }

  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const solids = [...root.querySelectorAll(".button, .key, .card, .board")].filter(isSeen);
  words.forEach(({ word, box, parent, layer, range }, place) => {
    const other = words.slice(place + 1).find((each) => each.range !== range && each.layer === layer && meet(box, each.box));
    if (other) faults.push(`overlap: ${word} and ${other.word}`);
    const under = solids.find((solid) => !layer && !solid.closest(".pinned, .slots") && !solid.contains(parent) && meet(box, solid.getBoundingClientRect()));
    if (under) faults.push(`overlap: ${word} and ${under.className}`);
  });
  return [...new Set(faults)];
};
