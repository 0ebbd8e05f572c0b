// Say when a verdict is about an answer that has since been edited, or when there is none.
/** @import { CodeCell } from "@jupyterlab/cells" */
import { answersCheckedBy } from "./answers.js";
import { addBelowCode, element } from "./elements.js";
import { isCode, sourceOf } from "./lesson.js";

const CHECKED = "polykit_checked"; // in a check's metadata: the answer as it was then
const OUT_OF_DATE = "Out of date: you have changed your answer since. Run this check again.";
const WITHHELD = "Not checked: your answer's cell stopped with an error. Mend it, and check again.";

/** @param {import("./types.js").Page} page */
export function markOldVerdicts({ lesson, runner }) {
  /** @type {WeakMap<CodeCell, HTMLElement>} */
  const notes = new WeakMap();
  /** @type {WeakMap<CodeCell, string>} for a verdict from elsewhere: the answer at opening */
  const firstSeen = new WeakMap();
  /** @type {WeakMap<CodeCell, string>} for a check that was not run: the answer that failed */
  const failed = new WeakMap();

  /** @param {CodeCell} cell */
  const answerNow = (cell) => answersCheckedBy(lesson, cell).map(sourceOf).join("\n").trim();

  /** @param {CodeCell} cell */
  const noteFor = (cell) => {
    const answer = answerNow(cell);
    if (cell.model.outputs.length === 0) return failed.get(cell) === answer ? WITHHELD : "";
    const checked = cell.model.getMetadata(CHECKED) ?? firstSeen.get(cell);
    return checked && checked !== answer ? OUT_OF_DATE : "";
  };

  const refresh = () => {
    for (const cell of lesson.codeCells) {
      const note = notes.get(cell);
      const text = noteFor(cell);
      if (!note || note.textContent === text) continue;
      note.textContent = text;
      cell.node.toggleAttribute("data-polykit-out-of-date", text === OUT_OF_DATE);
    }
  };

  lesson.forEachCell((cell) => {
    if (!isCode(cell)) return;
    const note = element("div", "polykit-note");
    notes.set(cell, note);
    firstSeen.set(cell, answerNow(cell));
    addBelowCode(cell, note);
    refreshSoon();
  });
  runner.started.connect((_, cell) => {
    failed.delete(cell);
    const answer = answerNow(cell);
    if (answer) cell.model.setMetadata(CHECKED, answer);
    else cell.model.deleteMetadata(CHECKED);
  });
  runner.withheld.connect((_, cell) => {
    failed.set(cell, answerNow(cell));
    refresh();
  });

  let frame = 0;
  function refreshSoon() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => lesson.panel.isDisposed || refresh());
  }
  lesson.model.contentChanged.connect(refreshSoon, lesson.panel);
}
