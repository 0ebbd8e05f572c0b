// Give a lesson the whole width of a tablet or a phone.
/** @import { ILabShell, JupyterFrontEnd } from "@jupyterlab/application" */
/** @import { Lesson } from "./lesson.js" */

const TABLET = matchMedia("(max-width: 1100px)");

/**
 * @param {JupyterFrontEnd} app
 * @param {() => Lesson | undefined} currentLesson
 * @returns {() => void} call it when a notebook has become a lesson
 */
export function fitTheWindow(app, currentLesson) {
  const shell = /** @type {ILabShell} */ (/** @type {unknown} */ (app.shell));
  const refit = () => {
    const isOnShow = currentLesson()?.panel === shell.currentWidget;
    document.body.toggleAttribute("data-polykit-lesson", isOnShow);
    if (isOnShow && TABLET.matches) {
      shell.collapseLeft();
      shell.collapseRight();
    }
    // JupyterLab lays itself out by the sizes that the style sheet allows, and must look again.
    for (const area of shell.children()) area.fit();
    shell.fit();
  };

  const style = document.createElement("link");
  style.rel = "stylesheet";
  style.href = new URL("page.css", import.meta.url).href;
  style.addEventListener("load", refit);
  document.head.append(style);

  shell.currentChanged.connect(() => queueMicrotask(refit));
  TABLET.addEventListener("change", refit);
  matchMedia("(max-width: 760px)").addEventListener("change", refit); // as in the style sheet
  void app.restored.then(refit);
  return refit;
}
