import "./onboarding.css";
import { Network } from "lucide-react";
import { links } from "../shell/links";
import { Empty } from "../ui/Empty";
import { LinkButton } from "../ui/LinkButton";

export function Welcome() {
  return (
    <div className="card welcome">
      <Empty
        icon={Network}
        title="No services yet"
        action={
          <LinkButton look="primary" to={links.addService()}>
            Add your first service
          </LinkButton>
        }
      >
        Make a token and paste a few lines into an application. Its service appears here when the agent connects, and
        its routes as it makes calls.
      </Empty>
    </div>
  );
}
