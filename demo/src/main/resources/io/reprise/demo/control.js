/** @param {string} selector @param {string} text */
function show(selector, text) {
  document.querySelector(selector)?.replaceChildren(text);
}

async function refresh() {
  /**
   * @type {{
   *   fault: string, protection: string,
   *   traffic: {callsPerSecond: number, attemptsPerCall: number, success: number} | null,
   *   canary: {id: number, state: string, summary: string} | null,
   *   notifications: {receivedAt: string, status: string, summary: string}[],
   * } | null}
   */
  const status = await fetch("status").then((response) => response.json()).catch(() => null);
  const traffic = status?.traffic;
  document.querySelector("#stopped")?.toggleAttribute("hidden", status !== null);
  show("#attempts", traffic ? `${traffic.attemptsPerCall.toFixed(2)}×` : "–");
  show("#success", traffic ? `${(traffic.success * 100).toFixed(1)}%` : "–");
  show("#calls", traffic ? traffic.callsPerSecond.toFixed(0) : "–");

  const pressed = [`fault/${status?.fault}`, `protection/${status?.protection}`];
  for (const button of document.querySelectorAll("[formaction]:not(#canary *)")) {
    button.ariaPressed = String(pressed.some((action) => action === button.getAttribute("formaction")));
  }

  const canary = status?.canary;
  show("#canary span", canary ? `Canary ${canary.id}: ${canary.state.replace("_", " ")}. ${canary.summary}` : "");
  for (const button of document.querySelectorAll("#canary button")) {
    button.toggleAttribute("disabled", canary?.state === "running");
  }

  const items = (status?.notifications ?? []).map((each) => {
    const item = document.createElement("li");
    item.textContent = `${new Date(each.receivedAt).toLocaleTimeString()} · ${each.status} · ${each.summary}`;
    return item;
  });
  document.querySelector("#notifications")?.replaceChildren(...items);
  setTimeout(refresh, 500);
}

document.querySelector("#probe")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  show("output", "…");
  /** @type {{attempts: number, reason: string}} */
  const probe = await (await fetch("probe", { method: "POST" })).json();
  show("output", `Attempts seen by inventory: ${probe.attempts} (${probe.reason.replaceAll("_", " ")})`);
});

refresh();
