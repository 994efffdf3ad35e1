// Draws the kernel's view of a song and sends it actions. All decisions are made in Python.

// Label, keys, message. Letters only, so that the keys are the same on a Czech keyboard.
const GROUPS = [
  [
    ["Next stuck", ["n"], { action: "stuck" }],
    ["Up", ["ArrowUp", "k"], { action: "row", step: -1 }],
    ["Down", ["ArrowDown", "j"], { action: "row", step: 1 }],
    ["Previous song", ["PageUp"], { action: "song", step: -1 }],
    ["Next song", ["PageDown"], { action: "song", step: 1 }],
    ["Undo", ["u", "Ctrl+z"], { action: "undo" }],
    ["Redo", ["y", "Ctrl+y", "Ctrl+Z"], { action: "redo" }],
  ],
  [
    ["Confirm", ["Enter"], { action: "confirm" }],
    ["Merge down", ["m"], { action: "merge" }],
    ["Previous word", ["ArrowLeft", "h"], { action: "word", step: -1 }],
    ["Next word", ["ArrowRight", "l"], { action: "word", step: 1 }],
    ["Split", ["s"], { action: "split" }],
    ["Section break", ["b"], { action: "section" }],
  ],
  [
    ["Drop", ["d"], { action: "drop" }],
    ["Drop English", ["q"], { action: "drop_side", side: 0 }],
    ["Drop Czech", ["w"], { action: "drop_side", side: 1 }],
    ["Restore", ["r"], { action: "restore" }],
    ["Edit English", ["e"], { action: "edit", side: 0 }],
    ["Edit Czech", ["c"], { action: "edit", side: 1 }],
  ],
];
const KEYS = new Map(GROUPS.flat().flatMap(([, keys, message]) => keys.map((k) => [k, message])));
const KEY_NAMES = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→" };
const STATES = { sure: "", stuck: "? stuck", confirmed: "✓ confirmed", aside: "– aside" };
const LANGUAGES = ["en", "cs"];
const PATIENCE = 4000; // ms without an answer before the kernel is reported silent

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function keyName(event) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.altKey) return "";
  if (event.ctrlKey || event.metaKey) return `Ctrl+${event.shiftKey ? key.toUpperCase() : key}`;
  return event.shiftKey ? "" : key;
}

function showCounts(row, [english, czech]) {
  const difference = english && czech ? czech - english : 0;
  const signed = difference > 0 ? `+${difference}` : `−${-difference}`;
  const texts = [english || "", difference ? signed : "", czech || ""];
  row.querySelectorAll(".count").forEach((cell, i) => (cell.textContent = texts[i]));
}

function drawRow(pair, caret) {
  const sides = pair.words.map((words, side) => {
    const cell = make("td", { className: "text", lang: LANGUAGES[side] });
    words.forEach((text, word) => {
      const span = make("span", {}, text);
      if (word) Object.assign(span.dataset, { side, word });
      span.classList.toggle("caret", caret?.[0] === side && caret[1] === word);
      cell.append(span, " ");
    });
    return cell;
  });
  const counts = ["count", "count difference", "count"].map((className) => make("td", { className }));
  const state = make("td", { className: "state" }, STATES[pair.state]);
  const row = make("tr", { className: pair.state }, sides[0], ...counts, sides[1], state);
  row.classList.toggle("ends-section", pair.endsSection);
  showCounts(row, pair.syllables);
  return row;
}

