// Commands that go in steps, as plain functions for tests.
import { atOnce, type Steps } from '#core/model/lists/steps';
import * as answerCells from '../answer-cells';
import * as cases from '../cases';
import * as columnAnswers from '../column-answers';
import * as columns from '../columns';
import * as marks from '../marks';
import * as paste from '../paste';
import * as questions from '../questions';
import * as ratings from '../ratings';
import * as variants from '../variants';

function whole<Given extends unknown[], Made>(command: (...given: Given) => Steps<Made>) {
  return (...given: Given): Made => atOnce(command(...given));
}

export const answersFromColumn = whole(columnAnswers.answersFromColumn);
export const columnRemoval = whole(columns.columnRemoval);
export const deleteColumn = whole(columns.deleteColumn);
export const deleteQuestion = whole(questions.deleteQuestion);
export const deleteVariant = whole(variants.deleteVariant);
export const duplicateCases = whole(cases.duplicateCases);
export const keepOutputs = whole(variants.keepOutputs);
export const markCases = whole(marks.markCases);
export const moveCases = whole(cases.moveCases);
export const pasteBlock = whole(paste.pasteBlock);
export const saveQuestion = whole(questions.saveQuestion);
export const toggleRating = whole(ratings.toggleRating);
export const writeAnswers = whole(answerCells.writeAnswers);
