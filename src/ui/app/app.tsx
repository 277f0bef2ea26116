import './app.css';
import { Deferred } from '../controls/deferred.tsx';
import { Header } from '../page/header.tsx';
import { useRoute } from './routes.ts';

function NotFound() {
  return (
    <>
      <Header />
      <main className="opening stack">
        <h1>There is no such page</h1>
        <a href="#/">Go to the playground</a>
      </main>
    </>
  );
}

export function App() {
  const { name, Page = NotFound, rest } = useRoute();
  return (
    <div className="app">
      <Deferred key={name} name="This page" fallback={name === 'embed' ? null : <Header />}>
        <Page rest={rest} />
      </Deferred>
    </div>
  );
}