function render({ model, el }) {
  const songs = make("select", { ariaLabel: "Song" });
  const bar = make("progress", { ariaLabel: "Songs with nothing stuck" });
  const progress = make("span", { className: "tally" });
  const body = make("tbody");
  const headings = ["English", "", "±", "", "Czech", ""].map((text) => make("th", {}, text));
  const table = make("table", {}, make("thead", {}, make("tr", {}, ...headings)), body);
  const sheet = make("div", { className: "sheet", tabIndex: 0, ariaLabel: "Pairs" }, table);
  const message = make("p", { className: "message", role: "status" });
  const problems = make("details", { className: "problems" });
  const toolbars = GROUPS.map((group) =>
    make("div", { className: "tools" }, ...group.map(([label, [key], action]) =>
      make("button", { onclick: () => run(action) }, `${label} `, make("kbd", {}, KEY_NAMES[key] ?? key)),
    )),
  );
  const header = make("div", { className: "tools" }, songs, bar, progress);
  const root = make("div", { className: "lyrics-aligner" }, header, sheet, message, ...toolbars, problems);
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would delete the cell on "d d"
  el.append(root);

  let drawn = []; // what each row was drawn from, to leave unchanged rows alone
  let editor = null;
  let silence;

  function send(action) {
    model.send(action);
    silence ??= setTimeout(() => {
      message.textContent = "The kernel is busy or gone. What you see is saved; if it is gone, run the cells again.";
    }, PATIENCE);
  }

  function answered() {
    clearTimeout(silence);
    silence = undefined;
  }

  function run(action) {
    if (editor) return editor.input.focus();
    sheet.focus({ preventScroll: true });
    if (action.action === "edit") openEditor(action.side);
    else send(action);
  }

  function openEditor(side) {
    const { row, rows, revision } = model.get("view");
    const value = rows[row].words[side].join(" ");
    const input = make("input", { value, ariaLabel: "Text; Enter saves, Escape cancels" });
    editor = { input, side, row, revision, syllables: [...rows[row].syllables] };
    input.oninput = () => send({ action: "count", side, text: input.value });
    body.children[row].querySelectorAll(".text")[side].replaceChildren(input);
    drawn[row] = null;
    message.textContent = "Enter saves the text, and Escape leaves it as it was.";
    input.focus();
  }

  function closeEditor(save) {
    const { input, side, row, revision } = editor;
    editor = null;
    sheet.focus({ preventScroll: true });
    draw();
    if (save) send({ action: "edit", side, row, revision, text: input.value });
  }

  function draw() {
    answered();
    if (editor) return;
    const view = model.get("view");
    view.rows.forEach((pair, i) => {
      const caret = i === view.row ? view.caret : null;
      const source = JSON.stringify([pair, caret]);
      if (drawn[i] !== source) {
        if (body.children[i]) body.children[i].replaceWith(drawRow(pair, caret));
        else body.append(drawRow(pair, caret));
        drawn[i] = source;
      }
      body.children[i].ariaCurrent = i === view.row ? "true" : null;
    });
    while (body.children.length > view.rows.length) body.lastChild.remove();
    drawn = drawn.slice(0, view.rows.length);

    const label = (song) => `${song.name} (${song.stuck ? `${song.stuck} stuck` : "done"})`;
    songs.replaceChildren(...view.songs.map((song) => new Option(label(song), song.name)));
    songs.value = view.song;
    bar.max = view.songs.length;
    bar.value = view.songs.filter((song) => !song.stuck).length;
    const stuck = view.songs.reduce((sum, song) => sum + song.stuck, 0);
    progress.textContent = `${bar.value} of ${bar.max} songs done, ${stuck} stuck in all`;
    message.textContent = view.message;
    problems.hidden = !view.problems.length;
    problems.replaceChildren(
      make("summary", {}, `Files that need attention: ${view.problems.length}`),
      ...view.problems.map((text) => make("p", {}, text)),
    );
    // Scroll the table alone: scrollIntoView would move the notebook too.
    const { offsetTop, offsetHeight } = body.children[view.row];
    const margin = 60;
    const lowest = offsetTop + offsetHeight + margin - sheet.clientHeight;
    sheet.scrollTop = Math.min(Math.max(sheet.scrollTop, lowest), offsetTop - margin);
  }

  root.addEventListener("keydown", (event) => {
    const key = keyName(event);
    // The song list, and Enter on a button, keep their usual keys.
    const native = event.target === songs || (key === "Enter" && event.target.matches("button, summary"));
    event.stopPropagation();
    if (editor) {
      if (event.isComposing || !["Enter", "Escape"].includes(key)) return;
      closeEditor(key === "Enter");
    } else if (native || !KEYS.has(key)) return;
    else run(KEYS.get(key));
    event.preventDefault();
  });

  body.onclick = ({ target }) => {
    if (editor) return editor.input.focus();
    const { row: current, revision } = model.get("view");
    const row = target.closest("tr").sectionRowIndex;
    const { side, word } = target.dataset;
    if (row === current && word) run({ action: "split", row, revision, side: +side, word: +word });
    else run({ action: "select", row });
  };
  songs.onchange = () => run({ action: "select", song: songs.value });

  function counted({ syllables }) {
    answered();
    if (!editor || syllables === undefined) return;
    editor.syllables[editor.side] = syllables;
    showCounts(body.children[editor.row], editor.syllables);
  }

  model.on("change:view", draw);
  model.on("msg:custom", counted);
  draw();
  // The table has no height to scroll within until it is on the page.
  const shown = new ResizeObserver(() => silence || draw());
  shown.observe(sheet);
  return () => {
    shown.disconnect();
    model.off("change:view", draw);
    model.off("msg:custom", counted);
  };
}

export default { render };
