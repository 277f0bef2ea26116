export interface PageProps {
  /** What follows `#/name/`. */
  rest: string;
}
