import { Plus } from "lucide-react";
import { Outlet } from "react-router";
import { useDenial } from "../session/session";
import { RECEIVER_TABS } from "../shell/sections";
import { DialogButton } from "../ui/DialogButton";
import { Page } from "../ui/Page";
import { ReceiverForm } from "./ReceiverForm";

export function ReceiversPage() {
  return (
    <Page
      title="Receivers"
      about="Where alerts go: one message when an incident fires, and one when it ends."
      actions={
        <DialogButton
          look="primary"
          icon={Plus}
          denied={useDenial("admin")}
          dialog={(close) => <ReceiverForm onClose={close} />}
        >
          Add a receiver
        </DialogButton>
      }
      tabs={RECEIVER_TABS}
    >
      <Outlet />
    </Page>
  );
}
