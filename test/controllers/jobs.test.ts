import { describe, expect, test } from 'vitest';
import { timesAround } from '../../src/controllers/job/schedule.ts';
import { conditionOf, object, template, World } from './support.ts';

const jobSpec = (fate, spec, restartPolicy = 'Never') => ({ template: template(fate, { restartPolicy }), ...spec });
const start = (...args) => new World([object('batch/v1', 'Job', 'job', { spec: jobSpec(...args) })]).rest();
const failure = (world) => conditionOf(world.get('job/job'), 'Failed')?.reason;

describe('a Job', () => {
  test('waits longer after each failure, up to its limit', () => {
    const world = start('fail', { backoffLimit: 2 });
    expect([9, 1, 19, 1].map((seconds) => world.wait(seconds).names('pods').length)).toEqual([1, 2, 2, 3]);
    expect([failure(world), world.get('job/job').status.failed]).toEqual(['BackoffLimitExceeded', 3]);
  });

  test('counts restarts under OnFailure', () => {
    const world = start('crash', { backoffLimit: 2 }, 'OnFailure');
    expect([failure(world), failure(world.wait(10)), world.names('pods')]).toEqual([
      undefined,
      'BackoffLimitExceeded',
      [],
    ]);
  });

  test('stops its pods at its deadline, and goes after its TTL', () => {
    const world = start('running', { activeDeadlineSeconds: 30, ttlSecondsAfterFinished: 60 }).wait(30);
    expect([failure(world), world.names('pods')]).toEqual(['DeadlineExceeded', []]);
    expect([59, 1].map((seconds) => world.wait(seconds).names('jobs'))).toEqual([['job'], []]);
  });

  test("whose deadline is far off holds up no other's", () => {
    const job = (name, activeDeadlineSeconds) =>
      object('batch/v1', 'Job', name, { spec: jobSpec('running', { activeDeadlineSeconds }) });
    expect(failure(new World([job('endless', 9e15), job('job', 5)]).wait(5))).toBe('DeadlineExceeded');
  });

  test('follows its failure policy', () => {
    const rules = [{ action: 'FailJob', onExitCodes: { operator: 'In', values: [1] } }];
    expect(failure(start('fail', { podFailurePolicy: { rules } }))).toBe('PodFailurePolicy');
  });

  test('tracks each index', () => {
    const spec = jobSpec('', { completionMode: 'Indexed', completions: 5, parallelism: 2, backoffLimitPerIndex: 1 });
    const fates = [{ labels: { 'batch.kubernetes.io/job-completion-index': '3' }, fate: 'fail' }];
    const world = new World([object('batch/v1', 'Job', 'job', { spec })], { fates }).wait(60);
    expect(world.get('job/job').status).toMatchObject({ completedIndexes: '0-2,4', failedIndexes: '3', failed: 2 });
    expect(failure(world)).toBe('FailedIndexes');
  });

  test('can be suspended and resumed later, and lets its pods go with it', () => {
    const world = start('running', {})
      .patch('job/job', { spec: { suspend: true } })
      .wait(5);
    expect(
      world
        .patch('job/job', { spec: { suspend: false } })
        .rest()
        .get('job/job').status,
    ).toMatchObject({ active: 1 });
    expect([world.delete('job/job', { propagationPolicy: 'Background' }).rest().names('pods'), world.refused]).toEqual([
      [],
      [],
    ]);
  });
});

describe('a CronJob', () => {
  const cron = (fate, spec) =>
    new World([
      object('batch/v1', 'CronJob', 'c', {
        spec: { schedule: '*/5 * * * *', jobTemplate: { spec: jobSpec(fate) }, ...spec },
      }),
    ]);

  test('makes a Job each time, and keeps three', () => {
    const world = cron('').wait(25 * 60);
    expect(world.names('jobs')).toEqual(['c-28928175', 'c-28928180', 'c-28928185']);
    expect(world.get('cronjob/c').status).toEqual({
      lastScheduleTime: '2025-01-01T00:25:00Z',
      lastSuccessfulTime: '2025-01-01T00:25:00Z',
    });
  });

  test.for([
    ['Allow', ['c-28928165', 'c-28928170']],
    ['Forbid', ['c-28928165']],
    ['Replace', ['c-28928170']],
  ])('under %s', ([concurrencyPolicy, names]) => {
    const world = cron('running', { concurrencyPolicy }).wait(600);
    expect([world.names('jobs'), world.get('cronjob/c').status.active.map(({ name }) => name)]).toEqual([names, names]);
  });

  test.for([
    [undefined, 1],
    [30, 0],
  ])('makes up for the last missed time only within a deadline of %s', ([startingDeadlineSeconds, jobs]) => {
    const world = cron('', { suspend: true, startingDeadlineSeconds }).wait(86_400 + 60);
    expect(
      world
        .patch('cronjob/c', { spec: { suspend: false } })
        .rest()
        .names('jobs'),
    ).toHaveLength(jobs);
  });

  test.for([
    ['30 2 * * *', 'Europe/Berlin', '2025-03-29T12:00Z', '2025-03-31T00:30Z'],
    ['0 9 * * mon-fri', 'Asia/Kolkata', '2025-01-03T12:00Z', '2025-01-06T03:30Z'],
    ['0 0 13 * 5', undefined, '2025-01-10T12:00Z', '2025-01-13T00:00Z'],
    ['0 0 29 2 *', undefined, '2025-01-01T00:00Z', '2028-02-29T00:00Z'],
    ['@monthly', 'America/New_York', '2025-01-15T00:00Z', '2025-02-01T05:00Z'],
    ['@every 1h30m', undefined, '2025-01-01T00:00Z', '2025-01-01T01:30Z'],
    ['0 0 30 2 *', undefined, '2025-01-01T00:00Z', undefined],
  ])('%s in %s comes round after %s at %s', ([schedule, zone, from, next]) => {
    expect(timesAround(schedule, zone, Date.parse(from), Date.parse(from))).toEqual({
      next: next ? Date.parse(next) : Infinity,
    });
  });
});
