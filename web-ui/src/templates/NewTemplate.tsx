import { Copy, Plus } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { useEntryDenial } from "../drafts/entries";
import { words } from "../policy/fields";
import { links } from "../shell/links";
import { DialogButton } from "../ui/DialogButton";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { useTemplates } from "./templates";

/** Leads to the form of a new template, which may start as a copy of another. */
export function NewTemplateButton({ copying = "" }: { copying?: string }) {
  return (
    <DialogButton
      look={copying ? "plain" : "primary"}
      icon={copying ? Copy : Plus}
      denied={useEntryDenial({ kind: "template", name: "" })}
      dialog={(close) => <NewTemplate copying={copying} onClose={close} />}
    >
      {copying ? "Make a copy" : "New template"}
    </DialogButton>
  );
}

function NewTemplate({ copying, onClose }: { copying: string; onClose(): void }) {
  const [name, setName] = useState("");
  const [original, setOriginal] = useState(copying);
  const names = useTemplates().data?.map((each) => each.name) ?? [];
  const taken = names.includes(name.trim());
  const navigate = useNavigate();
  return (
    <FormDialog
      title="New template"
      about="It is stored once you apply it."
      submit="Write it"
      busy={taken}
      onSubmit={() => {
        onClose();
        navigate(links.template(name.trim(), original));
      }}
      onClose={onClose}
    >
      <Field
        label="Name"
        required
        pattern=".*\S.*"
        maxLength={200}
        value={name}
        onChange={setName}
        error={taken ? "a template has this name already" : undefined}
      />
      <Field label="Copy of" value={original} options={[["", "Nothing"], ...words(...names)]} onChange={setOriginal} />
    </FormDialog>
  );
}
