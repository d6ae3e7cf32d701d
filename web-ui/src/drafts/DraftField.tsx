import { Undo2 } from "lucide-react";
import { causeOf } from "../api/problem";
import { Button } from "../ui/Button";
import { Field, type FieldProps } from "../ui/Field";
import { listOf, type Path } from "./edits";
import type { Draft } from "./useDraft";

type Props = Omit<FieldProps, "value" | "onChange" | "error" | "list"> & { draft: Draft; path: Path; isList?: boolean };

/** One value of a draft. Blank means that it is not written. */
export function DraftField({ draft, path, isList, readOnly, ...field }: Props) {
  const text = draft.textAt(path);
  const locked = readOnly || draft.denied !== undefined;
  return (
    <Field
      {...field}
      value={text}
      readOnly={locked}
      error={causeOf(draft.errors, path.join("."))}
      onChange={(next) => draft.edit(path, next, isList ? listOf(next) : undefined)}
      onKeyDown={(event) => {
        // A shortcut past the other fields. It takes a second Enter, with the plan on show, to save.
        if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
        event.preventDefault();
        draft.review();
      }}
      aside={
        text &&
        !locked && (
          // Out of the tab order, since emptying the field does the same.
          <Button look="quiet" icon={Undo2} tabIndex={-1} onClick={() => draft.edit(path, "")}>
            Clear
          </Button>
        )
      }
    />
  );
}
