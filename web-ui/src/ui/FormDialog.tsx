import { type ReactNode, useId } from "react";
import { createPortal } from "react-dom";
import { messageOf } from "../api/problem";
import { Button } from "./Button";
import { Notice } from "./Notice";
import { useModal } from "./useModal";

type Props = {
  title: string;
  about?: ReactNode;
  submit: string;
  danger?: boolean;
  busy?: boolean;
  error?: unknown;
  onSubmit(): void;
  onClose(): void;
  children?: ReactNode;
};

/** A modal question, open for as long as it is rendered. */
export function FormDialog({ title, about, submit, danger, busy, error, onSubmit, onClose, children }: Props) {
  const dialog = useModal();
  const id = useId();
  return createPortal(
    <dialog ref={dialog} aria-labelledby={id} onCancel={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          onSubmit();
        }}
      >
        <div>
          <h2 id={id}>{title}</h2>
          {about && <p className="muted">{about}</p>}
        </div>
        {children}
        {error != null && <Notice tone="bad">{messageOf(error)}</Notice>}
        <div className="row end">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look={danger ? "danger" : "primary"} busy={busy}>
            {submit}
          </Button>
        </div>
      </form>
    </dialog>,
    document.body,
  );
}
