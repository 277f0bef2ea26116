import './app.css';
import { Deferred } from '../controls/deferred.tsx';
import { Header } from './header.tsx';
import { useRoute } from './routes.ts';

function NotFound() {
  return (
    <>
      <Header />
      <main className="not-found stack">
        <h1>There is no such page</h1>
        <a href="#/">Go to the playground</a>
      </main>
    </>
  );
}

export function App() {
  const { Page = NotFound, rest } = useRoute();
  return (
    <div className="app">
      <Deferred name="This page" fallback={<Header />}>
        <Page rest={rest} />
      </Deferred>
    </div>
  );
}
