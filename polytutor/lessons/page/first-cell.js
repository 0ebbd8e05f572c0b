// Run a lesson's first cell unasked, if the edition vouches for its code.
/** @import { CodeCell } from "@jupyterlab/cells" */
/** @import { Page } from "./types.js" */
import { sourceOf } from "./lesson.js";

/** @type {WeakSet<CodeCell>} If Python died of a first cell, it is not given that one again. */
const unfinished = new WeakSet();

/** @param {Page} page */
export function runFirstCell({ edition, lesson, runner }) {
  return runner.inTurn(async (isDropped) => {
    const kernel = lesson.session.session?.kernel;
    if (!kernel || lesson.isElsewhere || isDropped()) return;
    const trusted = await edition.trustedFirstCell(lesson.panel.context.path).catch(() => null);
    if (trusted === null) return;
    // Running a cell clears its picture, so first wait until Python answers.
    await runner.waitFor(kernel.requestKernelInfo()).catch(() => undefined);

    const cell = lesson.codeCells.at(0);
    if (!cell || sourceOf(cell) !== trusted || unfinished.has(cell) || isDropped()) return;
    const putBack = freezeOutput(cell);
    unfinished.add(cell);
    await runner.runEach([cell], isDropped).finally(putBack);
    if (!isDropped()) unfinished.delete(cell);
  });
}

/**
 * Show a copy of a cell's output in its place, so that the page does not jump while it runs.
 * @param {CodeCell} cell
 * @returns {() => void} shows the real output again
 */
function freezeOutput(cell) {
  const real = cell.outputArea.node;
  const copy = /** @type {HTMLElement} */ (real.cloneNode(true));
  real.after(copy);
  real.style.display = "none";
  return () => {
    copy.remove();
    real.style.display = "";
  };
}
