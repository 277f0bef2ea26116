// The host with no UI around it, for tests to drive through `window.harness`.
import { connect } from '../../../src/hosts/browser/index.ts';
import { parseScenario, runScenario } from '../../../src/scenario/index.ts';

function play(source, options) {
  const scenario = parseScenario(source);
  return [scenario, runScenario(scenario, options).trace] as const;
}

const harness = {
  status: { where: 'connecting' },
  exchanges: [],
  /** The requests that the browser has been given and has not answered: now, and at most. */
  inFlight: 0,
  mostInFlight: 0,
  /** Called as each request goes out. The page does not get the answer until it is done. */
  onSent: async () => {},
  stage: (source, options?) => host.stage(...play(source, options)),
  fire: (source, options?, fireOptions?) => host.fire(...play(source, options), fireOptions),
  fireTrace: (source, trace) => host.fire(parseScenario(source), trace),
  loadLazily: async () => (await import('./lazy.ts')).edition,
};

const browsersFetch = fetch;
globalThis.fetch = async (...request) => {
  harness.mostInFlight = Math.max(harness.mostInFlight, ++harness.inFlight);
  const response = browsersFetch(...request).finally(() => harness.inFlight--);
  await Promise.allSettled([response, harness.onSent()]);
  return response;
};

const host = connect({
  onStatus: (status) => (harness.status = status),
  onExchanges: (exchanges) => (harness.exchanges = exchanges),
});

Object.assign(window, { harness });
