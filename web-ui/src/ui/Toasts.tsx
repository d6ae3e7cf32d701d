import { createStore } from "./store";

const SHOWN_MILLIS = 6000;
const shown = createStore<{ text: string } | null>(null);

/** Says briefly what has just happened, to screen readers too. */
export function announce(text: string) {
  const toast = { text };
  shown.set(toast);
  setTimeout(() => shown.get() === toast && shown.set(null), SHOWN_MILLIS);
}

export function Toasts() {
  const toast = shown.useValue();
  return (
    <div className="toasts" role="status">
      {toast && <p className="toast">{toast.text}</p>}
    </div>
  );
}
