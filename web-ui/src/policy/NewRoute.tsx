import { useState } from "react";
import { useNavigate } from "react-router";
import { ServiceField } from "../services/ServiceField";
import { links } from "../shell/links";
import { FormDialog } from "../ui/FormDialog";

type Props = { caller?: string; template?: string; onClose(): void };

/** Leads to the policy form of a route that may not be known yet. */
export function NewRoute({ caller: given, template, onClose }: Props) {
  const [caller, setCaller] = useState(given ?? "");
  const [target, setTarget] = useState("");
  const navigate = useNavigate();
  return (
    <FormDialog
      title={given ? `Add a route from ${given}` : "Add a route"}
      about="The route is stored once you save a policy for it."
      submit="Write its policy"
      onSubmit={() =>
        navigate(links.policy({ caller: caller.trim(), target: target.trim() }, template ? { template } : {}))
      }
      onClose={onClose}
    >
      {!given && <ServiceField label="Caller" required pattern=".*\S.*" value={caller} onChange={setCaller} />}
      <ServiceField label="Target" required pattern=".*\S.*" value={target} onChange={setTarget} />
    </FormDialog>
  );
}
