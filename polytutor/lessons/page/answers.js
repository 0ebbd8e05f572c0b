// Which answers a cell judges. This goes by the code, so it holds for a student's own cells too.
/** @import { CodeCell } from "@jupyterlab/cells" */
/** @import { Lesson } from "./lesson.js" */
import { sourceOf } from "./lesson.js";

const CHECKED_NAME = /^[^#\n]*?\bcheck\(\s*([\p{ID_Continue}]+)/gmu;
const PROGRESS = /^progress\(/m;

/**
 * The cells that define what this cell passes to `check`.
 * @param {Lesson} lesson
 * @param {CodeCell} cell
 * @returns {CodeCell[]}
 */
export function answersCheckedBy(lesson, cell) {
  const names = [...sourceOf(cell).matchAll(CHECKED_NAME)].map((match) => match[1]);
  const answers = names.map((name) => answerNamed(lesson, cell, name));
  return lesson.codeCells.filter((each) => each !== cell && answers.includes(each));
}

/**
 * For a call of `progress`, every answer cell that the student has written in.
 * @param {Lesson} lesson
 * @param {CodeCell} cell
 */
export function answersSummedUpBy(lesson, cell) {
  if (!PROGRESS.test(sourceOf(cell))) return [];
  return lesson.codeCells.filter((each) => each !== cell && isAnswered(lesson, each));
}

/**
 * What the student wrote comes before a stub, which would overwrite an answer in a cell of their
 * own. Among equals, the nearest cell above the check is taken.
 * @param {Lesson} lesson
 * @param {CodeCell} check
 * @param {string} name
 */
function answerNamed(lesson, check, name) {
  const definition = new RegExp(`^(?:(?:def|class) +${name}\\b|${name} *(?::.*)?=(?!=))`, "m");
  const cells = lesson.codeCells;
  const place = cells.indexOf(check);
  const nearestFirst = [...cells.slice(0, place + 1).reverse(), ...cells.slice(place + 1)];
  const defining = nearestFirst.filter(
    (cell) => definition.test(sourceOf(cell)) || definition.test(lesson.stubOf(cell) ?? ""),
  );
  return defining.find((cell) => !lesson.owns(cell) || isAnswered(lesson, cell)) ?? defining.at(0);
}

/**
 * @param {Lesson} lesson
 * @param {CodeCell} cell
 */
function isAnswered(lesson, cell) {
  const stub = lesson.stubOf(cell);
  return stub !== undefined && stub.trim() !== sourceOf(cell).trim();
}
