"""`rds-sim serve` beside moto and winterbaume-rds. Rates are medians of interleaved rounds."""

from collections import defaultdict
from contextlib import ExitStack
from statistics import median

import state
from servers import ONE, PAGE, started

ROUNDS = 3
COMPARED = ("rds-sim", "winterbaume", "moto")


def main() -> None:
    with ExitStack() as stack:
        servers = {name: stack.enter_context(started(name)) for name in COMPARED}
        memory = {name: server.mebibytes() for name, server in servers.items()}
        large = stack.enter_context(started("rds-sim"))
        large.store(range(10_000))
        fixed = stack.enter_context(started("fixed"))
        for server in servers.values():
            server.store(range(100))
            assert server.post(PAGE).count("<DBInstanceArn>") == 100
        for server in (servers["rds-sim"], large):
            server.post('{"advance": "1h"}', "/_fake/clock")

        rounds = defaultdict(list)
        for _ in range(ROUNDS):
            for name, server in servers.items():
                for body in (ONE, PAGE):
                    rounds[name, body].append(server.rate(body))
                    # Waits for the replies that the load left behind.
                    server.post(PAGE)

        # The two are close, so they are measured in short turns, which noise hits alike.
        kept = median(large.rate(ONE, 1) / servers["rds-sim"].rate(ONE, 1) for _ in range(11))
        limit = median(fixed.rate(ONE, 1) / servers["winterbaume"].rate(ONE, 1) for _ in range(11))

    rates = {key: median(values) for key, values in rounds.items()}
    rows = {
        "One instance, replies a second": {name: rates[name, ONE] for name in servers},
        "Page of 100, replies a second": {name: rates[name, PAGE] for name in servers},
        "Start-up, ms": {name: it.start_up * 1000 for name, it in servers.items()},
        "Idle memory, MiB": memory,
    }
    print("| Measure | rds-sim | winterbaume-rds | moto | To winterbaume | To moto |")
    print("|---|---|---|---|---|---|")
    for title, row in rows.items():
        ours, winterbaume, moto = row.values()
        figures = " | ".join(f"{figure:,.0f}" for figure in row.values())
        print(f"| {title} | {figures} | {ours / winterbaume:.2f} | {ours / moto:.3g} |")
    print(f"\nWith 10,000 instances stored, a look-up keeps {kept:.0%} of its rate.")
    print(f"A fixed reply for one instance has {limit:.2f} times winterbaume's rate.\n")
    state.main()


if __name__ == "__main__":
    main()
