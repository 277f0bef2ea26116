// What the rest of the project may use of lessons.
export { refuteClaim } from './claims.ts';
export { type Grade, grade, startGrading } from './grade.ts';
export type { Challenge, Claim, Lesson, LessonRun, LessonSummary } from './lesson.ts';
export { parseLesson, summariseLesson } from './parse.ts';
