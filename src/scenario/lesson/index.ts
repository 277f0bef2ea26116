// What the rest of the project may use of lessons.
export { carriedOver, readAttempt } from './attempt.ts';
export { refuteClaim } from './claims.ts';
export { findLessons } from './find.ts';
export { flawsOf } from './flaws.ts';
export { type Grade, grade, startGrading } from './grade.ts';
export type { Challenge, Claim, Lesson, LessonRun, LessonSummary } from './lesson.ts';
export { parseLesson, summariseLesson } from './parse.ts';
export { permissionsText } from './permissions.ts';
