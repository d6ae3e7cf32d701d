import { useMutation } from "@tanstack/react-query";
import { Download, Upload } from "lucide-react";
import { useState } from "react";
import { api, http } from "../api/client";
import { messageOf } from "../api/problem";
import { useDenial } from "../session/session";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Check } from "../ui/Check";
import { DialogButton } from "../ui/DialogButton";
import { download } from "../ui/download";
import { FormDialog } from "../ui/FormDialog";
import { moment } from "../ui/format";
import { Notice } from "../ui/Notice";
import { announce } from "../ui/Toasts";

/** A backup is as large as the database, so no time is too long for one. */
const UNTIMED = { fetch: (request: Request) => fetch(request) };

export function Backups() {
  const denied = useDenial("admin");
  const backup = useMutation({
    mutationFn: async () => {
      const { data } = await http.POST("/api/v1/backup", { parseAs: "blob", ...UNTIMED });
      if (data) download(`reprise-${new Date().toISOString().slice(0, 10)}.gz`, data);
    },
  });
  return (
    <Card
      title="Backups"
      about="Everything at one moment: policies, history, receivers, tokens, alerts, traffic and the audit log."
    >
      <Notice tone="warning">
        A backup holds receivers' secrets in the clear. Keep it where only admins can read it.
      </Notice>
      {backup.isError && <Notice tone="bad">No backup was saved. {messageOf(backup.error)}</Notice>}
      <div className="row">
        <Button icon={Download} denied={denied} busy={backup.isPending} onClick={() => backup.mutate()}>
          {backup.isPending ? "Downloading…" : "Download a backup"}
        </Button>
        <DialogButton icon={Upload} denied={denied} dialog={(close) => <Restore onClose={close} />}>
          Restore a backup
        </DialogButton>
      </div>
    </Card>
  );
}

function Restore({ onClose }: { onClose(): void }) {
  const [file, setFile] = useState<File>();
  const [overwrite, setOverwrite] = useState(false);
  const restore = api.useMutation("post", "/api/v1/restore", {
    onSuccess: ({ takenAt }) => {
      announce(`Restored the backup of ${moment(takenAt)}.`);
      onClose();
    },
  });
  return (
    <FormDialog
      title="Restore a backup?"
      about="Agents take its policies at once. Tokens and sessions that are newer than the backup stop working, so you may have to sign in again."
      submit={restore.isPending ? "Restoring…" : "Restore"}
      danger
      busy={restore.isPending}
      error={restore.error}
      onClose={onClose}
      onSubmit={() =>
        restore.mutate({
          params: { query: { overwrite } },
          body: "",
          bodySerializer: () => file,
          headers: { "Content-Type": "application/gzip" },
          ...UNTIMED,
        })
      }
    >
      <label className="field">
        <span className="field-head">Backup file</span>
        <input type="file" required onChange={({ target }) => setFile(target.files?.[0])} />
      </label>
      <Check
        label="Replace all that this server holds"
        hint="It cannot be undone, so download a backup first."
        required
        checked={overwrite}
        onChange={setOverwrite}
      />
    </FormDialog>
  );
}
