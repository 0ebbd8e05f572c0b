// Offer a restart when Python has been busy with one cell for long.
import { Notice } from "./notice.js";

const PATIENCE_SECONDS = 12;
const STUCK =
  "This is taking a long time. If the cell is stuck, restart Python. All that you typed is kept.";

/** @param {import("./types.js").Page} page */
export function offerRestart({ edition, lesson, runner }) {
  const notice = new Notice(lesson.panel);
  let watched = runner.wait;
  let seconds = 0;

  const restart = () => {
    notice.hide();
    seconds = 0;
    return lesson.session.restartKernel();
  };
  const timer = setInterval(() => {
    const isExcused = edition.isLoading(lesson) || lesson.session.pendingInput;
    const isSameWait = runner.wait !== null && runner.wait === watched;
    seconds = isSameWait && !isExcused ? seconds + 1 : 0;
    watched = runner.wait;
    if (seconds >= PATIENCE_SECONDS) notice.show(STUCK, { "Restart Python": restart });
    else notice.hide();
  }, 1000);
  runner.ended.connect(() => notice.hide());
  lesson.panel.disposed.connect(() => clearInterval(timer));
}
