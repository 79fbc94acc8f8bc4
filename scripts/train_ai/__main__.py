"""Write the AI's policy file anew. Nothing in the solver is random, so it needs no seed."""

from bot.ai.policy import POLICY_FILE
from bot.rules.modes import MODES
from scripts.train_ai.duels import Duels
from scripts.train_ai.outlook import exploitability
from scripts.train_ai.solver import solve
from scripts.train_ai.strategy import Strategy, to_rows

STEPS = 1_000


def main() -> None:
    rows: list[str] = []
    for mode in MODES.values():
        if mode.has_banker:
            duels = Duels(mode)
            plans = solve(duels, STEPS).to_plans(duels.seen)
            gap = exploitability(duels, Strategy.from_plans(duels.seen, plans))
            print(f"{mode.id}: the calculated best reply wins {gap:.4f} x base a round")
            rows += to_rows(mode, plans)
    POLICY_FILE.write_text("[\n" + ",\n".join(rows) + "\n]\n", encoding="ascii", newline="\n")
    print(f"wrote {POLICY_FILE.name}, {POLICY_FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
