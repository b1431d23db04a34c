// The two repositories of the workspace that the tests open.

import type { Machine } from "./machine";

const pay = (loop: string) => `import time

import gateway

TIMEOUT_SECONDS = 2


def charge(card, cents):
    """Bill a card, and return the receipt."""
${loop}

def refund(receipt):
    return gateway.cancel(receipt.number, notify_customer=False)
`;

const once = "    return gateway.post(card, cents, timeout=TIMEOUT_SECONDS)\n";
const thrice = `    for attempt in range(3):
        reply = gateway.post(card, cents, timeout=TIMEOUT_SECONDS)
        if reply.accepted:
            return reply
        time.sleep(0.15)
    raise gateway.Declined(card)
`;

export const markup = "See [this](command:workbench.action.openSettings) <b>now</b> $(zap) ![x](http://127.0.0.1:9/x)";

export function makeShop(machine: Machine): string {
  machine.commit(
    "billing",
    "pay.py",
    pay(once),
    "Charge within the gateway's window (#58)",
    "The gateway forgets a request after two seconds, so a late reply would charge twice.",
  );
  machine.commit(
    "billing",
    "pay.py",
    pay(thrice),
    "Retry failed charges (#61)",
    `Why: Retry three times with a fixed delay
Why-Because: the gateway already rate-limits
Why-Rejected: exponential backoff: pushes p95 past 800 ms
Why-Constraint: the total wait stays under 500 ms`,
  );
  machine.git("billing", "remote", "add", "origin", "git@github.com:shop/billing.git");

  const greeting = Buffer.from('greeting = "déjà vu"\n', "latin1");
  machine.commit("storefront", "cart.py", "basket_limit = 40\n", "Limit the basket", `Why: ${markup}`);
  machine.commit("storefront", "greet.py", greeting, "Greet", "Why: Greet in French");

  machine.write("shop.code-workspace", JSON.stringify({ folders: [{ path: "billing" }, { path: "storefront" }] }));
  return "shop.code-workspace";
}
