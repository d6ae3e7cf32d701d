import { useOpenAlerts, useRules } from "../alerts/alerts";
import { api } from "../api/client";
import { ServiceField } from "../services/ServiceField";
import { DurationField } from "../ui/DurationField";
import { Field, type Option } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { count, moment } from "../ui/format";
import { Notice } from "../ui/Notice";
import { announce } from "../ui/Toasts";
import { useForm } from "../ui/useForm";
import { covers, type Matchers, silencedBy } from "./silences";

export function NewSilence({ matchers, onClose }: { matchers: Matchers; onClose(): void }) {
  const start = api.useMutation("post", "/api/v1/silences", {
    onSuccess: (silence) => {
      const from = silence.state === "scheduled" ? ` from ${moment(silence.startsAt)}` : "";
      announce(`Silenced ${silencedBy(silence)}${from} until ${moment(silence.endsAt)}.`);
      onClose();
    },
  });
  const { values, field, otherError } = useForm(
    {
      rule: matchers.rule ?? "",
      caller: matchers.caller ?? "",
      target: matchers.target ?? "",
      startsAt: "",
      duration: "2h",
      comment: "",
    },
    start.error,
  );
  const { rule, caller, target, startsAt, duration, comment } = values;
  const chosen = { rule: rule || null, caller: caller.trim() || null, target: target.trim() || null };
  const everything = !chosen.rule && !chosen.caller && !chosen.target;
  const rules = new Set([...(useRules().data?.map(({ name }) => name) ?? []), rule].filter(Boolean));
  const open = useOpenAlerts().data;
  return (
    <FormDialog
      title={`Silence ${silencedBy(chosen)}`}
      about="Nobody is notified. Alerts still fire and show here."
      submit={everything ? "Silence everything" : "Silence"}
      danger={everything}
      busy={start.isPending}
      error={otherError}
      onClose={onClose}
      onSubmit={() =>
        start.mutate({
          body: {
            ...chosen,
            everything,
            duration,
            comment,
            startsAt: startsAt ? new Date(startsAt).toISOString() : null,
          },
        })
      }
    >
      <Field label="Comment" required placeholder="Why? Kept with your name." {...field("comment")} />
      <DurationField label="Expires after" usual={["30m", "2h", "8h", "1d"]} longest="30d" {...field("duration")} />
      <div className="pair">
        <ServiceField placeholder="Any" label="Caller" {...field("caller")} />
        <ServiceField placeholder="Any" label="Target" {...field("target")} />
      </div>
      <Field
        label="Rule"
        options={[["", "Any"], ...[...rules].map((name): Option => [name, name])]}
        {...field("rule")}
      />
      <Field
        label="Starts"
        type="datetime-local"
        aside={<span className="field-notes">Blank for now</span>}
        {...field("startsAt")}
      />
      {open && (
        <Notice tone={everything ? "warning" : "info"}>
          {everything
            ? "With no caller, target or rule, it covers every alert."
            : `It matches ${count(open.filter((alert) => covers(chosen, alert)).length, "open alert")}. A name may end in *.`}
        </Notice>
      )}
    </FormDialog>
  );
}
