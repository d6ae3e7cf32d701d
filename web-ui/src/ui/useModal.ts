import { useLayoutEffect, useRef } from "react";

/** The ref of a dialog that is open, and modal, for as long as it is rendered. */
export function useModal() {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it before it is removed returns the focus to where it was.
    return () => element?.close();
  }, []);
  return dialog;
}
