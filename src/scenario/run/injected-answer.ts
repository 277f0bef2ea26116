import { type ApiResponse, Refusal, refusalResponse } from '../../apiserver/index.ts';
import type { Fault } from '../format/scenario.ts';

const USUAL: Readonly<Record<string, Pick<Fault, 'reason' | 'message' | 'retryAfter'>>> = {
  400: { reason: 'BadRequest' },
  401: { reason: 'Unauthorized', message: 'Unauthorized' },
  403: { reason: 'Forbidden' },
  404: { reason: 'NotFound' },
  405: { reason: 'MethodNotAllowed' },
  406: { reason: 'NotAcceptable' },
  409: { reason: 'Conflict' },
  410: { reason: 'Gone' },
  413: { reason: 'RequestEntityTooLarge' },
  415: { reason: 'UnsupportedMediaType' },
  422: { reason: 'Invalid' },
  429: { reason: 'TooManyRequests', message: 'Too many requests, please try again later.', retryAfter: 1 },
  500: { message: 'etcdserver: request timed out' },
  503: { reason: 'ServiceUnavailable' },
  504: { reason: 'Timeout' },
};

/** What a client gets when a fault that is a status strikes its request. */
export function injectedAnswer({ kind, reason, message, retryAfter }: Fault): ApiResponse {
  const usual = USUAL[kind];
  const retryAfterSeconds = retryAfter ?? usual?.retryAfter;
  const text = message ?? usual?.message ?? `the scenario's fault ${kind} struck this request`;
  const details = retryAfterSeconds === undefined ? undefined : { retryAfterSeconds };
  return refusalResponse(new Refusal(Number(kind), reason ?? usual?.reason, text, details));
}
