import { useMutation } from "@tanstack/react-query";
import { type ComponentProps, type ReactNode, useState } from "react";
import { Button } from "./Button";
import { FormDialog } from "./FormDialog";
import { announce } from "./Toasts";

type ButtonProps = ComponentProps<typeof Button>;

export function DialogButton({ dialog, ...button }: ButtonProps & { dialog: (close: () => void) => ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...button} aria-haspopup="dialog" onClick={() => setOpen(true)} />
      {open && dialog(() => setOpen(false))}
    </>
  );
}

type Removal = { verb: string; what: string; consequence: string; remove(): Promise<unknown>; denied?: string };

/** Asks before something that cannot be undone. */
export function RemoveButton({ verb, what, consequence, remove, denied }: Removal) {
  const removal = useMutation({ mutationFn: remove, onSuccess: () => announce(`Removed ${what}.`) });
  return (
    <DialogButton
      denied={denied}
      aria-label={`${verb} ${what}`}
      dialog={(close) => (
        <FormDialog
          title={`${verb} ${what}?`}
          about={consequence}
          submit={verb}
          danger
          busy={removal.isPending}
          error={removal.error}
          onSubmit={() => removal.mutate(undefined, { onSuccess: close })}
          onClose={close}
        />
      )}
    >
      {verb}
    </DialogButton>
  );
}
