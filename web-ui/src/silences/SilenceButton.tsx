import { BellOff, BellRing } from "lucide-react";
import { api } from "../api/client";
import type { Silence } from "../api/schema";
import { useScopeDenial } from "../pauses/pauses";
import { DialogButton } from "../ui/DialogButton";
import { FormDialog } from "../ui/FormDialog";
import { Notice } from "../ui/Notice";
import { Time } from "../ui/Time";
import { announce } from "../ui/Toasts";
import { NewSilence } from "./NewSilence";
import { covers, type Matchers, silencedBy, useSilences } from "./silences";

export function SilenceButton({ matchers }: { matchers: Matchers }) {
  return (
    <DialogButton
      icon={BellOff}
      denied={useScopeDenial(matchers, { target: matchers.target })}
      dialog={(close) => <NewSilence matchers={matchers} onClose={close} />}
    >
      Silence
    </DialogButton>
  );
}

export function EndSilenceButton({ silence }: { silence: Silence }) {
  return (
    <DialogButton
      icon={BellRing}
      aria-label={`End the silence of ${silencedBy(silence)}`}
      denied={useScopeDenial(silence)}
      dialog={(close) => <Ending silence={silence} onClose={close} />}
    >
      End
    </DialogButton>
  );
}

function Ending({ silence, onClose }: { silence: Silence; onClose(): void }) {
  const end = api.useMutation("post", "/api/v1/silences/{id}/end", {
    onSuccess: () => {
      announce(`Ended the silence of ${silencedBy(silence)}.`);
      onClose();
    },
  });
  return (
    <FormDialog
      title={`End the silence of ${silencedBy(silence)}?`}
      about="An open incident that it has kept quiet notifies its receivers at once."
      submit="End the silence"
      busy={end.isPending}
      error={end.error}
      onClose={onClose}
      onSubmit={() => end.mutate({ params: { path: { id: silence.id } } })}
    />
  );
}

/** The silences in force on any of some routes or alerts. */
export function SilenceNotices({ about }: { about: Matchers[] }) {
  return useSilences()
    .data?.filter((silence) => silence.state === "active" && about.some((each) => covers(silence, each)))
    .map((silence) => (
      <Notice key={silence.id} tone="info" action={<EndSilenceButton silence={silence} />}>
        <strong>Notifications are silenced</strong> for {silencedBy(silence)} until <Time at={silence.endsAt} />, by{" "}
        {silence.author}: {silence.comment}
      </Notice>
    ));
}
