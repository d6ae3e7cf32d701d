import { useState } from "react";
import { api } from "../api/client";
import type { Receiver, ReceiverType, StoredReceiver } from "../api/schema";
import { Button } from "../ui/Button";
import { Check } from "../ui/Check";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { announce } from "../ui/Toasts";
import { useForm } from "../ui/useForm";
import { itemsOf } from "../ui/words";
import { holds, type Secret, TYPES, useStoredReceivers } from "./types";

const SECRETS: Record<Secret, { label: string; hint?: string }> = {
  secret: {
    label: "Signing secret",
    hint: "whsec_ and then base64. It signs each message, as Standard Webhooks specifies.",
  },
  username: { label: "User name" },
  password: { label: "Password" },
  token: { label: "Bearer token", hint: "In place of a user name and password." },
};

const KEPT = "Stored; blank keeps it";

export function ReceiverForm({ stored, onClose }: { stored?: StoredReceiver; onClose(): void }) {
  const existing = useStoredReceivers().data ?? [];
  const save = api.useMutation("put", "/api/v1/policies/receivers/{name}", {
    gcTime: 0,
    onSuccess: ({ name }) => {
      announce(stored ? `Saved ${name}.` : `Added ${name}. Send it a test, then choose it in an alert rule.`);
      onClose();
    },
  });
  const [type, setType] = useState(stored?.type ?? "webhook");
  const [plaintext, setPlaintext] = useState(stored?.plaintext ?? false);
  const [removed, setRemoved] = useState<Secret[]>([]);
  const { values, field, otherError } = useForm(
    {
      name: stored?.name ?? "",
      url: "",
      secret: "",
      username: "",
      password: "",
      token: "",
      from: stored?.from ?? "",
      to: stored?.to.join(", ") ?? "",
    },
    save.error,
  );
  const traits = TYPES[type];
  // Another type keeps nothing.
  const kept = stored?.type === type ? stored : undefined;
  const name = values.name.trim();
  // Receivers have no revisions, so the server would overwrite the other one.
  const taken = !stored && !save.isPending && !save.isSuccess && existing.some((other) => other.name === name);

  function body(): Receiver {
    const secrets = traits.secrets.map((secret) => [secret, values[secret] || (removed.includes(secret) ? "" : null)]);
    return {
      type,
      url: values.url.trim() || null,
      ...Object.fromEntries(secrets),
      ...(traits.plaintext && { plaintext }),
      ...(type === "email" && { from: values.from, to: itemsOf(values.to) }),
    };
  }

  function secretField(secret: Secret) {
    const held = kept && holds(kept, secret);
    const gone = removed.includes(secret);
    const login: Secret[] = secret === "username" || secret === "password" ? ["username", "password"] : [secret];
    return (
      <Field
        key={secret}
        {...SECRETS[secret]}
        type={secret === "username" ? "text" : "password"}
        autoComplete={secret === "username" ? "off" : "new-password"}
        placeholder={held ? (gone ? "Will be removed" : KEPT) : "Optional"}
        aside={
          held &&
          secret !== "username" && (
            <Button
              look="quiet"
              onClick={() =>
                setRemoved(gone ? removed.filter((each) => !login.includes(each)) : [...removed, ...login])
              }
            >
              {gone ? "Keep" : "Remove"} the {secret === "password" ? "login" : secret}
            </Button>
          )
        }
        {...field(secret)}
      />
    );
  }

  return (
    <FormDialog
      title={stored ? `Edit ${stored.name}` : "Add a receiver"}
      about="Its URL and credentials are never shown again."
      submit="Save"
      busy={save.isPending || taken}
      error={otherError}
      onClose={onClose}
      onSubmit={() => save.mutate({ params: { path: { name } }, body: body() })}
    >
      <div className="fields two">
        <Field
          label="Name"
          required
          readOnly={stored !== undefined}
          {...field("name")}
          {...(taken && { error: "is taken by another receiver" })}
        />
        <Field
          label="Type"
          options={Object.entries(TYPES).map(([each, { label }]) => [each, label])}
          value={type}
          onChange={(next) => {
            setType(next as ReceiverType);
            setPlaintext(next === stored?.type && stored.plaintext);
            save.reset();
          }}
        />
      </div>
      <Field
        label="URL"
        required={!kept}
        inputMode="url"
        placeholder={kept ? KEPT : traits.example}
        hint={
          kept?.hasPassword || kept?.hasToken ? "A new URL needs its password or token written again." : traits.urlHint
        }
        {...field("url")}
      />
      {type === "email" && (
        <>
          <Field label="From" required placeholder="Reprise <reprise@example.com>" {...field("from")} />
          <Field label="To" required hint="Up to 50 addresses, separated by commas." {...field("to")} />
        </>
      )}
      {traits.secrets.map(secretField)}
      {traits.plaintext && (
        <Check label="Allow sending without TLS" hint={traits.plaintext} checked={plaintext} onChange={setPlaintext} />
      )}
    </FormDialog>
  );
}
