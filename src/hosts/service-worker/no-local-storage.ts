// msw refuses to load without a `localStorage`, which workers lack. It only keeps cookies there.
Object.assign(globalThis, { localStorage: {} });
