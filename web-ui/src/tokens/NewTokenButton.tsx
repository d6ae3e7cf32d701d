import type { ComponentProps } from "react";
import { useNavigate } from "react-router";
import { useDenial } from "../session/session";
import { links } from "../shell/links";
import { Button } from "../ui/Button";

export function NewTokenButton({ service, ...button }: ComponentProps<typeof Button> & { service?: string }) {
  const navigate = useNavigate();
  return <Button {...button} denied={useDenial("admin")} onClick={() => navigate(links.newToken(service))} />;
}
