// A browser may refuse storage to a file. The page then does without.

type Shelf = "localStorage" | "sessionStorage";

export function load(shelf: Shelf, name: string): string | undefined {
  try {
    return window[shelf].getItem(`git-why-${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function save(shelf: Shelf, name: string, value: string): void {
  try {
    window[shelf].setItem(`git-why-${name}`, value);
  } catch {
    // It is lost on reloading.
  }
}
